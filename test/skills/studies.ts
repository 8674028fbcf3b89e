/** How often the search is right, over many planted classes. */
import { improveSkills } from '../../src/core/analysis/skills/improve.ts';
import { chooseJudge } from '../../src/core/analysis/skills/judge.ts';
import type { Dataset } from '../../src/core/data/dataset.ts';
import type { QMatrix } from '../../src/core/data/qmatrix.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import {
  plantedLog,
  plantedTest,
  sameGroups,
  tallyCells,
  type LogDesign,
  type Planted,
} from './planted.ts';

export const seeds = (count: number): number[] =>
  Array.from({ length: count }, (_, at) => 101 + at);

export async function searched(data: Dataset, model: string): Promise<QMatrix> {
  return (await improveSkills({ data, model, heldOut: false }, inlineRunner)).q;
}

/** The share of wrong cells that were mended, and the right cells broken in each class. */
export function mending(
  classes: readonly Planted[],
  found: readonly QMatrix[],
): { mended: number; broken: number } {
  const tallies = classes.map((planted, at) => tallyCells(planted, found[at]));
  const total = (key: 'wrong' | 'mended' | 'broken'): number =>
    tallies.reduce((sum, tally) => sum + tally[key], 0);
  return { mended: total('mended') / total('wrong'), broken: total('broken') / classes.length };
}

/** The shares of runs in which exactly the hidden skills were found, and in which a right Q-matrix was changed. */
export async function splitting(
  design: LogDesign,
  model: string,
  runs: number,
): Promise<{ separated: number; changed: number }> {
  let [separated, changed] = [0, 0];
  for (const seed of seeds(runs)) {
    const { data, truth } = plantedLog(seed, design);
    separated += Number(sameGroups(await searched(data, model), truth));
    changed += Number((await searched({ ...data, q: truth }, model)) !== truth);
  }
  return { separated: separated / runs, changed: changed / runs };
}

/** As `splitting`, under the default judge, for one wrong cell among items of up to three skills. */
export async function retagging(
  model: string,
  runs: number,
): Promise<{ mended: number; changed: number }> {
  const byDefault = async (data: Dataset): Promise<QMatrix> =>
    searched(data, (await chooseJudge({ data, kind: 'practice' }, inlineRunner)).model);
  let [mended, changed] = [0, 0];
  for (const seed of seeds(runs)) {
    const planted = plantedTest(seed, 1, { items: 14, skills: 4, flips: 1 });
    const { data } = simulate({ model, q: planted.truth, students: 150, steps: 40, seed });
    mended += Number(sameGroups(await byDefault({ ...data, q: planted.data.q }), data.q));
    changed += Number((await byDefault(data)) !== data.q);
  }
  return { mended: mended / runs, changed: changed / runs };
}
