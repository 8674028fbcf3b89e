/**
 * The model by which the search in practice logs judges a set of skills. It is LFA with what would
 * otherwise pass for a skill taken out: each item has a random effect, so that a hard item is no
 * reason to split, and each answer has the student's record so far, so that an able student is no
 * reason to merge.
 *
 *   logit P = u_item + δ · record + Σ_skills (β + γ · tries + ρ · recent),  u ~ N(0, τ²)
 *
 * `recent` is the fading sum of the student's earlier residuals on the skill.
 */
import type { Dataset } from '../../data/dataset.ts';
import { cholesky, inverseFrom } from '../../math/cholesky.ts';
import { logit } from '../../math/logistic.ts';
import { TINY } from '../../math/underflow.ts';
import { sumOf } from '../../math/vectors.ts';

export const FADE = 0.75;
/** The values of τ that are tried. The fit itself is made at `WORKING_SPREAD`. */
const SPREADS = [0.1, 0.17, 0.28, 0.45, 0.7, 1.1, 1.7];
const WORKING_SPREAD = 0.45;
/** Answers at the mean that steady a student's record. */
const STEADYING = 8;
/** The precision of a light normal prior on each weight. */
const RIDGE = 0.5;
const MOST_STEPS = 8;
/** The last Newton step is not taken but reckoned, once it would gain less than this. */
const NEARLY_THERE = 3;

export interface Log {
  readonly data: Dataset;
  /** For each item, its answers. */
  readonly answersTo: readonly (readonly number[])[];
  /** What each later try leaves of a try's gain. At 1 the log-odds rise without limit, as in AFM. */
  readonly decay: number;
  /** For each answer: who gave it, how far it beat the class's chance, and the student's mean of that so far. */
  readonly student: Int32Array;
  readonly residual: Float64Array;
  readonly record: Float64Array;
}

/** With no residuals, the model is that of the class as a whole. */
export function logOf(
  data: Dataset,
  decay: number,
  residual: Float64Array = new Float64Array(data.item.length),
): Log {
  const { students, q, start, item } = data;
  const answersTo = q.items.map((): number[] => []);
  item.forEach((j, i) => answersTo[j].push(i));
  const [student, record] = [new Int32Array(item.length), new Float64Array(item.length)];
  students.forEach((_, n) => {
    for (let i = start[n], sum = 0; i < start[n + 1]; sum += residual[i++]) {
      student[i] = n;
      record[i] = (4 * sum) / (i - start[n] + STEADYING);
    }
  });
  return { data, answersTo, decay, student, residual, record };
}

/** The answers to some items, in the data's order. */
export function answersAmong({ answersTo }: Log, items: Iterable<number>): Int32Array {
  return Int32Array.from([...items].flatMap((j) => answersTo[j])).sort();
}

/** The answers that rival sets of skills are judged on. */
export interface Patch {
  readonly items: readonly number[];
  readonly answers: Int32Array;
  /** For each of them, its item's place in `items`, and the log-odds from skills that are not in question. */
  readonly place: Int32Array;
  readonly offset: Float64Array;
}

export function patchOf(
  log: Log,
  items: readonly number[],
  offsetOf: (answer: number) => number,
): Patch {
  const answers = answersAmong(log, items);
  const placeOf = new Map(items.map((j, at) => [j, at]));
  const place = answers.map((i) => placeOf.get(log.data.item[i]) ?? 0);
  return { items, answers, place, offset: Float64Array.from(answers, offsetOf) };
}

/** What the prior charges one skill for its β, taken to be the log-odds of the patch's share right. */
export function priceOfIntercept({ data }: Log, { answers }: Patch): number {
  const right = answers.reduce((sum, i) => sum + data.correct[i], 0);
  return (RIDGE * logit((right + 1) / (answers.length + 2)) ** 2) / 2;
}

/** A row for each answer: `record`, `recent`, and then each skill's two terms. */
function designOf(
  log: Log,
  { items, answers, place }: Patch,
  skills: readonly (readonly number[])[],
): Float64Array {
  const width = 2 + 2 * skills.length;
  const design = new Float64Array(answers.length * width);
  skills.forEach((own, k) => {
    const members = new Set(own);
    const needs = items.map((j) => members.has(j));
    for (let a = 0, tries = 0, recent = 0, last = -1; a < answers.length; a++) {
      const i = answers[a];
      design[a * width] = log.record[i];
      if (!needs[place[a]]) continue;
      if (log.student[i] !== last) tries = recent = 0;
      last = log.student[i];
      const at = a * width + 2 + 2 * k;
      design[at] = 1;
      design[at + 1] = tries / 4;
      design[a * width + 1] += recent;
      tries = log.decay * tries + 1;
      recent = FADE * recent + log.residual[i];
    }
  });
  return design;
}

export interface PatchFit {
  /** For each τ, the log-likelihood with the item effects integrated out by Laplace's method. */
  readonly scores: readonly number[];
  readonly effects: Float64Array;
  /** For each answer: the skills' share of its log-odds, and the answer less its fitted chance. */
  readonly term: Float64Array;
  readonly miss: Float64Array;
}

/** Newton's method. Each answer has one item, so the effects are eliminated by their Schur complement. */
export function fitPatch(log: Log, patch: Patch, skills: readonly (readonly number[])[]): PatchFit {
  const { items, answers, place, offset } = patch;
  const { correct } = log.data;
  const design = designOf(log, patch, skills);
  const width = 2 + 2 * skills.length;
  const zeros = (length: number): Float64Array => new Float64Array(length);
  const [weights, gradient, curvature] = [width, width, width * width].map(zeros);
  const [effects, pull, precision, cross] = [1, 1, 1, width].map((n) => zeros(n * items.length));
  const [term, miss] = [answers.length, answers.length].map(zeros);

  function pass(): number {
    for (const sums of [gradient, curvature, pull, precision, cross]) sums.fill(0);
    // Chances are multiplied up so that few logarithms are taken.
    let total = 0;
    let product = 1;
    for (let a = 0; a < answers.length; a++) {
      const row = a * width;
      const j = place[a];
      let own = 0;
      for (let x = 1; x < width; x++) own += weights[x] * design[row + x];
      const p = 1 / (1 + Math.exp(-(offset[a] + effects[j] + weights[0] * design[row] + own)));
      const y = correct[answers[a]];
      const variance = p * (1 - p);
      product *= y ? p : 1 - p;
      if (product < TINY) {
        total += Math.log(product);
        product = 1;
      }
      term[a] = own;
      pull[j] += miss[a] = y - p;
      precision[j] += variance;
      for (let x = 0; x < width; x++) {
        const level = design[row + x];
        if (level === 0) continue;
        gradient[x] += (y - p) * level;
        cross[j * width + x] += variance * level;
        for (let z = 0; z <= x; z++) curvature[x * width + z] += variance * level * design[row + z];
      }
    }
    return total + Math.log(product);
  }

  /** The quadratic's summit under one τ: the step to it, its rise, and the priors' share of the score. */
  function summit(spread: number): { take: () => void; rise: number; prior: number } {
    const tight = 1 / spread ** 2;
    const slope = gradient.map((value, x) => value - RIDGE * weights[x]);
    const schur = curvature.map((value, at) => value + (at % (width + 1) === 0 ? RIDGE : 0));
    const own = pull.map((value, j) => (value - tight * effects[j]) / (precision[j] + tight));
    let [rise, prior] = [0, (-RIDGE * sumOf(weights.map((w) => w * w))) / 2];
    for (let j = 0; j < items.length; j++) {
      const total = precision[j] + tight;
      rise += (own[j] * own[j] * total) / 2;
      prior -= (tight * effects[j] ** 2 + Math.log(total / tight)) / 2;
      for (let x = 0, at = j * width; x < width; x++) {
        slope[x] -= cross[at + x] * own[j];
        for (let z = 0; z <= x; z++)
          schur[x * width + z] -= (cross[at + x] * cross[at + z]) / total;
      }
    }
    for (let x = 0; x < width; x++)
      for (let z = 0; z < x; z++) schur[z * width + x] = schur[x * width + z];
    const factor = cholesky(schur, width);
    const inverse = factor ? inverseFrom(factor, width) : zeros(width * width);
    const step = slope.map((_, x) =>
      slope.reduce((sum, value, z) => sum + inverse[x * width + z] * value, 0),
    );
    const take = (): void => {
      step.forEach((move, x) => (weights[x] += move));
      for (let j = 0; j < items.length; j++) {
        effects[j] += own[j];
        for (let x = 0; x < width; x++)
          effects[j] -= (cross[j * width + x] * step[x]) / (precision[j] + tight);
      }
    };
    return { take, rise: rise + sumOf(step.map((move, x) => move * slope[x])) / 2, prior };
  }

  let logLikelihood = pass();
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { take, rise } = summit(WORKING_SPREAD);
    if (steps > 0 && rise < NEARLY_THERE) break;
    take();
    logLikelihood = pass();
  }
  const scores = SPREADS.map(summit).map(({ rise, prior }) => logLikelihood + rise + prior);
  return { scores, effects, term, miss };
}
