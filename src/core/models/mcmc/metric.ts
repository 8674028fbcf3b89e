import { scratch } from '../../math/scratch.ts';
import { opportunitiesOf } from './layout.ts';
import { tuningOf, type Chain } from './state.ts';

/** A flat prior has a curvature of 1/3 on the free scale. No direction is taken as much flatter. */
const LEAST_CURVATURE = 0.05;
/** Raising the diagonal by this factor keeps a matrix from few gradients well away from singular. */
const RIDGE = 1.01;
/** Before any tuning, each value is taken to have this curvature for each of its skill's answers. */
const CURVATURE_EACH = 0.05;
/** The weight of a gradient in the recent mean. Far from a mode that mean is large, and is no curvature. */
const RECENT = 0.3;

/**
 * The mass matrix of each skill's Hamiltonian moves. Burn-in finds the covariance of the gradient,
 * which estimates the curvature *given* the other skills and within a mode, as a covariance of the
 * draws would not. Momenta are standard normal, by the Cholesky factor L.
 */
export class Metric {
  private readonly chain: Chain;
  private readonly sizes: readonly number[];
  private readonly cells: number;
  /** For each skill, a lower triangle by rows. */
  private readonly curvature: Float64Array;
  private readonly factor: Float64Array;
  private readonly recent: Float64Array;
  private readonly work: Float64Array;

  constructor(chain: Chain, sizes: readonly number[], widest: number) {
    this.chain = chain;
    this.sizes = sizes;
    this.cells = (widest * (widest + 1)) / 2;
    this.curvature = tuningOf(chain, 'curvature', sizes.length * this.cells, 0);
    this.recent = tuningOf(chain, 'gradient', sizes.length * widest, 0);
    this.factor = new Float64Array(this.curvature.length);
    this.work = scratch(widest);
    sizes.forEach((size, skill) => {
      for (let i = 0, row = skill * this.cells; i < size && chain.state.sweeps === 0; row += ++i) {
        this.curvature[row + i] = 1 + CURVATURE_EACH * opportunitiesOf(chain.layout, skill);
      }
      this.factorise(skill);
    });
  }

  /** Takes in a gradient, during burn-in. */
  learn(skill: number, gradient: Float64Array): void {
    const { curvature, recent, work } = this;
    const { adaptation, state } = this.chain;
    if (adaptation === 0) return;
    for (let i = 0, row = skill * this.cells; i < this.sizes[skill]; row += ++i) {
      const at = skill * work.length + i;
      recent[at] += (state.sweeps === 0 ? 1 : RECENT) * (gradient[i] - recent[at]);
      work[i] = (gradient[i] - recent[at]) / (1 - RECENT);
      for (let j = 0; j <= i; j++) {
        curvature[row + j] += adaptation * (work[i] * work[j] - curvature[row + j]);
      }
    }
    this.factorise(skill);
  }

  /** Adds `step` × L⁻¹ `gradient` to `momentum`. */
  kick(skill: number, momentum: Float64Array, gradient: Float64Array, step: number): void {
    const { factor, work } = this;
    for (let i = 0, row = skill * this.cells; i < this.sizes[skill]; row += ++i) {
      let rest = gradient[i];
      for (let j = 0; j < i; j++) rest -= factor[row + j] * work[j];
      work[i] = rest / factor[row + i];
      momentum[i] += step * work[i];
    }
  }

  /** Adds `step` × L⁻ᵀ `momentum` to `point`. */
  drift(skill: number, point: Float64Array, momentum: Float64Array, step: number): void {
    const { factor, work } = this;
    const size = this.sizes[skill];
    for (let i = 0; i < size; i++) work[i] = momentum[i];
    for (let i = size - 1, row = skill * this.cells + ((i * size) >> 1); i >= 0; row -= i--) {
      const velocity = work[i] / factor[row + i];
      point[i] += step * velocity;
      for (let j = 0; j < i; j++) work[j] -= factor[row + j] * velocity;
    }
  }

  private factorise(skill: number): void {
    const { curvature, factor } = this;
    const top = skill * this.cells;
    for (let i = 0, row = top; i < this.sizes[skill]; row += ++i) {
      for (let j = 0, above = top; j <= i; above += ++j) {
        let rest = i === j ? RIDGE * curvature[row + j] + LEAST_CURVATURE : curvature[row + j];
        for (let m = 0; m < j; m++) rest -= factor[row + m] * factor[above + m];
        factor[row + j] = i === j ? Math.sqrt(rest) : rest / factor[above + j];
      }
    }
  }
}
