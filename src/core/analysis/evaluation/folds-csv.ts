/** The folds as a file, and the same file back with another program's predictions: docs/comparing.md. */
import { csvField, CsvText } from '../../data/csv.ts';
import type { Dataset } from '../../data/dataset.ts';
import { skillSetName } from '../../data/qmatrix.ts';
import { cleanName, headingKey, parseNumber, parseScore } from '../../data/read/cells/cells.ts';
import type { SourceFile } from '../../data/read/options/options.ts';
import { extent, firstRows, MOST_TITLE_ROWS } from '../../data/read/sheet/rows.ts';
import { openSheet } from '../../data/read/sheet/sheet.ts';
import { InputError } from '../../text/errors.ts';
import { count, quoted } from '../../text/wording.ts';
import { studentOfEach } from './metrics.ts';
import { NEVER_TESTED } from './splits.ts';

export interface Dealt {
  readonly data: Dataset;
  readonly foldOf: Int8Array;
}

/** Each column after `answer_id`, as the cell of any answer. Fold 0 is never tested. */
function columnsOf({ data, foldOf }: Dealt): Record<string, (answer: number) => string | number> {
  const { students, groupOf, q, item, correct } = data;
  const studentOf = studentOfEach(data);
  const skills = q.items.map((_, j) => skillSetName(q, j));
  return {
    student: (i) => students[studentOf[i]],
    ...(groupOf && { group: (i) => groupOf[studentOf[i]] }),
    item: (i) => q.items[item[i]],
    skill: (i) => skills[item[i]],
    correct: (i) => correct[i],
    fold: (i) => foldOf[i] + 1,
  };
}

/** A row for each answer, student by student and in time order. */
export function writeFolds(dealt: Dealt): string {
  const columns = columnsOf(dealt);
  const cells = Object.values(columns);
  const text = new CsvText(['answer_id', ...Object.keys(columns)]);
  dealt.foldOf.forEach((_, i) => text.add([i + 1, ...cells.map((of) => csvField(of(i)))].join()));
  return text.pieces().join('');
}

const PREDICTION = ['prediction', 'predictions', 'probability', 'correctpredictions'];

/** Where a file has these columns they must agree with the answers. */
const CHECKED = ['student', 'item', 'correct', 'fold'];

const MISALIGNED = 'The rows are misaligned, or they are for other answers.';
const OTHER_FOLDS =
  'Use the split, the number of folds and the seed that the folds were saved with.';

/** Spreadsheets and pandas save 007 as 7, and 1 as 1.0 or TRUE. */
const agrees = (cell: string, own: string | number): boolean =>
  typeof own === 'number'
    ? parseScore(cell) === own
    : cell === cleanName(own) || parseNumber(cell) === parseNumber(own);

/** A prediction for each tested answer, and 0 for the others. The rows may come in any order. */
export async function readPredictions(
  request: Dealt & { readonly file: SourceFile },
): Promise<Float64Array> {
  const { file, foldOf } = request;
  const { rows } = await openSheet(file);
  const header = firstRows(rows)
    .head.slice(0, MOST_TITLE_ROWS)
    .find(({ cells }) => cells.map(headingKey).includes('answerid'));
  const keys = header?.cells.map(headingKey) ?? [];
  const found = keys.filter((key) => PREDICTION.includes(key));
  if (!header || found.length !== 1) {
    throw new InputError(
      `"${file.name}" needs the column answer_id of the saved folds, and one column named prediction.`,
    );
  }
  const [idAt, valueAt] = [keys.indexOf('answerid'), keys.indexOf(found[0])];
  const columns = columnsOf(request);
  const checks = CHECKED.map((name) => ({ name, at: keys.indexOf(name) })).filter((c) => c.at >= 0);
  const predictions = new Float64Array(foldOf.length);
  const lineOf = new Int32Array(foldOf.length);

  rows((cells, line) => {
    const cell = (at: number): string => cleanName(cells[at] ?? '');
    // Files that were written fold by fold and then joined repeat the header.
    if (line <= header.line || cell(idAt) === header.cells[idAt]) return;
    const fault = (text: string): Error => new InputError(`Line ${line} of "${file.name}" ${text}`);
    if (extent(cells) > extent(keys)) throw fault('has more cells than the header.');
    const i = parseNumber(cell(idAt)) - 1;
    if (foldOf[i] === undefined) {
      throw fault(
        `has the answer_id ${quoted(cell(idAt))}, and these answers run from 1 to ${foldOf.length}.`,
      );
    }
    if (lineOf[i]) throw fault(`repeats answer ${i + 1}, which is on line ${lineOf[i]}.`);
    lineOf[i] = line;
    for (const { name, at } of checks) {
      const own = columns[name](i);
      if (agrees(cell(at), own)) continue;
      throw fault(
        `has ${quoted(cell(at))} under ${name} for answer ${i + 1}, which has ${quoted(String(own))}. ${name === 'fold' ? OTHER_FOLDS : MISALIGNED}`,
      );
    }
    if (foldOf[i] === NEVER_TESTED) return;
    predictions[i] = parseScore(cell(valueAt));
    if (predictions[i] >= 0 && predictions[i] <= 1) return;
    const given = cell(valueAt) ? `the prediction ${quoted(cell(valueAt))}` : 'no prediction';
    throw fault(`has ${given}. It must be the chance of a right answer, from 0 to 1.`);
  });

  const missing = [...foldOf.keys()].filter((i) => foldOf[i] !== NEVER_TESTED && !lineOf[i]);
  if (missing.length === 0) return predictions;
  throw new InputError(
    `"${file.name}" is missing ${count(missing.length, 'held-out answer')}, the first being answer ${missing[0] + 1} in fold ${foldOf[missing[0]] + 1}. Every model is scored on all of them.`,
  );
}
