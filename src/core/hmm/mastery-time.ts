/**
 * The likelihood of KT without forgetting, with its exact score and information, in one pass.
 *
 * Nobody forgets, so a student's hidden path is just the time of mastery, and the likelihood of their
 * answers is a sum over those times. Of R right and W wrong answers, let x right and y wrong ones
 * come before mastery. Each of those is followed by a chance to learn. Let z = 1 if the skill was
 * known at the start (then x = y = 0), and n = 1 if it was learned later. If it never was, z = n = 0,
 * x = R and y = W. The path and the answers have the probability
 *
 *     prior^z (1 − prior)^(1 − z) × learn^n (1 − learn)^(x + y − n)
 *       × guess^x (1 − guess)^y × (1 − slip)^(R − x) slip^(W − y).
 *
 * `sumOverPaths` adds this up over the paths. It also finds the means and covariances of (z, n, x, y)
 * given the answers, which is all that the derivatives need. `differentiate` turns the means into the
 * score, and the covariances into the information.
 */
import { scratch } from '../math/scratch.ts';
import { HUGE, LEAST_PROBABILITY, LOG_HUGE, TINY } from '../math/underflow.ts';
import { RESTORE, RIGHT, SAVE, type PrefixTree } from './prefix-tree.ts';
import { GUESS, LEARN, PRIOR, SIZE, SLIP, type Derivatives } from './values.ts';

/** The factor for a number that is too small, in range, or too large. */
const RESCALE = [HUGE, 1, TINY];
/** The numbers that the recursion saves at a fork of the tree. */
const STATE_SIZE = 12;

// Places in `sums`, which totals over students: their answers, the posterior means of z, n, x and
// y, the lower triangle of those four's covariance, row by row, and the logarithm of the sum over
// paths, which is LOG_SUM + ln PRODUCT.
const STUDENTS = 0;
const RIGHTS = 1;
const WRONGS = 2;
const MEANS = 3;
const COV = 7;
const LOG_SUM = 17;
const PRODUCT = 18;
const sums = scratch(PRODUCT + 1);
let stack = new Float64Array(64 * STATE_SIZE);
/** For prior, learn, guess and slip in turn: the expected number of events, then of trials. */
const counts = new Float64Array(8);
/** A row for each of them: the coefficients of z, n, x and y in its events − p × trials. */
const slopes = scratch(16);

/** The log-likelihood of all the tree's sequences at `values`, in time linear in its size. */
export function masteryTimeLikelihood(
  tree: PrefixTree,
  values: Float64Array,
  derivatives: Derivatives,
): number {
  if (stack.length < tree.forks * STATE_SIZE) stack = new Float64Array(tree.forks * STATE_SIZE);
  for (let i = 0; i < PRODUCT; i++) sums[i] = 0;
  sums[PRODUCT] = 1;
  sumOverPaths(tree, values, stack);
  differentiate(values, derivatives);
  const logDivisor =
    sums[RIGHTS] * Math.log(Math.max(1 - values[SLIP], LEAST_PROBABILITY)) +
    sums[WRONGS] * Math.log(Math.max(values[SLIP], LEAST_PROBABILITY));
  return logDivisor + sums[LOG_SUM] + Math.log(sums[PRODUCT]);
}

/**
 * The forward recursion, depth first through the tree. Each path's probability is divided by
 * (1 − slip)^R slip^W, which the caller puts back. An answer given after mastery then counts as 1,
 * so only one path changes with each answer:
 *
 * - `known` is the path that starts known. It stays at prior.
 * - `unknown` is the path that has not learned yet. A right answer multiplies it by
 *   guess / (1 − slip), a wrong one by (1 − guess) / slip, and the transition by 1 − learn.
 * - `learned` sums the other paths. Each transition adds unknown × learn to it, and the same times
 *   x, y, x², xy and y² to the moments sx … syy. Here x and y count the answers so far.
 *
 * A sequence's likelihood is the sum of the three. At a fork of the tree, the recursion saves its state
 * for the second branch, so students who begin alike share the work.
 *
 * Two scaling exponents keep the numbers in range. All paths are to be multiplied by
 * HUGE^sharedExponent, and `unknown` also by TINY^unknownExponent, because a long run of right answers
 * can take it out of range, and later wrong ones bring it back.
 */
function sumOverPaths(
  { size, flags, ends }: PrefixTree,
  values: Float64Array,
  saved: Float64Array,
) {
  const learn = Math.max(values[LEARN], LEAST_PROBABILITY);
  const stay = Math.max(1 - values[LEARN], LEAST_PROBABILITY);
  const ifRight =
    Math.max(values[GUESS], LEAST_PROBABILITY) / Math.max(1 - values[SLIP], LEAST_PROBABILITY);
  const ifWrong =
    Math.max(1 - values[GUESS], LEAST_PROBABILITY) / Math.max(values[SLIP], LEAST_PROBABILITY);
  let known = Math.max(values[PRIOR], LEAST_PROBABILITY);
  let unknown = Math.max(1 - values[PRIOR], LEAST_PROBABILITY);
  // prettier-ignore
  let learned = 0, sx = 0, sy = 0, sxx = 0, sxy = 0, syy = 0, x = 0, y = 0;
  let unknownExponent = 0;
  let sharedExponent = 0;

  for (let i = 0, top = 0; i < size; i++) {
    const flag = flags[i];
    if (flag & SAVE) {
      saved[top] = known;
      saved[top + 1] = unknown;
      saved[top + 2] = learned;
      saved[top + 3] = sx;
      saved[top + 4] = sy;
      saved[top + 5] = sxx;
      saved[top + 6] = sxy;
      saved[top + 7] = syy;
      saved[top + 8] = x;
      saved[top + 9] = y;
      saved[top + 10] = unknownExponent;
      saved[top + 11] = sharedExponent;
      top += STATE_SIZE;
    } else if (flag & RESTORE) {
      top -= STATE_SIZE;
      known = saved[top];
      unknown = saved[top + 1];
      learned = saved[top + 2];
      sx = saved[top + 3];
      sy = saved[top + 4];
      sxx = saved[top + 5];
      sxy = saved[top + 6];
      syy = saved[top + 7];
      x = saved[top + 8];
      y = saved[top + 9];
      unknownExponent = saved[top + 10];
      sharedExponent = saved[top + 11];
    }

    const right = flag & RIGHT;
    unknown *= right * ifRight + (1 - right) * ifWrong;
    x += right;
    y += 1 - right;
    const ceiling = unknownExponent > 0 ? 1 : HUGE;
    // At the first node this changes nothing, but a branch never taken is left out when the
    // function is optimised, and the first long streak would then force a slow recompilation.
    if (unknown < TINY || unknown > ceiling || i === 0) {
      const direction = Number(unknown > ceiling) - Number(unknown < TINY);
      // An overflow first undoes `unknown`'s own exponent, and only then rescales every path.
      const carry = Math.max(direction - unknownExponent, 0);
      const factor = RESCALE[1 + carry];
      unknown *= RESCALE[1 + direction];
      unknownExponent += carry - direction;
      sharedExponent += carry;
      known *= factor;
      learned *= factor;
      sx *= factor;
      sy *= factor;
      sxx *= factor;
      sxy *= factor;
      syy *= factor;
    }
    // Once it has an exponent of its own, `unknown` is negligible beside the other paths.
    const counted = unknownExponent > 0 ? 0 : unknown;
    const learners = counted * learn;
    unknown *= stay;
    learned += learners;
    sx += learners * x;
    sy += learners * y;
    sxx += learners * x * x;
    sxy += learners * x * y;
    syy += learners * y * y;

    if (ends[i] > 0) {
      const notYet = counted * stay;
      const total = known + learned + notYet;
      const normaliser = 1 / total;
      const weight = ends[i];
      // The posterior means of z, n, x and y for the students whose answers end here.
      const ez = known * normaliser;
      const en = learned * normaliser;
      const ex = (sx + notYet * x) * normaliser;
      const ey = (sy + notYet * y) * normaliser;
      const wz = weight * ez;
      const wn = weight * en;
      sums[STUDENTS] += weight;
      sums[RIGHTS] += weight * x;
      sums[WRONGS] += weight * y;
      sums[MEANS] += wz;
      sums[MEANS + 1] += wn;
      sums[MEANS + 2] += weight * ex;
      sums[MEANS + 3] += weight * ey;
      // Cov(a, b) = E(ab) − E(a) E(b), where z = 1 means that n, x and y are 0.
      sums[COV] += wz * (1 - ez);
      sums[COV + 1] -= wz * en;
      sums[COV + 2] += wn * (1 - en);
      sums[COV + 3] -= wz * ex;
      sums[COV + 4] += weight * sx * normaliser - wn * ex;
      sums[COV + 5] += weight * ((sxx + notYet * x * x) * normaliser - ex * ex);
      sums[COV + 6] -= wz * ey;
      sums[COV + 7] += weight * sy * normaliser - wn * ey;
      sums[COV + 8] += weight * ((sxy + notYet * x * y) * normaliser - ex * ey);
      sums[COV + 9] += weight * ((syy + notYet * y * y) * normaliser - ey * ey);
      // Most long sequences occur once. They join a product, and the logarithm of 1 is quick.
      const multiplies = sums[PRODUCT] > TINY && sums[PRODUCT] < HUGE && weight === 1;
      sums[PRODUCT] *= multiplies ? total : 1;
      sums[LOG_SUM] += weight * (sharedExponent * LOG_HUGE + Math.log(multiplies ? 1 : total));
    }
  }
}

/**
 * Given the path, each parameter p is the chance of an event in some trials:
 *
 *     prior: z in 1      learn: n in x + y      guess: x in x + y      slip: W − y in R + W − x − y
 *
 * The score for the logit of p is then events − p × trials, and the information is p(1 − p) × trials.
 * The observed score is the posterior mean of that score (Fisher's identity). The observed information
 * is the mean of that information, less the posterior covariance of the score (Louis 1982).
 */
function differentiate(values: Float64Array, { score, information }: Derivatives): void {
  const z = sums[MEANS];
  const n = sums[MEANS + 1];
  const x = sums[MEANS + 2];
  const y = sums[MEANS + 3];
  counts[0] = z;
  counts[1] = sums[STUDENTS];
  counts[2] = n;
  counts[3] = x + y;
  counts[4] = x;
  counts[5] = x + y;
  counts[6] = sums[WRONGS] - y;
  counts[7] = sums[RIGHTS] + sums[WRONGS] - x - y;
  slopes[0] = 1;
  slopes[6] = slopes[7] = -values[LEARN];
  slopes[5] = 1;
  slopes[10] = 1 - values[GUESS];
  slopes[11] = -values[GUESS];
  slopes[14] = values[SLIP];
  slopes[15] = values[SLIP] - 1;
  for (let j = 0; j < 4; j++) {
    const a = slopes[4 * j];
    const b = slopes[4 * j + 1];
    const c = slopes[4 * j + 2];
    const d = slopes[4 * j + 3];
    // The covariance of parameter j's score with each statistic.
    const cz = a * sums[COV] + b * sums[COV + 1] + c * sums[COV + 3] + d * sums[COV + 6];
    const cn = a * sums[COV + 1] + b * sums[COV + 2] + c * sums[COV + 4] + d * sums[COV + 7];
    const cx = a * sums[COV + 3] + b * sums[COV + 4] + c * sums[COV + 5] + d * sums[COV + 8];
    const cy = a * sums[COV + 6] + b * sums[COV + 7] + c * sums[COV + 8] + d * sums[COV + 9];
    for (let k = 0, at = 0; k <= j; k++, at += 4) {
      const covariance =
        slopes[at] * cz + slopes[at + 1] * cn + slopes[at + 2] * cx + slopes[at + 3] * cy;
      information[SIZE * j + k] = information[SIZE * k + j] = -covariance;
    }
    const expected = counts[2 * j + 1] * values[j];
    score[j] = counts[2 * j] - expected;
    information[SIZE * j + j] += expected * (1 - values[j]);
  }
}
