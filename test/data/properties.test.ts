import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readParameters } from '../../src/core/files/parameter-file.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { writeDataset } from '../../src/core/files/dataset-csv.ts';
import { InputError } from '../../src/core/text/errors.ts';
import { csv, input } from './support.ts';

const answer = fc.record({
  student: fc.constantFrom('s1', '007', '7', 'Müller, Zoë', "O'Neil", '__proto__'),
  item: fc.constantFrom('q1', 'q2', 'q10', 'x = 2; y = 3', '-x'),
  skill: fc.constantFrom('area', 'Fläche', 'area~~ratio', 'say "hi"', 'sums, long', 'a|b', '=1+1'),
  correct: fc.boolean(),
  time: fc.integer({ min: 10, max: 28 }).map((day) => `2026-10-${day} 09:00`),
});
/** Rows that agree in these three would be one answer. */
const answers = fc.uniqueArray(answer, {
  minLength: 1,
  maxLength: 20,
  selector: ({ student, item, time }) => [student, item, time].join(),
});
const COLUMNS = ['student', 'item', 'skill', 'correct', 'time'];

const ENCODERS = {
  utf8: (text) => Buffer.from(text),
  utf8WithMark: (text) => Buffer.from(`\uFEFF${text}`),
  latin1: (text) => Buffer.from(text, 'latin1'),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

const PLAIN = {
  separator: ',',
  quoteAll: false,
  lineEnds: ['\n'],
  encoding: 'utf8',
  upper: false,
  words: ['0', '1'],
  columns: COLUMNS,
  emptyRows: [],
};
const style = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|'),
  quoteAll: fc.boolean(),
  lineEnds: fc.array(fc.constantFrom('\n', '\r\n', '\r'), { minLength: 1, maxLength: 3 }),
  encoding: fc.constantFrom(...Object.keys(ENCODERS)),
  upper: fc.boolean(),
  words: fc.constantFrom(['0', '1'], ['false', 'True'], ['incorrect', 'correct'], ['0,0', '1,0']),
  columns: fc.shuffledSubarray(COLUMNS, { minLength: COLUMNS.length }),
  emptyRows: fc.array(fc.tuple(fc.nat(20), fc.boolean()), { maxLength: 4 }),
});

function saved(
  rows,
  { separator, quoteAll, lineEnds, encoding, upper, words, columns, emptyRows },
) {
  const cased = (text) => (upper ? text.toUpperCase() : text);
  const quote = (cell) =>
    quoteAll || cell.includes(separator) || cell.includes('"')
      ? `"${cell.replaceAll('"', '""')}"`
      : cell;
  const lines = [
    columns.map(cased),
    ...rows.map((row) =>
      columns.map((c) => (c === 'correct' ? cased(words[+row.correct]) : row[c])),
    ),
  ].map((cells) => cells.map(quote).join(separator));
  for (const [at, padded] of emptyRows) lines.splice(at, 0, padded ? separator.repeat(4) : '');
  const text = lines.map((line, i) => line + lineEnds[i % lineEnds.length]).join('');
  return {
    name: 'saved.csv',
    bytes: ENCODERS[encoding](text),
  };
}

const datasetIn = async (file) => settled(await readData({ file })).data;
const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };

test('separator, quoting, line ends, encoding, case, column order and empty rows change nothing', async () => {
  await fc.assert(
    fc.asyncProperty(answers, style, async (rows, how) => {
      const plain = await datasetIn(saved(rows, PLAIN));
      expect(plain.correct).toHaveLength(rows.length);
      // Two or three accents can fit another encoding. The reader then names its choice, and is corrected.
      const file = saved(rows, how);
      const { encoding, question, notices = [question.message] } = await readData({ file });
      const isOther = how.encoding === 'latin1' && !/^(?:utf-8|windows-1252)$/.test(encoding);
      const isNamed = notices.some((notice) => notice.includes(`read as ${encoding}`));
      expect(isNamed || !isOther, `${encoding} is named`).toBe(true);
      const options = isOther ? { encoding: 'windows-1252' } : undefined;
      expect(settled(await readData({ file, options })).data).toEqual(plain);
    }),
    RUNS,
  );
});

test('a Dataset that is written reads back the same', async () => {
  await fc.assert(
    fc.asyncProperty(answers, async (rows) => {
      const data = await datasetIn(saved(rows, PLAIN));
      expect(await datasetIn(csv(writeDataset(data)))).toEqual(data);
    }),
    RUNS,
  );
});

const fragment = fc.constantFrom(
  ...'student skill correct item time order_id user_id problem_id skill_id KC(a) param class value Total 0 1 2 0.5 x - 1/2/2020 ~~ constructor'.split(
    ' ',
  ),
  ...',,,\n\n\t;" \r\uFEFF'.split(''),
  'Q. 1 /0',
);
const damaged = fc
  .tuple(
    fc.constantFrom('assistments-layout', 'three-line', 'shuffled-times', 'params'),
    fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }),
    fc.nat(60),
  )
  .map(([name, changes, cut]) => {
    const { bytes } = input(name);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    return bytes.slice(0, bytes.length - cut);
  });
const anyBytes = fc.oneof(
  fc.uint8Array({ maxLength: 300 }),
  fc.uint8Array().map((bytes) => Uint8Array.of(0x50, 0x4b, 3, 4, ...bytes)),
  fc.array(fragment, { maxLength: 60, size: 'max' }).map((parts) => Buffer.from(parts.join(''))),
  damaged,
);

function expectSound({ students, q, start, item, correct }) {
  expect([start[0], start.at(-1), item.length]).toEqual([0, correct.length, correct.length]);
  expect(students.every((_, n) => start[n] < start[n + 1])).toBe(true);
  expect(correct.length > 0 && correct.every((answer) => answer <= 1)).toBe(true);
  expect(
    item.every((j) => q.skillsOf[j].length > 0 && q.skillsOf[j].every((k) => q.skills[k])),
  ).toBe(true);
  for (const names of [students, q.items, q.skills]) expect(new Set(names).size).toBe(names.length);
}

test('arbitrary bytes give a sound Dataset or a clear error', async () => {
  const allowInputError = (error) => {
    if (!(error instanceof InputError) || /undefined/.test(error.message)) throw error;
  };
  await fc.assert(
    fc.asyncProperty(anyBytes, async (bytes) => {
      const file = { name: 'any', bytes };
      const joined = readData({ file: csv('student,item,correct / a,0,1 / a,x,0'), qMatrix: file });
      for (const reading of [readData({ file }), joined]) {
        await reading.then((result) => expectSound(settled(result).data)).catch(allowInputError);
      }
      await readParameters(file).catch(allowInputError);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 3 },
  );
});
