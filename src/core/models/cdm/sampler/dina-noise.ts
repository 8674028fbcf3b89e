import { scratch } from '../../../math/scratch.ts';
import { offEdges } from '../../../math/underflow.ts';
import { logGap } from './gap-prior.ts';
import type { Noise } from './noise.ts';
import { isFixed, logBinomial, logPrior } from './priors.ts';
import type { Variable } from './problem.ts';
import type { Chain } from './state.ts';

/** A skill's block takes the guesses and slips of this many of its most answered items. */
const MOST_ITEMS = 8;

/**
 * Xu & Mostow 2014, Equations 2 and 5: an answer is right with chance 1 − slip if all its skills are known,
 * and guess if not. Given the mastery times, each is a binomial rate. Their counts are kept up to
 * date as the times move, so drawing guess and slip never visits the answers.
 */
export class DinaNoise implements Noise {
  /** An answer's kind is its outcome. Where another skill is unknown it is a last kind, whose ratio is 1. */
  readonly kind: Int32Array;
  readonly ratio: Float64Array;
  readonly expected: Float64Array;
  private readonly chain: Chain;
  private readonly guess: Variable;
  private readonly slip: Variable;
  /** By skill: the items in its block. */
  private readonly itemsOf: number[][];
  /** For each answer, how many of its skills are unknown. */
  private readonly missing: Int32Array;
  /** By outcome: the count of all answers, and of those with a skill missing (the paper's η = 0). */
  private readonly total: Int32Array;
  private readonly unready: Int32Array;

  constructor(chain: Chain) {
    const { problem, variables } = chain;
    const outcomes = 2 * problem.skillsOf.length;
    this.chain = chain;
    this.guess = variables.guess;
    this.slip = variables.slip;
    this.missing = new Int32Array(problem.item.length);
    this.total = new Int32Array(outcomes);
    this.unready = new Int32Array(outcomes);
    this.kind = new Int32Array(chain.layout.answer.length);
    this.ratio = scratch(outcomes + 1).fill(1);
    this.expected = scratch(outcomes + 1);
    problem.item.forEach((item, i) => this.total[2 * item + problem.correct[i]]++);
    const answers = (item: number): number => this.total[2 * item] + this.total[2 * item + 1];
    this.itemsOf = Array.from({ length: problem.skills }, () => []);
    for (const item of [...problem.skillsOf.keys()].toSorted((x, y) => answers(y) - answers(x))) {
      this.tabulate(item);
      for (const skill of problem.skillsOf[item]) {
        if (this.itemsOf[skill].length < MOST_ITEMS) this.itemsOf[skill].push(item);
      }
    }
  }

  ownersOf(skill: number): readonly number[] {
    return this.itemsOf[skill];
  }

  add(skill: number): void {
    this.count(skill, 1);
  }

  remove(skill: number): void {
    this.count(skill, -1);
    const { missing, kind } = this;
    const { answer, outcome, first, firstSequence } = this.chain.layout;
    const spare = this.total.length;
    for (let o = first[firstSequence[skill]], end = first[firstSequence[skill + 1]]; o < end; o++) {
      const masked = -missing[answer[o]] >> 31; // all ones or none: a branch would be mispredicted
      kind[o] = (masked & spare) | (~masked & outcome[o]);
    }
  }

  logLikelihoodIfKnown(skill: number): number {
    const { total, unready, expected } = this;
    let sum = 0;
    for (const item of this.itemsOf[skill]) {
      const wrong = 2 * item;
      const right = wrong + 1;
      this.tabulate(item);
      expected[wrong] = unready[wrong];
      expected[right] = unready[right];
      sum += logBinomial(offEdges(this.guess.values[item]), unready[right], unready[wrong]);
      sum += logBinomial(
        offEdges(this.slip.values[item]),
        total[wrong] - unready[wrong],
        total[right] - unready[right],
      );
    }
    return sum;
  }

  /** The binomial score, hits / rate − misses / (1 − rate), at the expected counts. */
  differentiate(skill: number, score: Float64Array, at: number): void {
    const { total, expected } = this;
    for (const item of this.itemsOf[skill]) {
      const wrong = 2 * item;
      const right = wrong + 1;
      const guess = offEdges(this.guess.values[item]);
      const slip = offEdges(this.slip.values[item]);
      score[at++] = expected[right] / guess - expected[wrong] / (1 - guess);
      score[at++] =
        (total[wrong] - expected[wrong]) / slip - (total[right] - expected[right]) / (1 - slip);
    }
  }

  multiplyStates(answer: number, _cluster: unknown, needs: number, weight: Float64Array): void {
    if (this.missing[answer] > 0) return;
    const { item, correct } = this.chain.problem;
    const ratio = this.ratio[2 * item[answer] + correct[answer]];
    for (let state = 1; state < weight.length; state++) if (state & needs) weight[state] *= ratio;
  }

  update(): void {
    const { total, unready } = this;
    for (let item = 0; 2 * item < total.length; item++) {
      const wrong = 2 * item;
      const right = wrong + 1;
      this.draw(this.guess, item, unready[right], unready[wrong]);
      this.draw(this.slip, item, total[wrong] - unready[wrong], total[right] - unready[right]);
      this.tabulate(item);
    }
  }

  /** Counts the skill as missing (1), or no longer so (−1), at the answers before its mastery times. */
  private count(skill: number, change: 1 | -1): void {
    const { missing, unready } = this;
    const { firstSequence, first, answer, outcome } = this.chain.layout;
    const { masteredAt } = this.chain.state;
    const alone = change > 0 ? 1 : 0;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      for (let o = first[p]; o < masteredAt[p]; o++) {
        if ((missing[answer[o]] += change) === alone) unready[outcome[o]] += change;
      }
    }
  }

  /** Fills the item's two likelihood ratios: for a wrong answer, and for a right one. */
  private tabulate(item: number): void {
    const guess = offEdges(this.guess.values[item]);
    const slip = offEdges(this.slip.values[item]);
    this.ratio[2 * item] = (1 - guess) / slip;
    this.ratio[2 * item + 1] = guess / (1 - slip);
  }

  /** A binomial rate under any prior, by slice sampling (Neal 2003) with shrinkage from the prior's ends. */
  private draw({ prior, values }: Variable, item: number, hits: number, misses: number): void {
    if (isFixed(prior)) return;
    const { chain } = this;
    const logDensity = (rate: number): number =>
      logPrior(prior, rate) + logGap(chain, item) + logBinomial(rate, hits, misses);
    const now = values[item];
    const level = logDensity(now) + Math.log(chain.random());
    let { low, high } = prior;
    for (;;) {
      const next = (values[item] = low + (high - low) * chain.random());
      if (next === now || logDensity(next) > level) return;
      if (next < now) low = next;
      else high = next;
    }
  }
}
