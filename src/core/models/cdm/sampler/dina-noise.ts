import { scratch } from '../../../math/scratch.ts';
import { offEdges } from '../../../math/underflow.ts';
import { GapPrior } from './gap-prior.ts';
import type { Noise } from './noise.ts';
import { isFixed, logBinomial, logPrior } from './priors.ts';
import { columnOf, variableOf, type Slot, type Variable } from './problem.ts';
import type { Chain } from './state.ts';

/** A skill's block takes the guesses of this many of its most answered items. */
const MOST_ITEMS = 8;
/** It takes their slips too, if they are as few as this. */
const FEW_ITEMS = 4;

/**
 * Xu & Mostow 2014, Equation 5: an answer is right with chance 1 − slip if all its skills are known,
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
  private readonly gap: GapPrior;
  /** By skill: the items in its block. */
  private readonly itemsOf: number[][];
  /** For each answer, how many of its skills are unknown. */
  private readonly missing: Int32Array;
  /** By outcome: all answers, and those with a skill missing. */
  private readonly total: Int32Array;
  private readonly unready: Int32Array;

  constructor(chain: Chain) {
    const { problem, state } = chain;
    const outcomes = 2 * problem.skillsOf.length;
    this.chain = chain;
    this.guess = variableOf(problem, state.vector, 'guess');
    this.slip = variableOf(problem, state.vector, 'slip');
    this.gap = new GapPrior(problem, state.vector);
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

  slotsOf(skill: number): Slot[] {
    const items = this.itemsOf[skill];
    return (items.length > FEW_ITEMS ? ['guess'] : ['guess', 'slip']).flatMap((name) =>
      items.map((at) => ({ column: columnOf(this.chain.problem, name), at })),
    );
  }

  open(skill: number): void {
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
    const items = this.itemsOf[skill];
    let sum = 0;
    for (const item of items) {
      const wrong = 2 * item;
      const right = wrong + 1;
      this.tabulate(item);
      expected[wrong] = unready[wrong];
      expected[right] = unready[right];
      sum += logBinomial(offEdges(this.guess.values[item]), unready[right], unready[wrong]);
      if (items.length > FEW_ITEMS) continue;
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
    const items = this.itemsOf[skill];
    for (let i = 0; i < items.length; i++) {
      const wrong = 2 * items[i];
      const right = wrong + 1;
      const guess = offEdges(this.guess.values[items[i]]);
      const slip = offEdges(this.slip.values[items[i]]);
      score[at + i] = expected[right] / guess - expected[wrong] / (1 - guess);
      if (items.length > FEW_ITEMS) continue;
      score[at + items.length + i] =
        (total[wrong] - expected[wrong]) / slip - (total[right] - expected[right]) / (1 - slip);
    }
  }

  close(): void {}

  multiplyStates(answer: number, _cluster: unknown, needs: number, weight: Float64Array): void {
    if (this.missing[answer] > 0) return;
    const { item, correct } = this.chain.problem;
    const ratio = this.ratio[2 * item[answer] + correct[answer]];
    for (let state = 1; state < weight.length; state++) if (state & needs) weight[state] *= ratio;
  }

  count(skill: number, change: 1 | -1): void {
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

  private tabulate(item: number): void {
    const guess = offEdges(this.guess.values[item]);
    const slip = offEdges(this.slip.values[item]);
    this.ratio[2 * item] = (1 - guess) / slip;
    this.ratio[2 * item + 1] = guess / (1 - slip);
  }

  /** A binomial rate under any prior, by slice sampling (Neal 2003) with shrinkage from the prior's ends. */
  private draw({ prior, values }: Variable, item: number, hits: number, misses: number): void {
    if (isFixed(prior)) return;
    const { random } = this.chain;
    const now = values[item];
    const level =
      logPrior(prior, now) +
      this.gap.log(item) +
      logBinomial(now, hits, misses) +
      Math.log(random());
    let { low, high } = prior;
    for (;;) {
      const next = (values[item] = low + (high - low) * random());
      const logDensity =
        logPrior(prior, next) + this.gap.log(item) + logBinomial(next, hits, misses);
      if (next === now || logDensity > level) return;
      if (next < now) low = next;
      else high = next;
    }
  }
}
