import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import {
  faultsOf,
  idOf,
  readLessonFile,
  readSource,
  sourceOf,
  writeLessonFile,
  type Assignment,
  type Question,
} from '../../src/app/lessons/homework/assignment.ts';
import { collect } from '../../src/app/lessons/homework/collect.ts';
import { EXERCISES } from '../../src/app/lessons/homework/exercises.ts';
import { gradebookCsv, gradebooksOf } from '../../src/app/lessons/homework/gradebook.ts';
import { readHandIn, writeHandIn, type HandIn } from '../../src/app/lessons/homework/hand-in.ts';
import { isClose } from '../../src/app/lessons/homework/marking.ts';
import { inSentence, inTable } from '../../src/app/lessons/homework/numbers.ts';
import {
  answersToMastery,
  lastStep,
  populationOf,
  sampleSize,
  trace,
} from '../../src/app/lessons/scenes.ts';
import { parseAddress } from '../../src/app/state/address.ts';
import { linkProblems } from '../../src/app/state/settings.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { SETTINGS } from '../support/places.ts';

test.each([
  ['89%', '89%', '0', true],
  ['89', '89%', '0', true],
  ['0.89', '89%', '0', true],
  ['89 %', '0.89', '0', true],
  ['89', '0.89', '0.01', true],
  ['200', '2', '0', false],
  ['0.89%', '89%', '1', false],
  ['0,23', '0.225', '0.005', true],
  ['0.231', '0.225', '0.005', false],
  ['0.24', '0.23', '1%', true],
  ['1,358', '1358', '0', true],
  ['1,358', '1.358', '0', true],
  ['1.358', '1,358', '70', false],
  ['-0.5', '−0.5', '0', true],
  ['100%', '>99%', '1', true],
  ['two', '2', '1', false],
  ['%', '0', '1', false],
])('%s for %s, give or take %s, is %s', (typed, right, within, close) => {
  expect(isClose(typed, right, within)).toBe(close);
});

test('a number keeps its place when a seed reorders the rows and changes the values', () => {
  const columns = ['Student', 'Answer', 'Outcome', 'Belief'];
  const at = (rows: (string | number)[][]) =>
    inTable({ columns, rows }).find(({ label }) => label === 'Student 2, Answer 1: Belief');
  const first = at([
    [1, 1, 'right', 0.4],
    [1, 2, 'wrong', 0.5],
    [2, 1, 'right', 0.61234],
  ]);
  const second = at([
    [2, 2, 'right', 0.9],
    [2, 1, 'wrong', 0.7],
    [1, 1, 'wrong', 0.1],
  ]);
  expect([first?.text, second?.text]).toEqual(['0.6123', '0.7']);
  expect(second?.place).toEqual(first?.place);

  const [one, other] = ['95%, for 20 of 1,200', '95%, for 7 of 1,200'].map(inSentence);
  expect(one.map(({ text }) => text)).toEqual(['95%', '20', '1,200']);
  expect(other.map(({ place }) => place)).toEqual(one.map(({ place }) => place));
});

const questions: Question[] = [
  { kind: 'choice', prompt: 'Which?', options: ['This', 'That'], right: 1 },
  { kind: 'number', prompt: 'How many?', right: '', tied: 'key', within: '0' },
  { kind: 'text', prompt: 'Why?' },
];
const lesson = (text: string): Assignment => ({
  title: 'Week 1',
  summary: text,
  steps: [{ title: '', text, link: '#/trace?v=2', questions }],
});

test('any text survives a link and a file, and a link that is cut short is refused', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const assignment = lesson(text);
      const [id, source] = [idOf(assignment), sourceOf(assignment)];
      expect(readSource(id, source)).toEqual(assignment);
      expect(idOf(readLessonFile('a', writeLessonFile({ assignment })).assignment)).toBe(id);
      expect(() => readSource(id, source.slice(0, -8))).toThrow('damaged');
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a lesson with data has no link, and a file of a later version says so', () => {
  expect(sourceOf({ ...lesson(''), data: { name: 'class.csv', answers: 9 } })).toBe('');
  const later = writeLessonFile({ assignment: lesson('') }).replace('"version": 1', '"version": 2');
  expect(() => readLessonFile('next.json', later)).toThrow('"next.json" is a lesson of version 2');
});

const handIn = (n: number, change: Partial<HandIn> = {}): string =>
  writeHandIn({
    student: `Student ${n}`,
    lesson: { id: 'own-1', title: 'Week 1' },
    attempt: String(n),
    saved: '2026-03-01T10:00:00.000Z',
    questions,
    answers: [String(n % 2), String(n % 3 === 0 ? n : -1), 'Because,\n"so"'],
    shown: ['', String(n), ''],
    ...change,
  });

test('thirty hand-ins in a zip are each marked against their own number', async () => {
  const files = Array.from({ length: 30 }, (_, n) => [`${n}/work.json`, strToU8(handIn(n))]);
  const zip = zipSync({ ...Object.fromEntries(files), '__MACOSX/._work.json': strToU8('?') });
  const { handIns, faults } = await collect([
    new File([zip], 'all.zip'),
    new File([zip.subarray(0, 99)], 'cut.zip'),
    new File([''], 'empty.json'),
    new File([`\uFEFF${handIn(30).replaceAll('\n', '\r\n')}`], 'notepad.json'),
  ]);
  expect(faults).toEqual([
    expect.stringContaining('cut.zip'),
    expect.stringContaining('empty.json'),
  ]);
  const [{ rows, outOf }] = gradebooksOf(handIns);
  expect(outOf).toBe(2);
  expect(rows.map(({ score, notes }) => [score, notes])).toEqual(
    Array.from({ length: 31 }, (_, n) => [(n % 2) + Number(n % 3 === 0), []]),
  );
});

test('repeats, namesakes, copies, edits and other lessons are each told apart', () => {
  const [book, ...others] = gradebooksOf(
    [
      handIn(1, { answers: ['1', '1', ''], student: 'student  1', saved: '2026-03-02T10:00:00Z' }),
      handIn(1),
      handIn(2),
      handIn(3, { student: 'Student 2' }),
      handIn(4),
      handIn(4, { student: 'Student 5' }),
      handIn(6).replace('"0"', '"1"'),
      handIn(7, { shown: ['', '', ''] }),
      handIn(8, { lesson: { id: 'own-2', title: 'Week 2' } }),
      handIn(9, { questions: questions.with(0, { ...questions[0], right: 0 } as Question) }),
    ].map((text) => readHandIn('work.json', text)),
  );
  expect(others.map(({ rows }) => rows.length)).toEqual([1, 1]);
  expect(book.rows.map(({ score, notes }) => `${score} ${notes.join()}`)).toEqual(
    [
      '2 The latest of 2',
      '0 Another hand-in has this name',
      '2 Another hand-in has this name',
      '0 Saved from the same work as Student 5',
      '0 Saved from the same work as Student 4',
      '2 The file was edited',
      '1 Mark Q2 yourself',
    ].map((words) => expect.stringContaining(words)),
  );
});

test('the export holds no formula, and keeps commas, quotes and line breaks in their cell', () => {
  const names = ['=1+1', '@x', '+A1', '-A1', 'Zoë'];
  const [book] = gradebooksOf(names.map((student, n) => readHandIn('', handIn(n, { student }))));
  const csv = gradebookCsv(book);
  const { data } = Papa.parse<Record<string, string>>(csv.trimEnd(), { header: true });
  expect(csv[0]).toBe('\uFEFF');
  expect(data.map((row) => row.student)).toEqual(["'+A1", "'-A1", "'=1+1", "'@x", 'Zoë']);
  expect(new Set(data.map((row) => row['Q3: Why?']))).toEqual(new Set(['Because,\n"so"']));
});

test('the exercises open their views, and their answers are those that the views give', async () => {
  expect(faultsOf(EXERCISES)).toEqual([]);
  for (const { view, params } of EXERCISES.steps.map(({ link }) => parseAddress(link))) {
    expect([...linkProblems(Object.values(SETTINGS.get(view)!), params)]).toEqual([]);
  }
  const planner = sampleSize();
  const plan = async (parameter: 'learn' | 'slip', margin: number) =>
    (await inlineRunner.run('planStudents', { ...populationOf(planner), parameter, margin }))
      .students;
  const computed = [
    answersToMastery(trace({ answers: '1111' })),
    answersToMastery(trace({ answers: '1111', guess: 0.3 })),
    `${Math.round(100 * lastStep(trace({ answers: '0' })).after)}%`,
    await plan('learn', 0.05),
    await plan('slip', 0.01),
  ];
  const keyed = EXERCISES.steps
    .flatMap((step) => step.questions)
    .flatMap((question) => (question.kind === 'number' && question.right) || []);
  expect(keyed).toEqual(computed.map(String));
});
