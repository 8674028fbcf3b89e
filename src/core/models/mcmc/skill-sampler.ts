import { scratch } from '../../math/scratch.ts';
import { Blocks } from './blocks.ts';
import type { Initial } from './initial.ts';
import type { MasteryTimes } from './mastery-times.ts';
import { Metric } from './metric.ts';
import type { Noise } from './noise.ts';
import { accepts, tuneStep, tuningOf, type Chain } from './state.ts';

/** A path's length in sds, and the most leapfrog steps that it may take during and after burn-in. */
const PATH_LENGTH = 2;
const MOST_LEAPS = { tuning: 2, sampling: 6 };
const JUMP_LENGTH = 3;
const ACCEPTANCE = 0.8;
/** The sd of the log of each path's step. */
const JITTER = 0.25;
/** Some paths take short steps, which get out of places far more curved than burn-in found. */
const CAREFUL = { share: 0.15, factor: 1 / 3 };

/**
 * Hamiltonian Monte Carlo on one skill's block of values, with its mastery times summed out. Holding
 * them would hold learn, guess and the start, which trade off along narrow ridges.
 */
export class SkillSampler {
  private readonly chain: Chain;
  private readonly times: MasteryTimes;
  private readonly noise: Noise;
  private readonly initial: Initial;
  private readonly blocks: Blocks;
  private readonly metric: Metric;
  private readonly steps: Float64Array;
  private readonly point: Float64Array;
  private readonly momentum: Float64Array;
  private readonly gradient: Float64Array;
  /** The log-likelihood's slope for the start's values, for learn, and for the noise's values. */
  private readonly slope: Float64Array;

  constructor(chain: Chain, times: MasteryTimes, noise: Noise, initial: Initial) {
    this.chain = chain;
    this.times = times;
    this.noise = noise;
    this.initial = initial;
    this.blocks = new Blocks(chain, noise);
    const { sizes, widest } = this.blocks;
    this.metric = new Metric(chain, sizes, widest);
    this.steps = tuningOf(chain, 'leap', sizes.length, 0.5);
    this.point = scratch(widest);
    this.momentum = scratch(widest);
    this.gradient = scratch(widest);
    this.slope = scratch(widest);
  }

  /**
   * One long step in learn, which ignores the tuning. It brings a chain in from far away, and
   * reaches modes that burn-in never saw. The skill's mastery times must be open.
   */
  jump(skill: number): void {
    const { chain, blocks, point } = this;
    if (blocks.learnAt < 0) return;
    blocks.select(skill, point);
    const before = this.sum(skill) + blocks.logPrior();
    point[blocks.learnAt] += JUMP_LENGTH * chain.normal();
    blocks.moveTo(point);
    if (!accepts(chain, this.sum(skill) + blocks.logPrior() - before)) blocks.restore();
  }

  /** The skill's mastery times must be open. They are left summed at its new values. */
  update(skill: number): void {
    const { chain, blocks, momentum } = this;
    blocks.select(skill, this.point);
    for (let i = 0; i < blocks.sizes[skill]; i++) momentum[i] = chain.normal();
    const before = this.differentiate(skill) + blocks.logPrior() - this.energy(skill);
    this.metric.learn(skill, this.gradient);
    const logRatio = this.travel(skill) + blocks.logPrior() - this.energy(skill) - before;
    tuneStep(chain, this.steps, skill, logRatio, ACCEPTANCE);
    if (accepts(chain, logRatio)) return;
    blocks.restore();
    this.sum(skill);
  }

  /** The leapfrog path. Returns the log-likelihood at its end. */
  private travel(skill: number): number {
    const { chain, metric, point, momentum, gradient } = this;
    const most = chain.adaptation > 0 ? MOST_LEAPS.tuning : MOST_LEAPS.sampling;
    const leaps = Math.min(most, Math.ceil(PATH_LENGTH / this.steps[skill]));
    const care = chain.random() < CAREFUL.share ? CAREFUL.factor : 1;
    const step = this.steps[skill] * care * Math.exp(JITTER * chain.normal());
    let logLikelihood = 0;
    metric.kick(skill, momentum, gradient, step / 2);
    for (let leap = 1; leap <= leaps && logLikelihood > -Infinity; leap++) {
      metric.drift(skill, point, momentum, step);
      this.blocks.moveTo(point);
      logLikelihood = this.differentiate(skill);
      metric.kick(skill, momentum, gradient, leap < leaps ? step : step / 2);
    }
    return logLikelihood;
  }

  private energy(skill: number): number {
    let sum = 0;
    for (let i = 0; i < this.blocks.sizes[skill]; i++) sum += this.momentum[i] * this.momentum[i];
    return sum / 2;
  }

  /** The log-likelihood at the skill's present values, up to a constant. */
  private sum(skill: number): number {
    const { times } = this;
    return times.sum(skill) + this.initial.sum(skill, times.against, times.odds, this.slope);
  }

  /** The same, and it fills `gradient`. */
  private differentiate(skill: number): number {
    const { slope } = this;
    const logLikelihood = this.sum(skill);
    const learnAt = this.initial.variables.length;
    slope[learnAt] = this.times.differentiate(skill);
    this.noise.differentiate(skill, slope, learnAt + 1);
    this.blocks.differentiate(this.point, slope, this.gradient);
    return logLikelihood;
  }
}
