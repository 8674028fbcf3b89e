/** Plain KT's part in a plan: classes that are drawn as prefix trees, and so are quick to fit. */
import { clamp } from '../../math/clamp.ts';
import { Z_95 } from '../../math/proportion.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { fitTree } from '../../hmm/fit-skill.ts';
import type { PrefixTree } from '../../hmm/prefix-tree.ts';
import { KT_NAMES } from '../../hmm/values.ts';
import type { Report } from '../../runner.ts';
import type { ByParameter } from '../coetzee/design.ts';
import { marginFor, type FullGoal, type Plan } from './goal.ts';
import { BATCH, lawReliableFrom, searchSize, type Batch } from './search.ts';

/** Where classes come from: a model with known values, or the students in a file. */
export interface Trees {
  readonly truth: ByParameter;
  /** The model's standard deviations in a large class, times √n. */
  readonly unitSd: ByParameter;
  /** Whether the classes follow the model, without which `unitSd` is only a first guess. */
  readonly followsModel: boolean;
  /** Draws class number `index`, with the values that its fit should find. */
  sampler(
    students: number,
  ): (random: Random, index: number) => { tree: PrefixTree; truth: ByParameter };
  /** The most nodes in a class's prefix tree, to which the cost of a fit is proportional. */
  prefixes(students: number): number;
}

/** A check fits about this many prefixes in all, within the limits on its classes. */
const CHECK_PREFIXES = 2.5e6;
const CLASSES = [400, 2000] as const;
/** A class with more prefixes is costly. One whose standard deviations are within this can stand in. */
const COSTLY_PREFIXES = 2e4;
const STAND_IN_SD = 0.05;
/** The most in a simulated class. A file's plan has no law to fall back on, so it may take longer. */
const MOST_PREFIXES = { model: 5e4, file: 1e6 };
const SECONDS_PER_PREFIX = 3e-7;
/** Apart from the streams of studies, so that a study is an independent check of a plan. */
const STREAM = 2 ** 30;

function normalFrom({ truth, unitSd }: Trees): number {
  return lawReliableFrom(KT_NAMES.map((name) => ({ estimate: truth[name], unitSd: unitSd[name] })));
}

/** The class size from which the analytic error can be relied on. */
export const lawFrom = (trees: Trees): number =>
  trees.followsModel ? normalFrom(trees) : Infinity;

const classCount = (prefixes: number): number =>
  BATCH * Math.ceil(clamp(CHECK_PREFIXES / prefixes, ...CLASSES) / BATCH);

/** Costly classes are checked through smaller ones, as far as the law allows that. */
export function classesFor(
  trees: Trees,
  students: number,
): { size: number; classes: number } | undefined {
  let size = students;
  const halve = (least: number, prefixes: number): void => {
    while (size / 2 >= least && trees.prefixes(size) > prefixes) size = Math.ceil(size / 2);
  };
  halve(normalFrom(trees), CHECK_PREFIXES / CLASSES[0]);
  halve((Math.max(...Object.values(trees.unitSd)) / STAND_IN_SD) ** 2, COSTLY_PREFIXES);
  const prefixes = trees.prefixes(size);
  if (prefixes > MOST_PREFIXES[trees.followsModel ? 'model' : 'file']) return undefined;
  return { size, classes: classCount(prefixes) };
}

/** A guess at the seconds of a search. Where the 1/√n law holds, one check is enough. */
export function searchSeconds(prefixes: number, lawHolds: boolean): number {
  return (lawHolds ? 1 : 3) * classCount(prefixes) * prefixes * SECONDS_PER_PREFIX;
}

/** Each class's estimate less its truth, when it is fitted as `fit` would fit it. */
function errorsOf(trees: Trees, goal: FullGoal, { students, from, to }: Batch): number[] {
  const { parameter, mle, seed } = goal;
  const sample = trees.sampler(students);
  return Array.from({ length: to - from }, (_, i) => {
    const { tree, truth } = sample(createRandom(seed, STREAM, students, from + i), from + i);
    return fitTree(tree, { mle, intervals: false }).values[parameter] - truth[parameter];
  });
}

/** With so many classes, a plan can afford to grow until its share's whole 95% interval is enough. */
export function planFromTrees(trees: Trees, goal: FullGoal, report?: Report, least?: number): Plan {
  const source = {
    values: [{ label: goal.parameter, unitSd: trees.unitSd[goal.parameter], span: 1 }],
    lawFrom: lawFrom(trees),
    z: Z_95,
    near: 1.1,
    classesFor: (students: number) => classesFor(trees, students),
  };
  const search = searchSize(source, goal, report, least);
  let step = search.next();
  while (!step.done) {
    step.value.report?.(0);
    step = search.next(errorsOf(trees, goal, step.value).map((error) => [error]));
  }
  return step.value.plan;
}

/**
 * The margin that classes of this size meet, unless they are too large to simulate. It is never below
 * the analytic one: a small class seems exact wherever the priors happen to favour the truth.
 */
export function marginMet(trees: Trees, students: number, goal: FullGoal): number | undefined {
  const analytic = marginFor(trees.unitSd[goal.parameter], students, goal.confidence);
  if (students >= lawFrom(trees)) return analytic;
  const planned = classesFor(trees, students);
  if (!planned) return undefined;
  const { size, classes } = planned;
  const errors = errorsOf(trees, goal, { students: size, from: 0, to: classes }).map(Math.abs);
  const met = errors.toSorted((a, b) => a - b)[Math.ceil(goal.confidence * classes) - 1];
  return Math.max(analytic, met * Math.sqrt(size / students));
}
