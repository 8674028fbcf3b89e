import { scratch } from '../../../math/scratch.ts';
import { LEAST_PRODUCT, logStayOf } from '../../../math/underflow.ts';
import type { Chain } from './state.ts';

/**
 * Xu & Mostow 2014, Equation 4, across a gap of t clock ticks: an unknown skill stays so with chance
 * (1 − learn)ᵗ. The arrays are indexed as the layout's `ticks` is.
 */
export class Transitions {
  readonly stayed: Float64Array;
  readonly learned: Float64Array;
  /** (1 − learn) × d ln `learned` / d learn, which is t × stayed / learned. */
  readonly learnedScore: Float64Array;
  private readonly chain: Chain;

  constructor(chain: Chain) {
    const { layout } = chain;
    this.chain = chain;
    this.stayed = scratch(layout.ticks.length);
    this.learned = scratch(layout.ticks.length);
    this.learnedScore = scratch(layout.ticks.length);
  }

  /** At the skill's present rate. One of 0 or 1 is kept just off it. */
  fill(skill: number): void {
    const { ticks, firstGap } = this.chain.layout;
    const logStay = logStayOf(Math.max(this.chain.variables.learn.values[skill], LEAST_PRODUCT));
    for (let gap = firstGap[skill]; gap < firstGap[skill + 1]; gap++) {
      const t = ticks[gap];
      const stayed = (this.stayed[gap] = Math.exp(t * logStay));
      const learned = (this.learned[gap] = stayed < 0.999 ? 1 - stayed : -Math.expm1(t * logStay));
      this.learnedScore[gap] = t === 0 ? 0 : (t * stayed) / learned;
    }
  }
}
