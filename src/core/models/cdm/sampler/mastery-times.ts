import { HUGE, LEAST_DIVISOR, LOG_HUGE } from '../../../math/underflow.ts';
import type { Noise } from './noise.ts';
import type { Chain } from './state.ts';
import { Transitions } from './transitions.ts';

/** Once a skill is this unlikely to be still unknown, later answers add nothing to a gradient. */
const NEGLIGIBLE = 1e-8;

/**
 * Backward filtering and forward sampling of one skill's mastery times, given the other skills'.
 * The skill must be removed from the noise.
 *
 * For a student's opportunity o on the skill, define two likelihood ratios:
 *
 *   r(o) = P(answer o | unknown at o) / P(answer o | known at o)
 *   β(o) = P(answers o, o + 1, … | unknown at o − 1) / P(answers o, o + 1, … | known at o − 1)
 *
 * A known skill stays known, so the backward recursion of the hidden Markov model needs only
 *
 *   β(o) = learned + stayed × r(o) × β(o + 1),   with β = 1 past the last answer.
 *
 * Here stayed = (1 − learn)ᵗ over the t clock ticks between o − 1 and o, and learned = 1 − stayed.
 * Given the answers, a skill unknown before o is learned there with hazard learned / β(o).
 */
export class MasteryTimes {
  /** By sequence: β at its start, the Bayes factor of starting unknown against known. At most `HUGE`. */
  readonly bayesFactor: Float64Array;
  /** By sequence: the prior odds of starting unknown. The caller fills them before a forward pass. */
  readonly odds: Float64Array;
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly transitions: Transitions;
  /** By opportunity. */
  private readonly beta: Float64Array;

  constructor(chain: Chain, noise: Noise) {
    const { layout, state, problem } = chain;
    this.chain = chain;
    this.noise = noise;
    this.transitions = new Transitions(chain);
    this.bayesFactor = new Float64Array(state.masteredAt.length);
    this.odds = new Float64Array(state.masteredAt.length);
    this.beta = new Float64Array(layout.answer.length);
    for (let skill = 0; skill < problem.skills; skill++) noise.add(skill);
  }

  /** The backward pass. It fills `bayesFactor`, and returns the rest of the log-likelihood. */
  sum(skill: number): number {
    const { firstSequence, first, gap } = this.chain.layout;
    const { beta, bayesFactor } = this;
    const { ratio, kind } = this.noise;
    const { learned, stayed } = this.transitions;
    this.transitions.fill(skill);
    let sum = this.noise.logLikelihoodIfKnown(skill);
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const start = first[p];
      let value = 1;
      let o = first[p + 1] - 1;
      for (; o >= start && value <= HUGE; o--) {
        beta[o] = value = learned[gap[o]] + stayed[gap[o]] * ratio[kind[o]] * value;
      }
      if (value > HUGE) sum += this.finishScaled(start, o + 1);
      bayesFactor[p] = beta[start];
    }
    return sum;
  }

  /**
   * The forward pass. It adds to the noise's `expected` counts, and returns the derivative by learn:
   * by Fisher's identity, the posterior mean of that derivative with the mastery times observed.
   */
  differentiate(skill: number): number {
    const { firstSequence, first, gap, ticks } = this.chain.layout;
    const { beta } = this;
    const { expected, kind } = this.noise;
    const { learned, learnedScore } = this.transitions;
    let score = 0;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      let unknown = this.unknownAtStart(p);
      for (let o = first[p], end = first[p + 1]; o < end && unknown > NEGLIGIBLE; o++) {
        const hazard = learned[gap[o]] / (beta[o] + LEAST_DIVISOR);
        score += learnedScore[gap[o]] * unknown * hazard;
        unknown *= 1 - hazard;
        score -= ticks[gap[o]] * unknown;
        expected[kind[o]] += unknown;
      }
    }
    return score / (1 - this.chain.variables.learn.values[skill]);
  }

  /**
   * Draws each mastery time by inverting its survival function, and adds the skill to the noise again.
   * It follows a `sum` at the present values.
   */
  draw(skill: number): void {
    const { layout, state, random } = this.chain;
    const { first, firstSequence, gap } = layout;
    const { beta } = this;
    const { learned } = this.transitions;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const level = random();
      let unknown = this.unknownAtStart(p);
      let o = first[p];
      while (o < first[p + 1] && (unknown *= 1 - learned[gap[o]] / beta[o]) > level) o++;
      state.masteredAt[p] = o;
    }
    this.noise.add(skill);
  }

  /**
   * Fills `bayesFactor` given the mastery times instead of the answers. A skill that was unknown at
   * its first answer started so. Otherwise it may have been learned in the ticks before that answer.
   */
  condition(skill: number): void {
    const { first, firstSequence, gap } = this.chain.layout;
    const { masteredAt } = this.chain.state;
    const { learned } = this.transitions;
    this.transitions.fill(skill);
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      this.bayesFactor[p] = masteredAt[p] > first[p] ? HUGE : learned[gap[first[p]]];
    }
  }

  /**
   * Continues the recursion from `at`, where β passed `HUGE`, back to `start`, as value × HUGE^power.
   * Returns the log of the factor that capping β(start) at `HUGE` leaves out.
   */
  private finishScaled(start: number, at: number): number {
    const { beta } = this;
    const { gap } = this.chain.layout;
    const { ratio, kind } = this.noise;
    const { learned, stayed } = this.transitions;
    let value = beta[at] / HUGE;
    let power = 1;
    for (let o = at - 1, scale = HUGE; o >= start; o--) {
      value = learned[gap[o]] / scale + stayed[gap[o]] * ratio[kind[o]] * value;
      if (value > HUGE || (value < 1 && power > 0)) {
        for (; value > HUGE; power++) value /= HUGE;
        for (; value < 1 && power > 0; power--) value *= HUGE;
        scale = HUGE ** power;
      }
      beta[o] = value * scale;
    }
    if (power === 0) return 0;
    beta[start] = HUGE;
    return Math.log(value) + (power - 1) * LOG_HUGE;
  }

  /** Bayes' rule, in odds. */
  private unknownAtStart(p: number): number {
    const odds = this.odds[p] * this.bayesFactor[p];
    return odds / (1 + odds);
  }
}
