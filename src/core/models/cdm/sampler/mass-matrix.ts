import { cholesky } from '../../../math/cholesky.ts';
import { scratch } from '../../../math/scratch.ts';
import { opportunitiesOf } from './layout.ts';
import { tuningOf, type Chain } from './state.ts';

/** A flat prior has a curvature of 1/3 on the free scale. No direction is taken as much flatter. */
const LEAST_CURVATURE = 0.05;
/** Raising the diagonal by this factor keeps a matrix from few gradients well away from singular. */
const RIDGE = 1.01;
/** Before any tuning, each value is taken to have this curvature for each of its skill's answers. */
const CURVATURE_EACH = 0.05;
/** The weight of a gradient in the recent mean, which is subtracted: far from a mode it would pass for curvature. */
const RECENT = 0.3;

/**
 * The mass matrix M of one skill's HMC. Burn-in sets it to the covariance of the log posterior's
 * gradient, which equals the expected curvature, −E ∇² ln p. That is the curvature *given* the other
 * skills and within a mode, which a covariance of the draws would not find. With M = L Lᵀ, momenta
 * are kept as L⁻¹ times the usual ones, so that they are standard normal.
 */
export class MassMatrix {
  private readonly chain: Chain;
  private readonly size: number;
  private readonly covariance: Float64Array;
  private readonly recent: Float64Array;
  private readonly work: Float64Array;
  /** L, row by row. */
  private readonly factor: Float64Array;

  constructor(chain: Chain, skill: number, size: number) {
    this.chain = chain;
    this.size = size;
    this.covariance = tuningOf(chain, `gradient covariance ${skill}`, size * size, 0);
    this.recent = tuningOf(chain, `gradient mean ${skill}`, size, 0);
    this.work = scratch(size);
    this.factor = new Float64Array(size * size);
    for (let i = 0; i < size && chain.state.sweeps === 0; i++) {
      this.covariance[i * size + i] = 1 + CURVATURE_EACH * opportunitiesOf(chain.layout, skill);
    }
    this.factorise();
  }

  /** During burn-in, adds a gradient to the running covariance. */
  adapt(gradient: Float64Array): void {
    const { covariance, recent, work, size } = this;
    const { adaptation, state } = this.chain;
    if (adaptation === 0) return;
    for (let i = 0; i < size; i++) {
      recent[i] += (state.sweeps === 0 ? 1 : RECENT) * (gradient[i] - recent[i]);
      work[i] = (gradient[i] - recent[i]) / (1 - RECENT);
    }
    for (let i = 0, at = 0; i < size; i++) {
      for (let j = 0; j < size; j++, at++) {
        covariance[at] += adaptation * (work[i] * work[j] - covariance[at]);
      }
    }
    this.factorise();
  }

  /** Adds `step` × L⁻¹ `gradient` to `momentum`, by forward substitution. */
  kick(momentum: Float64Array, gradient: Float64Array, step: number): void {
    const { factor, work, size } = this;
    for (let i = 0; i < size; i++) {
      let rest = gradient[i];
      for (let j = 0; j < i; j++) rest -= factor[i * size + j] * work[j];
      work[i] = rest / factor[i * size + i];
      momentum[i] += step * work[i];
    }
  }

  /** Adds `step` × L⁻ᵀ `momentum` to `point`, by back substitution. */
  drift(point: Float64Array, momentum: Float64Array, step: number): void {
    const { factor, work, size } = this;
    for (let i = size - 1; i >= 0; i--) {
      let rest = momentum[i];
      for (let j = i + 1; j < size; j++) rest -= factor[j * size + i] * work[j];
      work[i] = rest / factor[i * size + i];
      point[i] += step * work[i];
    }
  }

  private factorise(): void {
    const { size } = this;
    const mass = this.covariance.slice();
    for (let at = 0; at < mass.length; at += size + 1)
      mass[at] = RIDGE * mass[at] + LEAST_CURVATURE;
    this.factor.set(cholesky(mass, size) ?? this.factor);
  }
}
