/**
 * DINA with a free class table, laid out so that any row of Q can be tried for one item while the
 * other items say who knows what. A row is a bit mask over a few skills.
 */
import { exponentiate } from '../../math/vectors.ts';

/** One item's answers, with an entry for each student who met it. */
export interface Tally {
  readonly student: readonly number[];
  readonly right: readonly number[];
  readonly wrong: readonly number[];
}

/** The chances of a right answer without the item's skills (guess), and with them (1 − slip). */
export type Rates = readonly [without: number, having: number];

const USUAL: Rates = [0.2, 0.8];
/** Each rate has a Beta prior worth this many answers at its usual value. */
const PRIOR_ANSWERS = 4;
/** The class table has a Dirichlet prior worth this many students. */
const PRIOR_STUDENTS = 4;
const ROW_STEPS = 6;
/** A student's repeats of one item count for no more than these log-odds, so that they can be divided out. */
const MOST_LOG_RATIO = 20;

/** ln P(answers | has the skills) − ln P(answers | lacks one), for each entry of a tally. */
function logRatios({ right, wrong }: Tally, [without, having]: Rates): number[] {
  const [ifRight, ifWrong] = [Math.log(having / without), Math.log((1 - having) / (1 - without))];
  return right.map((times, i) =>
    Math.max(-MOST_LOG_RATIO, Math.min(MOST_LOG_RATIO, times * ifRight + wrong[i] * ifWrong)),
  );
}

/** The M step. Knowing must help, so rates that cross are pooled. */
function ratesGiven({ right, wrong }: Tally, ready: ArrayLike<number>): Rates {
  let [rightWithout, without, rightHaving, having] = [0, PRIOR_ANSWERS, 0, PRIOR_ANSWERS];
  for (let i = 0; i < right.length; i++) {
    rightHaving += ready[i] * right[i];
    having += ready[i] * (right[i] + wrong[i]);
    rightWithout += (1 - ready[i]) * right[i];
    without += (1 - ready[i]) * (right[i] + wrong[i]);
  }
  rightWithout += PRIOR_ANSWERS * USUAL[0];
  rightHaving += PRIOR_ANSWERS * USUAL[1];
  if (rightWithout / without < rightHaving / having)
    return [rightWithout / without, rightHaving / having];
  const pooled = (rightWithout + rightHaving) / (without + having);
  return [pooled, pooled];
}

/** Replaces each pattern's value by the sum over its subsets, or over its supersets (Yates's method). */
function accumulate(values: Float64Array, over: 'subsets' | 'supersets'): void {
  for (let bit = 1; bit < values.length; bit <<= 1) {
    const [from, to] = over === 'subsets' ? [0, bit] : [bit, 0];
    for (let low = 0; low < values.length; low = (low + bit + 1) & ~bit)
      values[low + to] += values[low + from];
  }
}

export class Dina {
  readonly rows: number[];
  readonly rates: Rates[];
  readonly #tallies: readonly Tally[];
  #shares: Float64Array;
  #ratios: number[][] = [];
  /** For each student and row, the posterior chance of having all of the row's skills. */
  readonly #has: Float64Array[];

  constructor(tallies: readonly Tally[], rows: number[], skills: number, students: number) {
    this.#tallies = tallies;
    this.rows = rows;
    this.rates = rows.map(() => USUAL);
    this.#shares = new Float64Array(2 ** skills).fill(1);
    this.#has = Array.from({ length: students }, () => new Float64Array(2 ** skills));
  }

  /** Steps of EM. It ends on an E step, so that the posteriors match the rates. */
  fit(steps: number): void {
    for (let step = 0; step < steps; step++) {
      this.#shares = this.#expect();
      this.#tallies.forEach((tally, j) => {
        const ready = tally.student.map((n) => this.#has[n][this.rows[j]]);
        this.rates[j] = ratesGiven(tally, ready);
      });
    }
    this.#expect();
  }

  /** Returns the expected number of students with each pattern. */
  #expect(): Float64Array {
    const shares = this.#shares;
    const counts = shares.map(() => PRIOR_STUDENTS / shares.length);
    for (const has of this.#has) has.fill(0);
    this.#ratios = this.#tallies.map((tally, j) => logRatios(tally, this.rates[j]));
    this.#tallies.forEach(({ student }, j) => {
      student.forEach((n, i) => (this.#has[n][this.rows[j]] += this.#ratios[j][i]));
    });
    for (const has of this.#has) {
      accumulate(has, 'subsets');
      exponentiate(has);
      let total = 0;
      for (let c = 0; c < has.length; c++) total += has[c] *= shares[c];
      for (let c = 0; c < has.length; c++) counts[c] += has[c] /= total;
      accumulate(has, 'supersets');
    }
    return counts;
  }

  /** Gives, for any row, each student's chance of having its skills, from their answers to the other items. */
  readiness(item: number): (row: number) => number[] {
    const own = this.rows[item];
    const lifts = this.#ratios[item].map((ratio) => Math.exp(-ratio) - 1);
    return (row) =>
      this.#tallies[item].student.map((n, i) => {
        const has = this.#has[n];
        return (has[row] + lifts[i] * has[row | own]) / (1 + lifts[i] * has[own]);
      });
  }
}

/** The log-likelihood of one item's answers at its best rates, for students who are `ready` with these chances. */
export function profile(
  tally: Tally,
  ready: readonly number[],
): { logLikelihood: number; rates: Rates } {
  const { right, wrong } = tally;
  const posterior = Float64Array.from(ready);
  const chance = (rate: number, i: number): number =>
    right[i] + wrong[i] > 1
      ? rate ** right[i] * (1 - rate) ** wrong[i]
      : right[i]
        ? rate
        : 1 - rate;
  let [rates, logLikelihood] = [USUAL, 0];
  for (let step = 1; step <= ROW_STEPS; step++) {
    rates = ratesGiven(tally, posterior);
    for (let i = 0; i < ready.length; i++) {
      const having = ready[i] * chance(rates[1], i);
      const total = having + (1 - ready[i]) * chance(rates[0], i) + Number.MIN_VALUE;
      posterior[i] = having / total;
      if (step === ROW_STEPS) logLikelihood += Math.log(total);
    }
  }
  return { logLikelihood, rates };
}
