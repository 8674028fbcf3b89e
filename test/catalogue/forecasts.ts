/** Each model's default held-out forecasts beside the majority baseline's, and data to try them on. */
import { randomNormal } from 'd3-random';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { createRandom, randomIndex } from '../../src/core/math/random.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import type { FitSettings } from '../../src/core/models/fit.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { datasetOf } from '../support/datasets.ts';
import { fileAt, readDataset } from '../support/files.ts';
import { sharedData, sharedPath } from '../support/shared.ts';

/** The share by which a model's held-out log-likelihood may be worse than the baseline's. */
export const MOST_LOSS = 0.05;

/** The models that are held to that. Best-LR stays as published: its counts grow without limit, and its penalty is fixed. */
export const SOUND = catalogue
  .map(({ id }) => id)
  .filter((id) => !['majority', 'best-lr'].includes(id));

export interface Forecast {
  /** Above 0 where the model is worse than the baseline. */
  readonly loss: number;
  /** The least chance that it gave to any answer. */
  readonly leastChance: number;
  readonly seconds: number;
}

export async function besideMajority(data: Dataset, settings: FitSettings): Promise<Forecast> {
  const models = [settings, { model: 'majority' }];
  const [own, baseline] = (await compareModels({ data, models }, inlineRunner)).rows;
  if (!own.scores || !baseline.scores) throw new Error(own.error ?? baseline.error);
  const { metrics, predictions, seconds } = own.scores;
  return {
    loss: metrics.logLikelihood / baseline.scores.metrics.logLikelihood - 1,
    leastChance: predictions.reduce(
      (least, p, i) => Math.min(least, data.correct[i] ? p : 1 - p),
      1,
    ),
    seconds,
  };
}

/** The files in the shared folder that have answers by two or more students, with their Q-matrices. */
const SHARED_FILES: readonly (readonly [string, string?])[] = [
  ['exports/datashop-steps.txt'],
  ['exports/datashop-transactions.txt'],
  ['exports/datashop-transactions.csv'],
  ['exports/kdd-cup.txt'],
  ['exports/moodle.csv'],
  ['lsat/responses.csv'],
  ['fractions/responses.csv', 'fractions/qmatrix.csv'],
  ['fractions/fractionsdata.txt', 'fractions/qmatrix.csv'],
  ['hot-dina/step-clock.csv', 'hot-dina/qmatrix.csv'],
  ['hot-dina/practice-clock.csv', 'hot-dina/qmatrix.csv'],
  ['hot-dina/paper-design.csv', 'hot-dina/qmatrix.csv'],
  ['algebra/small.csv', 'algebra/small-qmatrix.csv'],
  ['rotation/responses.csv', 'rotation/qmatrix.csv'],
  ['spanish/responses.csv'],
  ['algebra/large.csv', 'algebra/large-qmatrix.csv'],
];

export const FILES: Readonly<Record<string, () => Promise<Dataset>>> = {
  'one-long-student.csv': () =>
    readDataset(new URL('../fixtures/inputs/one-long-student.csv', import.meta.url)),
  // Under a named skill model, so that the data do not change with the one that the reader opens on.
  async 'exports/datashop-many-models.txt'() {
    const file = fileAt(sharedPath('data/exports/datashop-many-models.txt'));
    return settled(await readData({ file, options: { skillModel: 'Area' } })).data;
  },
  ...Object.fromEntries(SHARED_FILES.map(([file, q]) => [file, () => sharedData(file, q)])),
};

interface Shape {
  /** Each student's number of answers. */
  readonly lengths: readonly number[];
  readonly items: number;
  readonly skills: number;
  /** Drawn for each item besides its first. */
  readonly extraSkills: number;
  /** In log-odds: the class's level, and all that practice on a skill adds. */
  readonly level: number;
  readonly gain: number;
}

/** A class that follows no model here: an item's first skill is learned, and the rest are idle tags. */
function classOf({ lengths, items, skills, extraSkills, level, gain }: Shape): Dataset {
  const random = createRandom(1);
  const normal = randomNormal.source(random)();
  const tags = Array.from({ length: items }, (_, j) => [
    j % skills,
    ...Array.from({ length: extraSkills }, () => randomIndex(random, skills)),
  ]);
  const q = numberedQ(
    tags.map((own) => [...new Set(own)].map((k) => k + 1).toSorted((x, y) => x - y)),
  );
  const difficulty = tags.map(() => 0.7 * normal());
  const students = lengths.map((length) => {
    const theta = 0.6 * normal();
    const steps = new Int32Array(skills);
    return Array.from({ length }, () => {
      const item = randomIndex(random, items);
      const practice = gain * (0.5 - Math.exp(-steps[tags[item][0]]++ / 6));
      return [
        item,
        Number(random() < logistic(level + theta - difficulty[item] + practice)),
      ] as const;
    });
  });
  return datasetOf(q, students);
}

const each = (students: number, answers: number): number[] =>
  Array.from({ length: students }, () => answers);
const USUAL = { extraSkills: 1, level: 0.8, gain: 1 };

export const SHAPES: Readonly<Record<string, () => Dataset>> = {
  'two very long students': () =>
    classOf({ ...USUAL, lengths: [...each(30, 12), 600, 900], items: 6, skills: 2, gain: 2 }),
  'items seen about once': () =>
    classOf({ ...USUAL, lengths: each(150, 5), items: 700, skills: 4, level: 1.3 }),
  'a class of seven, with many skills to a step': () =>
    classOf({ ...USUAL, lengths: each(7, 100), items: 40, skills: 6, extraSkills: 2 }),
};
