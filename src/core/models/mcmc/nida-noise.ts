import { offEdges } from '../latent-class/structure.ts';
import { MOST_SATELLITES } from './clusters.ts';
import { opportunitiesOf } from './layout.ts';
import { NidaRidge } from './nida-ridge.ts';
import type { Noise } from './noise.ts';
import { columnOf, variableOf, type Slot, type Variable } from './problem.ts';
import type { Chain } from './state.ts';

const LEAST_FAILURE = 1e-15;

/**
 * An answer is right when each of its skills succeeds, with chance 1 − slip if known and guess if
 * not. As a function of one skill's chance x, an answer's likelihood is proportional to x − root.
 * The root is 0 for a right answer, and for a wrong one it is 1 over the other skills' chance.
 */
export class NidaNoise implements Noise {
  /** Each skill has a kind for all its right answers, and then one for each wrong answer that is read. */
  readonly ratio: Float64Array;
  readonly expected: Float64Array;
  private readonly chain: Chain;
  private readonly guess: Variable;
  private readonly slip: Variable;
  /** For each answer, the chance that it had of being right. Only wrong answers' are kept true. */
  private readonly chance: Float64Array;
  /** Skill k's wrong answers run from firstWrong[k] to firstWrong[k + 1]. */
  private readonly firstWrong: Int32Array;
  private readonly wrong: Int32Array;
  /** The roots of the wrong answers, and of each kind. A skill's kinds run from its first to its last. */
  private readonly wrongRoot: Float64Array;
  private readonly readRoot: Float64Array;
  private readonly firstKind: Int32Array;
  private readonly lastKind: Int32Array;
  /** By skill: 1 − slip when it was opened. */
  private readonly opened: Float64Array;
  private readonly ridge: NidaRidge;
  /** By joint state: the product of its unknown skills' drops. */
  private readonly drops = new Float64Array(2 << MOST_SATELLITES).fill(1);
  /** The slope, in 1 − slip, of the log-likelihood that `weigh` last returned. */
  private knownSlope = 0;

  constructor(chain: Chain) {
    const { problem, layout, state } = chain;
    const { first, firstTrack, answer } = layout;
    this.chain = chain;
    this.guess = variableOf(problem, state.vector, 'guess');
    this.slip = variableOf(problem, state.vector, 'slip');
    this.chance = new Float64Array(problem.item.length).fill(1);
    this.wrong = answer.filter((i) => problem.correct[i] === 0);
    this.firstWrong = new Int32Array(problem.skills + 1);
    this.wrongRoot = new Float64Array(this.wrong.length);
    this.readRoot = new Float64Array(answer.length + state.onset.length + problem.skills);
    this.ratio = new Float64Array(this.readRoot.length);
    this.expected = new Float64Array(this.readRoot.length);
    this.firstKind = new Int32Array(problem.skills);
    this.lastKind = new Int32Array(problem.skills);
    this.opened = new Float64Array(problem.skills);
    this.ridge = new NidaRidge(chain, (skill, factor) => this.scale(skill, factor));
    for (let skill = 0, o = 0, w = 0; skill < problem.skills; skill++) {
      for (; o < first[firstTrack[skill + 1]]; o++) w += 1 - problem.correct[answer[o]];
      this.firstWrong[skill + 1] = w;
      this.scale(skill, this.notSlip(skill));
    }
  }

  slotsOf(at: number): Slot[] {
    return ['guess', 'slip'].map((name) => ({ column: columnOf(this.chain.problem, name), at }));
  }

  open(skill: number, read: Int32Array, kind: Int32Array, from: number, to: number): void {
    const { chance, wrong, firstWrong, wrongRoot, readRoot } = this;
    const { answer, outcome } = this.chain.layout;
    const own = (this.opened[skill] = this.notSlip(skill));
    for (let w = firstWrong[skill]; w < firstWrong[skill + 1]; w++) {
      wrongRoot[w] = rootOf(own, chance[wrong[w]]);
    }
    const right = (this.firstKind[skill] = from + skill);
    let last = right;
    for (let i = from; i < to; i++) {
      if (outcome[read[i]] & 1) kind[i] = right;
      else readRoot[(kind[i] = ++last)] = rootOf(own, chance[answer[read[i]]]);
    }
    this.lastKind[skill] = last;
  }

  weigh(skill: number): number {
    const { firstWrong, wrongRoot, readRoot, ratio, expected } = this;
    const guess = offEdges(this.guess.values[skill]);
    const notSlip = this.notSlip(skill);
    for (let i = this.firstKind[skill], last = this.lastKind[skill]; i <= last; i++) {
      ratio[i] = (guess - readRoot[i]) / (notSlip - readRoot[i]);
      expected[i] = 0;
    }
    let sum = this.rightAnswers(skill) * Math.log(notSlip);
    let slope = this.rightAnswers(skill) / notSlip;
    let product = 1;
    for (let w = firstWrong[skill], end = firstWrong[skill + 1]; w < end; w++) {
      const gap = wrongRoot[w] - notSlip;
      product *= gap;
      slope -= 1 / gap;
      if (product > 1e200 || product < 1e-200) {
        sum += Math.log(product);
        product = 1;
      }
    }
    this.knownSlope = slope;
    return sum + Math.log(product);
  }

  differentiate(skill: number, slope: Float64Array, at: number): void {
    const { readRoot, expected } = this;
    const guess = offEdges(this.guess.values[skill]);
    const notSlip = this.notSlip(skill);
    let ofGuess = 0;
    let ofSlip = -this.knownSlope;
    for (let i = this.firstKind[skill], last = this.lastKind[skill]; i <= last; i++) {
      ofGuess += expected[i] / (guess - readRoot[i]);
      ofSlip += expected[i] / (notSlip - readRoot[i]);
    }
    slope[at] = ofGuess;
    slope[at + 1] = ofSlip;
  }

  close(skill: number): void {
    const { chance, wrong, firstWrong } = this;
    const factor = this.notSlip(skill) / this.opened[skill];
    for (let w = firstWrong[skill]; w < firstWrong[skill + 1]; w++) chance[wrong[w]] *= factor;
  }

  weighStates(
    answer: number,
    cluster: readonly number[],
    needs: number,
    weight: Float64Array,
  ): void {
    const { drops } = this;
    const right = this.chain.problem.correct[answer] === 1;
    const chance = this.chance[answer];
    const scale = 1 / failure(chance);
    for (let member = 0, bit = 1; member < cluster.length; member++, bit *= 2) {
      const drop = needs & bit ? this.drop(cluster[member]) : 1;
      for (let state = bit; state < 2 * bit; state++) {
        drops[state] = drops[state - bit] * drop;
        weight[state] *= right ? drops[state] : failure(chance * drops[state]) * scale;
      }
    }
  }

  count(skill: number, change: 1 | -1): void {
    const { chance } = this;
    const { firstTrack, first, answer } = this.chain.layout;
    const { onset } = this.chain.state;
    const factor = change > 0 ? this.drop(skill) : 1 / this.drop(skill);
    for (let p = firstTrack[skill]; p < firstTrack[skill + 1]; p++) {
      for (let o = first[p]; o < onset[p]; o++) chance[answer[o]] *= factor;
    }
  }

  update(): void {
    this.ridge.update();
  }

  /** Scales the wrong answers' chances, and returns the change in the log-likelihood. */
  private scale(skill: number, factor: number): number {
    const { chance, wrong, firstWrong } = this;
    let logRatio = this.rightAnswers(skill) * Math.log(factor);
    let product = 1;
    for (let w = firstWrong[skill], end = firstWrong[skill + 1]; w < end; w++) {
      const i = wrong[w];
      product *= failure(chance[i] * factor) / failure(chance[i]);
      chance[i] *= factor;
      if (product > 1e200 || product < 1e-200) {
        logRatio += Math.log(product);
        product = 1;
      }
    }
    return logRatio + Math.log(product);
  }

  private rightAnswers(skill: number): number {
    const answers = opportunitiesOf(this.chain.layout, skill);
    return answers - (this.firstWrong[skill + 1] - this.firstWrong[skill]);
  }

  private notSlip(skill: number): number {
    return 1 - offEdges(this.slip.values[skill]);
  }

  /** What not knowing the skill does to the chance of a right answer. */
  private drop(skill: number): number {
    return offEdges(this.guess.values[skill]) / this.notSlip(skill);
  }
}

function rootOf(own: number, chance: number): number {
  const root = own / chance;
  return root < 1 ? 1 : root < 1e15 ? root : 1e15;
}

/** Midway through a paired move a chance can pass 1. The floor then cancels between the halves. */
function failure(chance: number): number {
  return chance < 1 - LEAST_FAILURE ? 1 - chance : LEAST_FAILURE;
}
