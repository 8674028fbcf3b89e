import { randomIndex } from '../../../math/random.ts';
import { GapPrior } from './gap-prior.ts';
import { opportunitiesOf } from './layout.ts';
import { isFixed, logPrior } from './priors.ts';
import { variableOf, type Variable } from './problem.ts';
import { accepts, tuneStep, tuningOf, type Chain } from './state.ts';

/** The best share of accepted moves for a random walk in one dimension. */
const ACCEPTANCE = 0.44;

/** Scales the chance of success of a skill's answers, and returns the change in the log-likelihood. */
type Scale = (skill: number, factor: number) => number;

/**
 * Under NIDA, skills that occur together reveal little but the product of their chances of success.
 * This random-walk Metropolis step follows that ridge: it scales a skill's guess and 1 − slip, and a partner's the
 * other way.
 */
export class NidaRidge {
  private readonly chain: Chain;
  private readonly scale: Scale;
  private readonly guess: Variable;
  private readonly slip: Variable;
  private readonly gap: GapPrior;
  private readonly steps: Float64Array;

  constructor(chain: Chain, scale: Scale) {
    const { problem, state } = chain;
    this.chain = chain;
    this.scale = scale;
    this.guess = variableOf(problem, state.vector, 'guess');
    this.slip = variableOf(problem, state.vector, 'slip');
    this.gap = new GapPrior(problem, state.vector);
    this.steps = tuningOf(chain, 'ridge', problem.skills, 0.05);
  }

  update(): void {
    if (isFixed(this.guess.prior) || isFixed(this.slip.prior)) return;
    const { linked } = this.chain.layout;
    for (let skill = 0; skill < linked.length; skill++) {
      const partner = linked[skill] ? this.partnerOf(skill) : skill;
      if (partner !== skill) this.trade(skill, partner);
    }
  }

  /** One of the skills of one of this skill's answers, at random. */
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
    const ratio = ({ prior, values }: Variable, next: number): number =>
      logPrior(prior, next) - logPrior(prior, values[skill]);
    const guess = this.guess.values[skill] * factor;
    const slip = 1 - (1 - this.slip.values[skill]) * factor;
    const ofGap = this.gap.log(skill, guess, slip) - this.gap.log(skill);
    return ratio(this.guess, guess) + ratio(this.slip, slip) + ofGap;
  }

  private settle(skill: number, factor: number, accepted: boolean): void {
    if (!accepted) return void this.scale(skill, 1 / factor);
    this.guess.values[skill] *= factor;
    this.slip.values[skill] = 1 - (1 - this.slip.values[skill]) * factor;
  }
}
