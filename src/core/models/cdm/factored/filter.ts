/**
 * The factored filter (Boyen & Koller's assumed-density filter, with each skill its own factor), and
 * its derivatives in reverse. With P the chance of an answer, and K and U its chances were one skill
 * known or unknown, Bayes' rule for that skill is m ← m K / P and u ← u U / P. The correlations that
 * the answer creates are dropped, so a step costs O(the item's skills), and with one skill to an
 * item it is exact.
 */
import { offEdges, TINY } from '../../../math/underflow.ts';
import type { Steps } from './steps.ts';
import type { Exposure, Terms } from './terms.ts';

/** What stays the same from one pass to the next. */
export interface Setting {
  readonly steps: Steps;
  readonly terms: Terms;
  readonly exposure: Exposure;
  /** Where each item's skills begin in `exposure.known`. */
  readonly offsets: Int32Array;
  /** By skill: 1 − learn, the log-likelihood's derivative by its logarithm, and the expected tries. */
  readonly stay: Float64Array;
  readonly staySlope: Float64Array;
  readonly tries: Float64Array;
}

/** For each opportunity the tape holds m, u, K, U, and the share of m that is not newly learned. */
const WIDTH = 5;

const floored = (belief: number): number => (belief > TINY ? belief : TINY);
const staysOver = (stay: number, gap: number): number =>
  gap === 1 ? stay : gap === 0 ? 1 : stay ** gap;

/** The logarithm of the product of the first `count` chances, with few logarithms taken. */
function logProduct(chances: Float64Array, count: number): number {
  let sum = 0;
  let product = 1;
  for (let i = 0; i < count; i++) {
    if ((product *= chances[i]) > TINY) continue;
    sum += Math.log(product);
    product = 1;
  }
  return sum + Math.log(product);
}

/** One pass over one sequence at a time. Its arrays, but for the tapes, are by skill. */
export class FactoredFilter {
  /** The derivative by the log-odds of m. `backward` leaves that of the first belief. */
  readonly oddsSlope: Float64Array;
  private readonly setting: Setting;
  private readonly known: Float64Array;
  private readonly unknown: Float64Array;
  private readonly tape: Float64Array;
  private readonly chances: Float64Array;

  constructor(setting: Setting) {
    const { start, first } = setting.steps;
    const bySkill = (): Float64Array => new Float64Array(setting.stay.length);
    const longest = start.reduce(
      (most, to, c) => Math.max(most, first[to] - first[start[c - 1] ?? 0]),
      0,
    );
    this.setting = setting;
    this.oddsSlope = bySkill();
    this.known = bySkill();
    this.unknown = bySkill();
    this.tape = new Float64Array(WIDTH * longest);
    this.chances = new Float64Array(longest);
  }

  /** The log-likelihood of a sequence, where each skill starts known with its chance in `prior`, from `offset` on. */
  forward(sequence: number, prior: Float64Array, offset: number): number {
    const { known, unknown, tape, chances } = this;
    const { steps, terms, stay } = this.setting;
    const { start, first, item, correct, skill, gap } = steps;
    const { firstTerm, firstFactor } = terms;
    const { constant, weight, ifKnown, ifUnknown } = terms.value;
    for (const k of steps.skillsMet[sequence]) {
      known[k] = prior[offset + k];
      unknown[k] = 1 - prior[offset + k];
    }
    for (let i = start[sequence], from = 0; i < start[sequence + 1]; i++) {
      const j = item[i];
      const sign = 2 * correct[i] - 1;
      const base = 1 - correct[i] + sign * constant[j];
      const to = from + WIDTH * (first[i + 1] - first[i]);
      if (firstFactor[j + 1] - firstFactor[j] === 1) {
        // The commonest step has one skill and one term, and needs no loop.
        const k = skill[first[i]];
        const whole = sign * weight[firstTerm[j]];
        const stays = staysOver(stay[k], gap[first[i]]);
        const m = (tape[from] = floored(known[k] + unknown[k] * (1 - stays)));
        const u = (tape[from + 1] = floored(unknown[k] * stays));
        const jointKnown = m * (tape[from + 2] = base + whole * ifKnown[firstFactor[j]]);
        const jointUnknown = u * (tape[from + 3] = base + whole * ifUnknown[firstFactor[j]]);
        const inverse = 1 / (jointKnown + jointUnknown);
        tape[from + 4] = known[k];
        known[k] = jointKnown * inverse;
        unknown[k] = jointUnknown * inverse;
        chances[i - start[sequence]] = jointKnown + jointUnknown;
        from = to;
        continue;
      }
      for (let t = from, o = first[i]; t < to; t += WIDTH, o++) {
        const k = skill[o];
        const stays = staysOver(stay[k], gap[o]);
        tape[t] = floored(known[k] + unknown[k] * (1 - stays));
        tape[t + 1] = floored(unknown[k] * stays);
        tape[t + 2] = tape[t + 3] = base;
        tape[t + 4] = known[k];
      }
      let chance = base;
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
        const k = skill[o];
        const inverse = 1 / (tape[t] * tape[t + 2] + tape[t + 1] * tape[t + 3]);
        known[k] = tape[t] * tape[t + 2] * inverse;
        unknown[k] = tape[t + 1] * tape[t + 3] * inverse;
      }
      chances[i - start[sequence]] = offEdges(chance);
      from = to;
    }
    return logProduct(chances, start[sequence + 1] - start[sequence]);
  }

  /**
   * Adds the derivatives of `share` × the log-likelihood of the sequence that `forward` last took.
   * An answer adds ln P to that, and ln K − ln U to each of its skills' log-odds.
   */
  backward(sequence: number, share: number): void {
    const { oddsSlope, tape, chances } = this;
    const { steps, terms, exposure, offsets, staySlope, tries } = this.setting;
    const { start, first, item, correct, skill, gap } = steps;
    const { firstTerm, firstFactor, slope } = terms;
    const { weight, ifKnown, ifUnknown } = terms.value;
    for (const k of steps.skillsMet[sequence]) oddsSlope[k] = 0;
    for (let i = start[sequence + 1] - 1; i >= start[sequence]; i--) {
      const j = item[i];
      const sign = 2 * correct[i] - 1;
      const from = WIDTH * (first[i] - first[start[sequence]]);
      const to = from + WIDTH * (first[i + 1] - first[i]);
      const byChance = share / chances[i - start[sequence]];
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
      } else {
        let byBase = 0;
        for (let t = from, o = first[i]; t < to; t += WIDTH, o++) {
          // K and U give way to the derivatives by them.
          const k = skill[o];
          byBase += tape[t + 2] = oddsSlope[k] / floored(tape[t + 2]);
          byBase += tape[t + 3] = -oddsSlope[k] / floored(tape[t + 3]);
        }
        slope.constant[j] += sign * (byBase + byChance);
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
            const own = (tape[t + 2] * ifKnown[f] + tape[t + 3] * ifUnknown[f]) * inverse;
            const byFactor = others * (byTerm - own);
            slope.ifKnown[f] += others * tape[t + 2] + byFactor * tape[t];
            slope.ifUnknown[f] += others * tape[t + 3] + byFactor * tape[t + 1];
            oddsSlope[skill[o]] += byFactor * (ifKnown[f] - ifUnknown[f]) * tape[t] * tape[t + 1];
          }
        }
      }
      let ready = share;
      for (let t = from, o = first[i], at = offsets[j]; t < to; t += WIDTH, o++, at++) {
        // Learning multiplies u by (1 − learn)^gap, and d ln u = −m × d log-odds.
        const k = skill[o];
        const byLogUnknown = tape[t + 1] > TINY ? -oddsSlope[k] / tape[t] : 0;
        staySlope[k] += gap[o] * byLogUnknown;
        oddsSlope[k] = -byLogUnknown * tape[t + 4];
        tries[k] += share * gap[o] * (1 - tape[t + 4]);
        exposure.known[at] += share * tape[t];
        ready *= tape[t];
      }
      exposure.answers[j] += share;
      exposure.ready[j] += ready;
    }
  }
}
