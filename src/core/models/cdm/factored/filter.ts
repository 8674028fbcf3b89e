/**
 * The factored filter (Boyen & Koller's assumed-density filter, with each skill its own factor), and
 * its derivatives in reverse. With P the chance of an answer, and K and U its chances were one skill
 * known or unknown, Bayes' rule for that skill is m ← m K / P and u ← u U / P. The correlations that
 * the answer creates are dropped, so a step costs O(the item's skills), and with one skill to an
 * item it is exact.
 */
import { LogProduct, offEdges, TINY } from '../../../math/underflow.ts';
import type { Steps } from './steps.ts';
import type { Terms } from './terms.ts';

/** By skill: 1 − learn, the log-likelihood's derivative by its logarithm, and the expected tries. */
export type Learning = Record<'stay' | 'staySlope' | 'tries', Float64Array>;

/** For each opportunity the tape holds m, u, K, U, and m as it was before learning. */
const WIDTH = 5;

const floored = (belief: number): number => (belief > TINY ? belief : TINY);
const staysOver = (stay: number, gap: number): number =>
  gap === 1 ? stay : gap === 0 ? 1 : stay ** gap;

/** One pass over one sequence at a time. Answer i's stretch of the tape runs `from` one place `to` another. */
export class FactoredFilter {
  /** By skill, the derivative by the log-odds of m. `backward` leaves that of the first belief. */
  readonly oddsSlope: Float64Array;
  private readonly steps: Steps;
  private readonly terms: Terms;
  private readonly learning: Learning;
  private readonly known: Float64Array;
  private readonly unknown: Float64Array;
  private readonly tape: Float64Array;
  private readonly chances: Float64Array;

  constructor(steps: Steps, terms: Terms, learning: Learning) {
    this.steps = steps;
    this.terms = terms;
    this.learning = learning;
    this.oddsSlope = new Float64Array(learning.stay.length);
    this.known = new Float64Array(learning.stay.length);
    this.unknown = new Float64Array(learning.stay.length);
    this.tape = new Float64Array(WIDTH * steps.longest);
    this.chances = new Float64Array(steps.longest);
  }

  /** The log-likelihood of a sequence, where each skill starts known with its chance in `prior`, from `offset` on. */
  forward(sequence: number, prior: Float64Array, offset: number): number {
    const { known, unknown, tape, chances } = this;
    const { start, first, item, correct, skill, gap, skillsMet } = this.steps;
    const { firstTerm, firstFactor } = this.terms;
    const { constant, weight, ifKnown, ifUnknown } = this.terms.value;
    const { stay } = this.learning;
    for (const k of skillsMet[sequence]) {
      known[k] = prior[offset + k];
      unknown[k] = 1 - prior[offset + k];
    }
    for (let i = start[sequence], from = 0; i < start[sequence + 1]; i++) {
      const j = item[i];
      const to = from + WIDTH * (first[i + 1] - first[i]);
      // A wrong answer has the chance 1 − P(right).
      const sign = 2 * correct[i] - 1;
      let chance = 1 - correct[i] + sign * constant[j];
      if (firstFactor[j + 1] - firstFactor[j] === 1) {
        // The commonest step has one skill and one term, and needs no loop.
        const k = skill[first[i]];
        const whole = sign * weight[firstTerm[j]];
        const stays = staysOver(stay[k], gap[first[i]]);
        const m = (tape[from] = floored(known[k] + unknown[k] * (1 - stays)));
        const u = (tape[from + 1] = floored(unknown[k] * stays));
        const jointKnown = m * (tape[from + 2] = chance + whole * ifKnown[firstFactor[j]]);
        const jointUnknown = u * (tape[from + 3] = chance + whole * ifUnknown[firstFactor[j]]);
        const inverse = 1 / (chances[i - start[sequence]] = jointKnown + jointUnknown);
        tape[from + 4] = known[k];
        known[k] = jointKnown * inverse;
        unknown[k] = jointUnknown * inverse;
        from = to;
        continue;
      }
      for (let t = from, o = first[i]; t < to; t += WIDTH, o++) {
        const k = skill[o];
        const stays = staysOver(stay[k], gap[o]);
        tape[t] = floored(known[k] + unknown[k] * (1 - stays));
        tape[t + 1] = floored(unknown[k] * stays);
        tape[t + 2] = tape[t + 3] = chance;
        tape[t + 4] = known[k];
      }
      for (let term = firstTerm[j], f = firstFactor[j]; term < firstTerm[j + 1]; term++) {
        let whole = sign * weight[term];
        for (let t = from, at = f; t < to; t += WIDTH, at++) {
          whole *= ifKnown[at] * tape[t] + ifUnknown[at] * tape[t + 1];
        }
        for (let t = from; t < to; t += WIDTH, f++) {
          const others = whole / (ifKnown[f] * tape[t] + ifUnknown[f] * tape[t + 1]);
          tape[t + 2] += others * ifKnown[f];
          tape[t + 3] += others * ifUnknown[f];
        }
        chance += whole;
      }
      for (let t = from, o = first[i]; t < to; t += WIDTH, o++) {
        // Each skill divides by its own P, or rounding errors in m + u would grow.
        const inverse = 1 / (tape[t] * tape[t + 2] + tape[t + 1] * tape[t + 3]);
        known[skill[o]] = tape[t] * tape[t + 2] * inverse;
        unknown[skill[o]] = tape[t + 1] * tape[t + 3] * inverse;
      }
      chances[i - start[sequence]] = offEdges(chance);
      from = to;
    }
    const likelihood = new LogProduct();
    for (let i = 0; i < start[sequence + 1] - start[sequence]; i++) likelihood.times(chances[i]);
    return likelihood.log();
  }

  /** Adds the derivatives of `share` × the log-likelihood of the sequence that `forward` last took. */
  backward(sequence: number, share: number): void {
    const { start, first, skillsMet } = this.steps;
    for (const k of skillsMet[sequence]) this.oddsSlope[k] = 0;
    for (let i = start[sequence + 1] - 1; i >= start[sequence]; i--) {
      const from = WIDTH * (first[i] - first[start[sequence]]);
      const to = from + WIDTH * (first[i + 1] - first[i]);
      this.reverseAnswer(i, from, to, share / this.chances[i - start[sequence]]);
      this.reverseLearning(i, from, to, share);
    }
  }

  /**
   * An answer adds ln P to the log-likelihood, and ln K − ln U to each of its skills' log-odds. Each
   * `byX` is the derivative by X, and those by K and U take their places on the tape.
   */
  private reverseAnswer(i: number, from: number, to: number, byChance: number): void {
    const { oddsSlope, tape } = this;
    const { first, item, correct, skill } = this.steps;
    const { firstTerm, firstFactor, slope } = this.terms;
    const { weight, ifKnown, ifUnknown } = this.terms.value;
    const j = item[i];
    const sign = 2 * correct[i] - 1;
    if (firstFactor[j + 1] - firstFactor[j] === 1) {
      // With one skill P = m K + u U, so all derivatives pass through K and U.
      const k = skill[first[i]];
      const f = firstFactor[j];
      const byKnown = sign * (oddsSlope[k] / tape[from + 2] + byChance * tape[from]);
      const byUnknown = sign * (byChance * tape[from + 1] - oddsSlope[k] / tape[from + 3]);
      slope.constant[j] += byKnown + byUnknown;
      slope.weight[firstTerm[j]] += byKnown * ifKnown[f] + byUnknown * ifUnknown[f];
      slope.ifKnown[f] += byKnown * weight[firstTerm[j]];
      slope.ifUnknown[f] += byUnknown * weight[firstTerm[j]];
      oddsSlope[k] += byChance * (tape[from + 2] - tape[from + 3]) * tape[from] * tape[from + 1];
      return;
    }
    let byConstant = byChance;
    for (let t = from, o = first[i]; t < to; t += WIDTH, o++) {
      byConstant += tape[t + 2] = oddsSlope[skill[o]] / floored(tape[t + 2]);
      byConstant += tape[t + 3] = -oddsSlope[skill[o]] / floored(tape[t + 3]);
    }
    slope.constant[j] += sign * byConstant;
    for (let term = firstTerm[j], f = firstFactor[j]; term < firstTerm[j + 1]; term++) {
      let product = sign;
      let byTerm = byChance;
      for (let t = from, at = f; t < to; t += WIDTH, at++) {
        const factor = ifKnown[at] * tape[t] + ifUnknown[at] * tape[t + 1];
        product *= factor;
        byTerm += (tape[t + 2] * ifKnown[at] + tape[t + 3] * ifUnknown[at]) / factor;
      }
      slope.weight[term] += byTerm * product;
      for (let t = from, o = first[i]; t < to; t += WIDTH, o++, f++) {
        const inverse = 1 / (ifKnown[f] * tape[t] + ifUnknown[f] * tape[t + 1]);
        const others = weight[term] * product * inverse;
        // A skill's own K and U do not depend on its factor.
        const own = (tape[t + 2] * ifKnown[f] + tape[t + 3] * ifUnknown[f]) * inverse;
        const byFactor = others * (byTerm - own);
        slope.ifKnown[f] += others * tape[t + 2] + byFactor * tape[t];
        slope.ifUnknown[f] += others * tape[t + 3] + byFactor * tape[t + 1];
        oddsSlope[skill[o]] += byFactor * (ifKnown[f] - ifUnknown[f]) * tape[t] * tape[t + 1];
      }
    }
  }

  /** Learning multiplies u by (1 − learn)^gap, and d ln u = −m × d log-odds. This also counts the answer. */
  private reverseLearning(i: number, from: number, to: number, share: number): void {
    const { oddsSlope, tape } = this;
    const { first, item, skill, gap } = this.steps;
    const { expected, firstSkill } = this.terms;
    const { staySlope, tries } = this.learning;
    let ready = share;
    for (let t = from, o = first[i], at = firstSkill[item[i]]; t < to; t += WIDTH, o++, at++) {
      const k = skill[o];
      const byLogUnknown = tape[t + 1] > TINY ? -oddsSlope[k] / tape[t] : 0;
      staySlope[k] += gap[o] * byLogUnknown;
      oddsSlope[k] = -byLogUnknown * tape[t + 4];
      tries[k] += share * gap[o] * (1 - tape[t + 4]);
      expected.known[at] += share * tape[t];
      ready *= tape[t];
    }
    expected.answers[item[i]] += share;
    expected.ready[item[i]] += ready;
  }
}
