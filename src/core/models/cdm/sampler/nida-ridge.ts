import { logGapPrior } from '../../../inference/policy.ts';
import { randomIndex } from '../../../math/random.ts';
import { opportunitiesOf } from './layout.ts';
import { isFixed, logPrior } from './priors.ts';
import { accepts, tuneStep, tuningOf, type Chain } from './state.ts';

/** The best share of accepted moves for a random walk in one dimension. */
const ACCEPTANCE = 0.44;

/** Scales the chance of success of a skill's answers, and returns the change in the log-likelihood. */
type Scale = (skill: number, factor: number) => number;

/**
 * Under NIDA, skills that occur together reveal little but the product of their chances of success.
 * This random-walk Metropolis step follows that ridge: it multiplies a skill's guess and 1 − slip by
 * a factor, and divides a partner's by it.
 */
export class NidaRidge {
  private readonly chain: Chain;
  private readonly scale: Scale;
  private readonly steps: Float64Array;

  constructor(chain: Chain, scale: Scale) {
    this.chain = chain;
    this.scale = scale;
    this.steps = tuningOf(chain, 'ridge', chain.problem.skills, 0.05);
  }

  update(): void {
    const { guess, slip } = this.chain.variables;
    if (isFixed(guess.prior) || isFixed(slip.prior)) return;
    const { linked } = this.chain.layout;
    for (let skill = 0; skill < linked.length; skill++) {
      const partner = linked[skill] ? this.partnerOf(skill) : skill;
      if (partner !== skill) this.trade(skill, partner);
    }
  }

  /** Another skill of one of this skill's answers, at random. It is the skill itself if that answer has no other. */
  private partnerOf(skill: number): number {
    const { problem, layout, random } = this.chain;
    const from = layout.first[layout.firstSequence[skill]];
    const opportunity = from + randomIndex(random, opportunitiesOf(layout, skill));
    const skills = problem.skillsOf[layout.outcome[opportunity] >> 1];
    const partner = skills[randomIndex(random, skills.length - 1)];
    return partner === skill ? skills[skills.length - 1] : partner;
  }

  /** The two skills' Jacobians cancel. */
  private trade(skill: number, partner: number): void {
    const factor = Math.exp(this.steps[skill] * this.chain.normal());
    let logRatio = this.logPriorRatio(skill, factor) + this.logPriorRatio(partner, 1 / factor);
    if (logRatio > -Infinity) {
      logRatio += this.scale(skill, factor) + this.scale(partner, 1 / factor);
      const accepted = accepts(this.chain, logRatio);
      this.settle(skill, factor, accepted);
      this.settle(partner, 1 / factor, accepted);
    }
    tuneStep(this.chain, this.steps, skill, logRatio, ACCEPTANCE);
  }

  private logPriorRatio(skill: number, factor: number): number {
    const { guess, slip } = this.chain.variables;
    const logDensity = (by: number): number => {
      const [g, s] = [by * guess.values[skill], 1 - by * (1 - slip.values[skill])];
      const ofGap = this.chain.problem.gap ? logGapPrior(g, s) : 0;
      return logPrior(guess.prior, g) + logPrior(slip.prior, s) + ofGap;
    };
    return logDensity(factor) - logDensity(1);
  }

  /** Keeps an accepted move, or scales the answers' chances back. */
  private settle(skill: number, factor: number, accepted: boolean): void {
    if (!accepted) return void this.scale(skill, 1 / factor);
    const { guess, slip } = this.chain.variables;
    guess.values[skill] *= factor;
    slip.values[skill] = 1 - factor * (1 - slip.values[skill]);
  }
}
