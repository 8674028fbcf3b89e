import { dot } from '../../../math/vectors.ts';
import { scratch } from '../../../math/scratch.ts';
import { Block } from './block.ts';
import type { Initial } from './initial.ts';
import { MassMatrix } from './mass-matrix.ts';
import type { MasteryTimes } from './mastery-times.ts';
import type { Noise } from './noise.ts';
import { fromFree, isFixed, toFree } from './priors.ts';
import { accepts, tuneStep, tuningOf, type Chain } from './state.ts';

/** A path's length in sds, and the most leapfrog steps that it may take during and after burn-in. */
const PATH_LENGTH = 2;
const MOST_LEAPS = { tuning: 2, sampling: 6 };
/** Burn-in tunes the step so that this share of paths is accepted. */
const ACCEPTANCE = 0.8;
/** The sd of the log of each path's step. */
const JITTER = 0.25;
/** The jump's sd on the free scale. It is tried at each of the first sweeps, and then now and then. */
const JUMP = { sd: 3, first: 50, every: 6 };

/**
 * Hamiltonian Monte Carlo (Neal 2011) on one skill's `a` and b (or its prior), its learn, and the guess
 * and slip of its eight most answered items (or under NIDA its own). θ and the skill's mastery times are
 * summed out. Given them, these values could hardly move: they trade off along narrow ridges.
 */
export class SkillHmc {
  private readonly chain: Chain;
  private readonly skill: number;
  private readonly times: MasteryTimes;
  private readonly noise: Noise;
  private readonly initial: Initial;
  private readonly block: Block;
  private readonly mass: MassMatrix;
  /** By skill. */
  private readonly steps: Float64Array;
  private readonly point: Float64Array;
  private readonly momentum: Float64Array;
  private readonly gradient: Float64Array;
  /** The log-likelihood's derivative by each value of the block, on its natural scale. */
  private readonly score: Float64Array;

  constructor(chain: Chain, skill: number, times: MasteryTimes, noise: Noise, initial: Initial) {
    this.chain = chain;
    this.skill = skill;
    this.times = times;
    this.noise = noise;
    this.initial = initial;
    const own = [...initial.variables, chain.variables.learn];
    const owners = noise.ownersOf(skill);
    this.block = new Block(chain, skill, own, owners);
    const { size } = this.block;
    this.mass = new MassMatrix(chain, skill, size);
    this.steps = tuningOf(chain, 'skill step', chain.problem.skills, 0.5);
    this.point = scratch(size);
    this.momentum = scratch(size);
    this.gradient = scratch(size);
    this.score = scratch(own.length + 2 * owners.length);
  }

  /** The skill must be removed from the noise. Its mastery times are left summed at its new values. */
  update(): void {
    const { chain, block, momentum } = this;
    const { sweeps } = chain.state;
    if (sweeps < JUMP.first || sweeps % JUMP.every === 0) this.jump();
    block.read(this.point);
    for (let i = 0; i < block.size; i++) momentum[i] = chain.normal();
    // A path is accepted by the change in −H = log posterior − |momentum|² / 2.
    const before = this.differentiate() + block.logPrior() - dot(momentum, momentum) / 2;
    this.mass.adapt(this.gradient);
    const logRatio = this.leapfrog() + block.logPrior() - dot(momentum, momentum) / 2 - before;
    tuneStep(chain, this.steps, this.skill, logRatio, ACCEPTANCE);
    if (accepts(chain, logRatio)) return;
    block.restore();
    this.logLikelihood();
  }

  /**
   * One long random-walk Metropolis step in learn, which ignores the tuning. It brings a chain in
   * from far away, and reaches modes that burn-in never saw.
   */
  private jump(): void {
    const { chain, block, skill } = this;
    const { prior, values } = chain.variables.learn;
    if (isFixed(prior)) return;
    const now = values[skill];
    const before = this.logLikelihood() + block.logPrior();
    values[skill] = fromFree(prior, toFree(prior, now) + JUMP.sd * chain.normal());
    if (!accepts(chain, this.logLikelihood() + block.logPrior() - before)) values[skill] = now;
  }

  /** Follows one path by the leapfrog rule (a half kick, then drifts and kicks in turn), and returns the log-likelihood at its end. */
  private leapfrog(): number {
    const { chain, mass, point, momentum, gradient } = this;
    const tuned = this.steps[this.skill];
    const most = chain.adaptation > 0 ? MOST_LEAPS.tuning : MOST_LEAPS.sampling;
    const leaps = Math.min(most, Math.ceil(PATH_LENGTH / tuned));
    const step = tuned * Math.exp(JITTER * chain.normal());
    let logLikelihood = 0;
    mass.kick(momentum, gradient, step / 2);
    for (let leap = 1; leap <= leaps && logLikelihood > -Infinity; leap++) {
      mass.drift(point, momentum, step);
      this.block.moveTo(point);
      logLikelihood = this.differentiate();
      mass.kick(momentum, gradient, leap < leaps ? step : step / 2);
    }
    return logLikelihood;
  }

  /** At the skill's present values, up to a constant. */
  private logLikelihood(): number {
    const { times, skill } = this;
    return times.sum(skill) + this.initial.sum(skill, times.bayesFactor, times.odds, this.score);
  }

  /** The same, and it fills `gradient`. */
  private differentiate(): number {
    const { score, skill } = this;
    const logLikelihood = this.logLikelihood();
    const learnAt = this.initial.variables.length;
    score[learnAt] = this.times.differentiate(skill);
    this.noise.differentiate(skill, score, learnAt + 1);
    this.block.differentiate(score, this.gradient);
    return logLikelihood;
  }
}
