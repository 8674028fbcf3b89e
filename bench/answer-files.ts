/** Generated files of answers, in every layout and in awkward shapes, for the `reading` case. */
import { createRandom, randomIndex } from '../src/core/math/random.ts';
import { seed } from './shapes.ts';

const random = createRandom(seed);
export const below = (count: number): number => randomIndex(random, count);

export const times = <Value>(count: number, make: (i: number) => Value): Value[] =>
  Array.from({ length: count }, (_, i) => make(i));
export const lines = (header: string, count: number, row: (i: number) => string): string =>
  `${header && `${header}\n`}${times(count, row).join('\n')}\n`;

const right = (): number => Number(random() < 0.7);
const scores = (count: number): string => times(count, right).join();
const iso = (): string => new Date(1.7e12 + below(1e7) * 1e3).toISOString().slice(0, 19);
const local = (): string => iso().replace(/(\d+)-(\d+)-(\d+)T/, '$2/$3/$1 ');

const STEPS = 100;
/** Students take turns at random, as in a log, and times are shuffled. */
const student = (answers: number): string => `student${below(answers / STEPS)}`;

const STEP = 'Anon Student Id\tProblem Name\tStep Name\tFirst Transaction Time\tKC (Default)';
const PADDING = '\tunused text'.repeat(11);
function step(answers: number): string {
  const [problem, part] = [below(5000), below(3)];
  const skills = `skill${problem % 200}~~skill${part}`;
  return `${student(answers)}\tproblem${problem}\tstep${part}\t${iso().replace('T', ' ')}\t${skills}`;
}

export const plain = (n: number): string =>
  lines('student,skill,correct', n, () => `${student(n)},skill${below(200)},${right()}`);

export const kddCup = (n: number): string =>
  lines(`${STEP}\tCorrect First Attempt${PADDING}`, n, () => `${step(n)}\t${right()}${PADDING}`);

export const gradebook = (students: number, questions: number): string =>
  lines(
    `student,${times(questions, (j) => `q${j}`).join()}`,
    students,
    (n) => `s${n},${scores(questions)}`,
  );

const threeLine = (students: number, steps: number): string =>
  lines('', students, () => `${steps}\n${times(steps, () => below(200)).join()}\n${scores(steps)}`);

/** Each makes a file with the given number of answers. */
export const LAYOUTS: Record<string, (answers: number) => string> = {
  'one row per answer': plain,
  'pyBKT, with local dates': (n) =>
    lines(
      'user_id,skill_name,correct,timestamp',
      n,
      () => `${student(n)},skill${below(200)},${right()},${local()}`,
    ),
  ASSISTments: (n) =>
    lines('order_id,user_id,problem_id,correct,skill_id,skill_name', n, (i) => {
      const problem = below(5000);
      const answer = `${i},${student(n)},${problem},${right()}`;
      const row = (k: number): string => `${answer},${k},"skill, ${k}"`;
      return times(1 + (problem % 2), (k) => row((problem + k) % 200)).join('\n');
    }),
  'KDD Cup': kddCup,
  'DataShop student-step': (n) =>
    lines(`${STEP}\tFirst Attempt`, n, () => `${step(n)}\t${right() ? 'correct' : 'hint'}`),
  'DataShop transactions': (n) =>
    lines(`${STEP.replace('First Transaction ', '')}\tAttempt At Step\tOutcome`, n, () => {
      const at = step(n);
      return right() ? `${at}\t1\tCORRECT` : `${at}\t1\tINCORRECT\n${at}\t2\tCORRECT`;
    }),
  'hmm-scalable': (n) =>
    lines('', n, (i) => `${2 - right()}\t${student(n)}\tstep${i % 5000}\tskill${i % 200}`),
  'three lines per student': (n) => threeLine(n / STEPS, STEPS),
  'one row per student': (n) => gradebook(n / STEPS, STEPS),
  Moodle: (n) =>
    lines(
      `Email address,Started on,${times(20, (j) => `Q. ${j} /1.00`).join()}`,
      n / 20,
      () => `${student(n)}@example.com,${1 + below(28)} March 2021  1:03 PM,${scores(20)}`,
    ),
};

const AWKWARD_ROWS = 300_000;
const rowsOf = (header: string, row: (i: number) => string) => (): string =>
  lines(header, AWKWARD_ROWS, (i) => `${row(i)},${right()}`);

export const SHAPES: Record<string, () => string | Uint8Array> = {
  'one student, with shuffled times': rowsOf('student,skill,time,correct', () => `a,k,${iso()}`),
  'one student in three lines': () => threeLine(1, AWKWARD_ROWS),
  'one answer each': rowsOf('student,skill,correct', (i) => `s${i},k`),
  '100,000 items and 5,000 skills': rowsOf(
    'student,item,skill,correct',
    (i) => `s${below(300)},q${i % 1e5},k${i % 5000}~~k${i % 4000}`,
  ),
  '15,000 columns': () => gradebook(20, 15_000),
  'partial credit that is all or nothing': () =>
    lines(
      'student,item,score,out of',
      AWKWARD_ROWS,
      (i) => `s${below(300)},q${i % 50},${right() * (2 + (i % 50))},${2 + (i % 50)}`,
    ),
  'every cell quoted, with Windows line ends': () =>
    plain(AWKWARD_ROWS)
      .replace(/[^,\n]+/g, '"$&"')
      .replaceAll('\n', '\r\n'),
  'Latin-1, with its only accent at the end': () =>
    Buffer.from(`${plain(AWKWARD_ROWS)}Zoë,skill1,1\n`, 'latin1'),
  'UTF-16': () => Buffer.from(`\uFEFF${plain(AWKWARD_ROWS)}`, 'utf16le'),
};
