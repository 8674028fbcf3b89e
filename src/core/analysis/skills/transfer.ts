/**
 * The regression by which the search in practice logs judges a set of skills. It is LFA with two
 * more terms. Each item has a random effect, so that a hard item is no reason to split. Each answer
 * has the student's record so far, so that an able student is no reason to merge.
 *
 *   logit P = u_item + δ · record + Σ_skills (β + γ · tries + ρ · recent),  u ~ N(0, τ²)
 *
 * `record` is the student's mean residual so far, and `recent` the sum of their earlier residuals on
 * the skill, each multiplied by `FADE` at every later try.
 */
import type { Dataset } from '../../data/dataset.ts';
import { invert } from '../../inference/arrowhead.ts';
import { logit } from '../../math/logistic.ts';
import { TINY } from '../../math/underflow.ts';
import { dot } from '../../math/vectors.ts';

export const FADE = 0.75;
/** The values of τ that are tried. The fit itself is made at `WORKING_TAU`. */
const TAUS = [0.1, 0.17, 0.28, 0.45, 0.7, 1.1, 1.7];
const WORKING_TAU = 0.45;
/** A student's record is shrunk towards 0 as if by this many average answers. */
const PRIOR_ANSWERS = 8;
/** The precision of a light normal prior on each weight. */
const RIDGE = 0.5;
const MOST_STEPS = 8;
/** Once a Newton step would gain less than this, its predicted gain is added in place of taking it. */
const LEAST_RISE = 3;

export interface PracticeLog {
  readonly data: Dataset;
  /** For each item, its answers. */
  readonly answersTo: readonly (readonly number[])[];
  /** A try counts for decayᵗ after t more. At 1 the log-odds rise without limit, as in AFM. */
  readonly decay: number;
  /** For each answer: who gave it, its residual from the whole class's curves, and `record`. */
  readonly student: Int32Array;
  readonly residual: Float64Array;
  readonly record: Float64Array;
}

/** With no residuals, the model is that of the class as a whole. */
export function logOf(
  data: Dataset,
  decay: number,
  residual: Float64Array = new Float64Array(data.item.length),
): PracticeLog {
  const { students, q, start, item } = data;
  const answersTo = q.items.map((): number[] => []);
  item.forEach((j, i) => answersTo[j].push(i));
  const [student, record] = [new Int32Array(item.length), new Float64Array(item.length)];
  students.forEach((_, n) => {
    for (let i = start[n], sum = 0; i < start[n + 1]; sum += residual[i++]) {
      student[i] = n;
      record[i] = (4 * sum) / (i - start[n] + PRIOR_ANSWERS);
    }
  });
  return { data, answersTo, decay, student, residual, record };
}

/** The answers to some items, in the data's order. */
export function answersAmong({ answersTo }: PracticeLog, items: Iterable<number>): Int32Array {
  return Int32Array.from([...items].flatMap((j) => answersTo[j])).sort();
}

/** Some items and their answers, on which rival sets of skills are judged. */
export interface Subset {
  readonly items: readonly number[];
  readonly answers: Int32Array;
  /** For each of them, its item's place in `items`, and the log-odds from skills that are not in question. */
  readonly place: Int32Array;
  readonly offset: Float64Array;
}

export function subsetOf(
  log: PracticeLog,
  items: readonly number[],
  offsetOf: (answer: number) => number,
): Subset {
  const answers = answersAmong(log, items);
  const placeOf = new Map(items.map((j, at) => [j, at]));
  const place = answers.map((i) => placeOf.get(log.data.item[i]) ?? 0);
  return { items, answers, place, offset: Float64Array.from(answers, offsetOf) };
}

/** The prior's penalty on one skill's β, taken to be the log-odds of the subset's share right. */
export function interceptPenalty({ data }: PracticeLog, { answers }: Subset): number {
  const right = answers.reduce((sum, i) => sum + data.correct[i], 0);
  return (RIDGE * logit((right + 1) / (answers.length + 2)) ** 2) / 2;
}

/** A row for each answer: `record`, `recent`, and then each skill's two terms. */
function designOf(
  log: PracticeLog,
  { items, answers, place }: Subset,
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

export interface SubsetFit {
  /** For each τ, the log-likelihood with the item effects integrated out by Laplace's method. */
  readonly scores: readonly number[];
  readonly effects: Float64Array;
  /** For each answer: the skills' share of its log-odds, and the answer less its fitted chance. */
  readonly term: Float64Array;
  readonly miss: Float64Array;
}

/** Newton's method. Each answer has one item, so the effects are eliminated by their Schur complement. */
export function fitSubset(
  log: PracticeLog,
  subset: Subset,
  skills: readonly (readonly number[])[],
): SubsetFit {
  const { items, answers, place, offset } = subset;
  const { correct } = log.data;
  const design = designOf(log, subset, skills);
  const width = 2 + 2 * skills.length;
  const zeros = (length: number): Float64Array => new Float64Array(length);
  // The information among the weights is a lower triangle, that among the effects is `diagonal`,
  // and that between the two is `cross`.
  const [weights, gradient, information] = [width, width, width * width].map(zeros);
  const [effects, effectGradient, diagonal] = [0, 1, 2].map(() => zeros(items.length));
  const cross = zeros(items.length * width);
  const [term, miss] = [answers.length, answers.length].map(zeros);

  /** The log-likelihood, with its gradient and information. */
  function evaluate(): number {
    for (const sums of [gradient, information, effectGradient, diagonal, cross]) sums.fill(0);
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
      effectGradient[j] += miss[a] = y - p;
      diagonal[j] += variance;
      for (let x = 0; x < width; x++) {
        const level = design[row + x];
        if (level === 0) continue;
        gradient[x] += (y - p) * level;
        cross[j * width + x] += variance * level;
        for (let z = 0; z <= x; z++)
          information[x * width + z] += variance * level * design[row + z];
      }
    }
    return total + Math.log(product);
  }

  /**
   * Newton's step under one τ, and the rise in log-posterior that it predicts. `prior` is the log-prior
   * with Laplace's term for each effect, −½ ln(1 + τ² × its information).
   */
  function newtonStep(tau: number): { take: () => void; rise: number; prior: number } {
    const precision = 1 / tau ** 2;
    const slope = gradient.map((value, x) => value - RIDGE * weights[x]);
    const schur = information.map((value, at) => value + (at % (width + 1) === 0 ? RIDGE : 0));
    const own = effectGradient.map(
      (value, j) => (value - precision * effects[j]) / (diagonal[j] + precision),
    );
    let [rise, prior] = [0, (-RIDGE * dot(weights, weights)) / 2];
    for (let j = 0; j < items.length; j++) {
      const total = diagonal[j] + precision;
      rise += (own[j] * own[j] * total) / 2;
      prior -= (precision * effects[j] ** 2 + Math.log(total / precision)) / 2;
      for (let x = 0, at = j * width; x < width; x++) {
        slope[x] -= cross[at + x] * own[j];
        for (let z = 0; z <= x; z++)
          schur[x * width + z] -= (cross[at + x] * cross[at + z]) / total;
      }
    }
    const inverse = invert(schur, width, width);
    const step = slope.map((_, x) => dot(slope, inverse.subarray(x * width)));
    const take = (): void => {
      step.forEach((move, x) => (weights[x] += move));
      for (let j = 0; j < items.length; j++) {
        effects[j] += own[j];
        for (let x = 0; x < width; x++)
          effects[j] -= (cross[j * width + x] * step[x]) / (diagonal[j] + precision);
      }
    };
    return { take, rise: rise + dot(step, slope) / 2, prior };
  }

  let logLikelihood = evaluate();
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const { take, rise } = newtonStep(WORKING_TAU);
    if (steps > 0 && rise < LEAST_RISE) break;
    take();
    logLikelihood = evaluate();
  }
  const scores = TAUS.map(newtonStep).map(({ rise, prior }) => logLikelihood + rise + prior);
  return { scores, effects, term, miss };
}
