/**
 * The likelihood of KT without forgetting, with its exact score and information, in one pass.
 *
 * A student's hidden path is just the time of mastery, and the complete-data likelihood depends
 * on it through four statistics: whether the skill was known at the start (z), whether it was
 * learned later (n), and the numbers of right (x) and wrong (y) answers given before mastery. The
 * score follows from their posterior means, and the information from their covariances by Louis's
 * identity: observed information = complete-data information − variance of the complete-data score.
 */
import { scratch } from '../../../math/scratch.ts';
import { RESTORE, RIGHT, SAVE, type PrefixTree } from './prefix-tree.ts';
import { SIZE, type Derivatives } from './values.ts';

/** Stands in for a probability of 0, so that impossible answers have a finite likelihood. */
export const FLOOR = 1e-40;
const HUGE = 1e120;
const TINY = 1 / HUGE;
const LOG_HUGE = Math.log(HUGE);
const RESCALE = [HUGE, 1, TINY];
const FRAME = 12;

// Places in `sums`, which totals over students: their answers, the posterior means of z, n, x and
// y, the lower triangle of the covariance of those four, and the log-likelihood in two parts.
const STUDENTS = 0;
const RIGHTS = 1;
const WRONGS = 2;
const MEANS = 3;
const COV = 7;
const LOG_SUM = 17;
const PRODUCT = 18;
const sums = scratch(PRODUCT + 1);
let stack = new Float64Array(64 * FRAME);
/** For prior, learn, guess and slip in turn: the expected number of events, then of chances. */
const counts = new Float64Array(8);
/** Each parameter's complete-data score is linear in (z, n, x, y), with these coefficients. */
const slopes = scratch(16);

/** The log-likelihood at `values`. Linear in the size of the tree. */
export function masteryTimeLikelihood(
  tree: PrefixTree,
  values: Float64Array,
  derivatives: Derivatives,
): number {
  if (stack.length < tree.forks * FRAME) stack = new Float64Array(tree.forks * FRAME);
  for (let i = 0; i < PRODUCT; i++) sums[i] = 0;
  sums[PRODUCT] = 1;
  walk(tree, values, stack);
  differentiate(values, derivatives);
  const knowingThroughout =
    sums[RIGHTS] * Math.log(Math.max(1 - values[3], FLOOR)) +
    sums[WRONGS] * Math.log(Math.max(values[3], FLOOR));
  return knowingThroughout + sums[LOG_SUM] + Math.log(sums[PRODUCT]);
}

/**
 * Every path's probability is kept relative to that of knowing the skill throughout. `known` is
 * that one path, `unknown` the one that has not yet learned, and `learned` the sum of the rest,
 * with its moments in sx … syy. `unknown` has an exponent of its own, `sunk`, because it can fall
 * out of range on a long streak and later return.
 */
function walk({ size, flags, ends }: PrefixTree, values: Float64Array, saved: Float64Array) {
  const learn = Math.max(values[1], FLOOR);
  const stay = Math.max(1 - values[1], FLOOR);
  const ifRight = Math.max(values[2], FLOOR) / Math.max(1 - values[3], FLOOR);
  const ifWrong = Math.max(1 - values[2], FLOOR) / Math.max(values[3], FLOOR);
  let known = Math.max(values[0], FLOOR);
  let unknown = Math.max(1 - values[0], FLOOR);
  // prettier-ignore
  let learned = 0, sx = 0, sy = 0, sxx = 0, sxy = 0, syy = 0, x = 0, y = 0, sunk = 0, raised = 0;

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
      saved[top + 10] = sunk;
      saved[top + 11] = raised;
      top += FRAME;
    } else if (flag & RESTORE) {
      top -= FRAME;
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
      sunk = saved[top + 10];
      raised = saved[top + 11];
    }

    const right = flag & RIGHT;
    unknown *= right * ifRight + (1 - right) * ifWrong;
    x += right;
    y += 1 - right;
    const ceiling = sunk > 0 ? 1 : HUGE;
    // At the first node this changes nothing, but a branch never taken is left out when the
    // function is optimised, and the first long streak would then force a slow recompilation.
    if (unknown < TINY || unknown > ceiling || i === 0) {
      const excess = Number(unknown > ceiling) - Number(unknown < TINY);
      const raise = Math.max(excess - sunk, 0);
      const factor = RESCALE[1 + raise];
      unknown *= RESCALE[1 + excess];
      sunk += raise - excess;
      raised += raise;
      known *= factor;
      learned *= factor;
      sx *= factor;
      sy *= factor;
      sxx *= factor;
      sxy *= factor;
      syy *= factor;
    }
    const afloat = sunk > 0 ? 0 : unknown;

    if (ends[i] > 0) {
      const total = known + learned + afloat;
      const share = 1 / total;
      const weight = ends[i];
      const ez = known * share;
      const en = learned * share;
      const ex = (sx + afloat * x) * share;
      const ey = (sy + afloat * y) * share;
      const wz = weight * ez;
      const wn = weight * en;
      sums[STUDENTS] += weight;
      sums[RIGHTS] += weight * x;
      sums[WRONGS] += weight * y;
      sums[MEANS] += wz;
      sums[MEANS + 1] += wn;
      sums[MEANS + 2] += weight * ex;
      sums[MEANS + 3] += weight * ey;
      sums[COV] += wz * (1 - ez);
      sums[COV + 1] -= wz * en;
      sums[COV + 2] += wn * (1 - en);
      sums[COV + 3] -= wz * ex;
      sums[COV + 4] += weight * sx * share - wn * ex;
      sums[COV + 5] += weight * ((sxx + afloat * x * x) * share - ex * ex);
      sums[COV + 6] -= wz * ey;
      sums[COV + 7] += weight * sy * share - wn * ey;
      sums[COV + 8] += weight * ((sxy + afloat * x * y) * share - ex * ey);
      sums[COV + 9] += weight * ((syy + afloat * y * y) * share - ey * ey);
      // Most long sequences occur once. They join a product, and the logarithm of 1 is quick.
      const joins = sums[PRODUCT] > TINY && sums[PRODUCT] < HUGE && weight === 1;
      sums[PRODUCT] *= joins ? total : 1;
      sums[LOG_SUM] += weight * (raised * LOG_HUGE + Math.log(joins ? 1 : total));
    }

    const learners = afloat * learn;
    unknown *= stay;
    learned += learners;
    sx += learners * x;
    sy += learners * y;
    sxx += learners * x * x;
    sxy += learners * x * y;
    syy += learners * y * y;
  }
}

function differentiate(values: Float64Array, { score, information }: Derivatives): void {
  const z = sums[MEANS];
  const n = sums[MEANS + 1];
  const x = sums[MEANS + 2];
  const y = sums[MEANS + 3];
  counts[0] = z;
  counts[1] = sums[STUDENTS];
  counts[2] = n;
  // A student who never learns has no chance to do so after the last answer.
  counts[3] = x + y - (sums[STUDENTS] - z - n);
  counts[4] = x;
  counts[5] = x + y;
  counts[6] = sums[WRONGS] - y;
  counts[7] = sums[RIGHTS] + sums[WRONGS] - x - y;
  slopes[0] = 1;
  slopes[4] = slopes[6] = slopes[7] = -values[1];
  slopes[5] = 1 - values[1];
  slopes[10] = 1 - values[2];
  slopes[11] = -values[2];
  slopes[14] = values[3];
  slopes[15] = values[3] - 1;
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
      const both =
        slopes[at] * cz + slopes[at + 1] * cn + slopes[at + 2] * cx + slopes[at + 3] * cy;
      information[SIZE * j + k] = information[SIZE * k + j] = -both;
    }
    const expected = counts[2 * j + 1] * values[j];
    score[j] = counts[2 * j] - expected;
    information[SIZE * j + j] += expected * (1 - values[j]);
  }
}
