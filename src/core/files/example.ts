import { toParameters } from '../inference/parameters.ts';
import { simulate } from '../models/simulate.ts';
import { bernoulli, createRandom } from '../math/random.ts';
import { toCsv } from '../data/csv.ts';
import { textFile } from '../data/read/options/options.ts';
import type { ReadRequest } from '../data/read/read-data.ts';
import { writeDataset } from './dataset-csv.ts';

export type Example = 'quiz' | 'log';

export function exampleFiles(example: Example): ReadRequest {
  return example === 'quiz' ? quiz() : tutorLog();
}

const PUPILS =
  'Aisha Ben Carmen Dev Elif Finn Grace Hugo Imani Jonas Kenji Leila Mateo Nia Omar Priya Quinn Rosa Sam Tariq Uma Viktor Wei Ximena Yusuf Zoe'.split(
    ' ',
  );
/** The share of the class that knows each topic. */
const TOPICS = Object.entries({ Fractions: 0.55, Decimals: 0.8, Percentages: 0.35 });
/** The guess and slip of each topic's questions. */
const NOISE = [
  [0.3, 0.05],
  [0.2, 0.08],
  [0.15, 0.1],
  [0.2, 0.15],
  [0.08, 0.25],
];
/** Counted from 0. */
const MISKEYED = 8;

/** A gradebook of 26 invented pupils and its list of topics. One question has the wrong key. */
function quiz(): ReadRequest {
  const random = createRandom(2);
  const questions = TOPICS.flatMap(([topic], k) =>
    NOISE.map(([guess, slip]) => ({ topic, k, guess, slip })),
  );
  const rows = PUPILS.map((name) => {
    const rank = random();
    const knows = TOPICS.map(([, share]) => (random() < 0.6 ? rank : random()) < share);
    const marks = questions.map(({ k, guess, slip }) =>
      bernoulli(random, knows[k] ? 1 - slip : guess),
    );
    return [name, ...marks.with(MISKEYED, marks[MISKEYED] ? 0 : 1)];
  });
  const topics = questions.map(({ topic }, j) => [`Q${j + 1}`, topic]);
  return {
    file: textFile('example-quiz.csv', toCsv([['Name', ...topics.map(([item]) => item)], ...rows])),
    qMatrix: textFile('example-topics.csv', toCsv([['Question', 'Topic'], ...topics])),
  };
}

const TRUTH = new Map([
  ['Area', { prior: 0.55, learn: 0.25, guess: 0.2, slip: 0.06 }],
  ['Decimals', { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05 }],
  ['Equations', { prior: 0.12, learn: 0.07, guess: 0.12, slip: 0.1 }],
  ['Fractions', { prior: 0.25, learn: 0.13, guess: 0.22, slip: 0.08 }],
  ['Ratio', { prior: 0.3, learn: 0.18, guess: 0.3, slip: 0.12 }],
]);
const QUESTIONS_PER_SKILL = 2;

/** A simulated class of 120 students who practise five skills under KT, as a file of answers. */
function tutorLog(): ReadRequest {
  const skills = [...TRUTH.keys()];
  const skillsOf = skills.flatMap((_, k) => Array.from({ length: QUESTIONS_PER_SKILL }, () => [k]));
  const parameters = toParameters(
    [...TRUTH].flatMap(([of, values]) =>
      Object.entries(values).map(([name, estimate]) => ({ name, of, estimate })),
    ),
  );
  const q = { items: skillsOf.map((_, j) => `question${j + 1}`), skills, skillsOf };
  const { data } = simulate({ model: 'kt', q, parameters, students: 120, steps: 50, seed: 1 });
  return { file: textFile('example-class.csv', writeDataset(data)) };
}
