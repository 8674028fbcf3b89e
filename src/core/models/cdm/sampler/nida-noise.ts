import { clamp } from '../../../math/clamp.ts';
import { LogProduct, offEdges } from '../../../math/underflow.ts';
import { MOST_SATELLITES } from './clusters.ts';
import { opportunitiesOf } from './layout.ts';
import { NidaRidge } from './nida-ridge.ts';
import type { Noise } from './noise.ts';
import type { Variable } from './problem.ts';
import type { Chain } from './state.ts';

const LEAST_FAILURE = 1e-15;

/**
 * NIDA: an answer is right when each of its skills succeeds, with chance 1 − slip if known and guess if
 * not. As a function of one skill's chance x, an answer's likelihood is proportional to x − root.
 * The root is 0 for a right answer, and for a wrong one it is 1 over the other skills' chance.
 */
export class NidaNoise implements Noise {
  /** Skill k's right answers are of kind firstKind[k]. Its wrong ones follow, with a kind each. */
  readonly kind: Int32Array;
  readonly ratio: Float64Array;
  readonly expected: Float64Array;
  private readonly chain: Chain;
  private readonly guess: Variable;
  private readonly slip: Variable;
  /** For each answer, the chance that it had of being right. Only wrong answers' are kept true. */
  private readonly chance: Float64Array;
  private readonly firstKind: Int32Array;
  /** By kind: the root, and a wrong answer's place in the dataset. */
  private readonly root: Float64Array;
  private readonly wrong: Int32Array;
  /** By removed skill: its factor in `chance`, which is 1 − slip as it was at the time. */
  private readonly counted: Float64Array;
  private readonly ridge: NidaRidge;
  /** By joint state: the product of `drop` over its unknown skills. */
  private readonly drops = new Float64Array(2 << MOST_SATELLITES).fill(1);

  constructor(chain: Chain) {
    const { problem, layout, variables } = chain;
    const { first, firstSequence, answer } = layout;
    this.chain = chain;
    this.guess = variables.guess;
    this.slip = variables.slip;
    this.chance = new Float64Array(problem.item.length).fill(1);
    this.kind = new Int32Array(answer.length);
    this.firstKind = new Int32Array(problem.skills + 1);
    const wrong: number[] = [];
    for (let skill = 0, o = 0; skill < problem.skills; skill++) {
      const right = wrong.push(-1) - 1;
      for (; o < first[firstSequence[skill + 1]]; o++) {
        this.kind[o] = problem.correct[answer[o]] ? right : wrong.push(answer[o]) - 1;
      }
      this.firstKind[skill + 1] = wrong.length;
    }
    this.wrong = Int32Array.from(wrong);
    this.root = new Float64Array(wrong.length);
    this.ratio = new Float64Array(wrong.length);
    this.expected = new Float64Array(wrong.length);
    this.counted = new Float64Array(problem.skills).fill(1);
    this.ridge = new NidaRidge(chain, (skill, factor) => this.scale(skill, factor));
  }

  ownersOf(skill: number): readonly number[] {
    return [skill];
  }

  add(skill: number): void {
    const { chance, wrong, firstKind } = this;
    const change = this.notSlip(skill) / this.counted[skill];
    for (let w = firstKind[skill] + 1; w < firstKind[skill + 1]; w++) chance[wrong[w]] *= change;
    this.scaleUnknown(skill, this.drop(skill));
  }

  remove(skill: number): void {
    const { chance, wrong, firstKind, root } = this;
    this.scaleUnknown(skill, 1 / this.drop(skill));
    const own = (this.counted[skill] = this.notSlip(skill));
    for (let w = firstKind[skill] + 1; w < firstKind[skill + 1]; w++) {
      root[w] = clamp(own / chance[wrong[w]], 1, 1 / LEAST_FAILURE);
    }
  }

  logLikelihoodIfKnown(skill: number): number {
    const { firstKind, root, ratio, expected } = this;
    const guess = offEdges(this.guess.values[skill]);
    const notSlip = this.notSlip(skill);
    const likelihood = new LogProduct();
    ratio[firstKind[skill]] = guess / notSlip;
    for (let w = firstKind[skill] + 1, end = firstKind[skill + 1]; w < end; w++) {
      ratio[w] = (root[w] - guess) / (root[w] - notSlip);
      likelihood.times(root[w] - notSlip);
    }
    expected.fill(0, firstKind[skill], firstKind[skill + 1]);
    return this.rightAnswers(skill) * Math.log(notSlip) + likelihood.log();
  }

  /** An answer adds 1 / (x − root) to the derivative by x: by guess if unknown, and 1 − slip if known. */
  differentiate(skill: number, score: Float64Array, at: number): void {
    const { firstKind, root, expected } = this;
    const guess = offEdges(this.guess.values[skill]);
    const notSlip = this.notSlip(skill);
    const right = firstKind[skill];
    let ofGuess = expected[right] / guess;
    let ofNotSlip = (this.rightAnswers(skill) - expected[right]) / notSlip;
    for (let w = right + 1, end = firstKind[skill + 1]; w < end; w++) {
      ofGuess += expected[w] / (guess - root[w]);
      ofNotSlip += (1 - expected[w]) / (notSlip - root[w]);
    }
    score[at] = ofGuess;
    score[at + 1] = -ofNotSlip;
  }

  multiplyStates(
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

  update(): void {
    this.ridge.update();
  }

  /** Scales the chances of the answers before each of the skill's mastery times. */
  private scaleUnknown(skill: number, factor: number): void {
    const { chance } = this;
    const { firstSequence, first, answer } = this.chain.layout;
    const { masteredAt } = this.chain.state;
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      for (let o = first[p]; o < masteredAt[p]; o++) chance[answer[o]] *= factor;
    }
  }

  /** Scales the wrong answers' chances, and returns the change in the log-likelihood. */
  private scale(skill: number, factor: number): number {
    const { chance, wrong, firstKind } = this;
    const ratio = new LogProduct();
    for (let w = firstKind[skill] + 1, end = firstKind[skill + 1]; w < end; w++) {
      const i = wrong[w];
      ratio.times(failure(chance[i] * factor) / failure(chance[i]));
      chance[i] *= factor;
    }
    return this.rightAnswers(skill) * Math.log(factor) + ratio.log();
  }

  private rightAnswers(skill: number): number {
    const wrong = this.firstKind[skill + 1] - this.firstKind[skill] - 1;
    return opportunitiesOf(this.chain.layout, skill) - wrong;
  }

  private notSlip(skill: number): number {
    return 1 - offEdges(this.slip.values[skill]);
  }

  /** The factor by which not knowing the skill lowers the chance of a right answer. */
  private drop(skill: number): number {
    return offEdges(this.guess.values[skill]) / this.notSlip(skill);
  }
}

/** 1 − chance. Between the two halves of a ridge move a chance can pass 1, and the floor then cancels. */
function failure(chance: number): number {
  return chance < 1 - LEAST_FAILURE ? 1 - chance : LEAST_FAILURE;
}
