/**
 * The sampler of HOT-DINA, HOT-NIDA, HO-KT, KT+DINA and KT+NIDA. Start reading here.
 *
 * The model is that of Xu & Mostow 2014:
 *
 *   θ_n ~ N(0, 1)                                                   student n's proficiency
 *   P(n knows skill k at the start) = σ(1.7 a_k (θ_n − b_k))        Equation 3, or a plain prior_k
 *   P(an unknown skill k is learned at a clock tick) = learn_k      Equation 4
 *   P(item j is right) = 1 − slip_j if all its skills are known,    Equation 5, which is DINA.
 *                        and guess_j if not                         For NIDA, see nida-noise.ts
 *
 * A tick follows each of a student's answers on the step clock, and only those on skill k otherwise.
 * Nothing is forgotten, so a student's whole path on a skill is one number: the *mastery time*, their
 * first opportunity with the skill known. The chain's state is the parameters, θ and these times.
 *
 * It is a collapsed Metropolis-within-Gibbs sampler. Each step of a sweep leaves the posterior
 * invariant, and what a step sums out is drawn afresh before any other step conditions on it.
 *
 *   1. Swap the parameters of skills that mostly occur together, to cross between modes (label-swap.ts).
 *   2. For each skill, given the other skills' mastery times: update its parameters by Hamiltonian
 *      Monte Carlo (skill-hmc.ts), with its own mastery times (mastery-times.ts) and θ
 *      (proficiency-grid.ts) summed out. Then draw its mastery times, at once if it shares an item
 *      and otherwise after step 3's HMC. After the last skill, draw θ. A one-node grid holds θ still.
 *   3. Update each θ by HMC, and then the location and scale of all θ, a and b (proficiency.ts).
 *   4. Update guess and slip, given all mastery times (dina-noise.ts, nida-noise.ts).
 *
 * run.ts runs several such chains until they meet the stopping rule of plan.ts.
 */
import { randomNormal } from 'd3-random';
import { randomIndex, type Random } from '../../../math/random.ts';
import { DinaNoise } from './dina-noise.ts';
import { independentSkills } from './initial.ts';
import { LabelSwap } from './label-swap.ts';
import { layOut } from './layout.ts';
import { MasteryTimes } from './mastery-times.ts';
import { NidaNoise } from './nida-noise.ts';
import type { Noise } from './noise.ts';
import type { Problem } from './problem.ts';
import { ProficiencyGrid } from './proficiency-grid.ts';
import { Proficiency } from './proficiency.ts';
import { SkillHmc } from './skill-hmc.ts';
import { startChain } from './start.ts';
import type { Chain, ChainState } from './state.ts';

/**
 * One chain, continuing from `from` or starting afresh. Its proposals adapt for the first `burnIn`
 * sweeps and are then frozen. A sweep is linear in the number of opportunities.
 */
export class Sampler {
  readonly state: ChainState;
  private readonly burnIn: number;
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly times: MasteryTimes;
  private readonly skills: readonly SkillHmc[];
  private readonly swap: LabelSwap;
  private readonly proficiency?: Proficiency;
  private readonly grid?: ProficiencyGrid;

  constructor(problem: Problem, burnIn: number, random: Random, from?: ChainState) {
    const layout = layOut(problem);
    const state = from ?? startChain(problem, layout, random);
    const normal = randomNormal.source(random)();
    const chain: Chain = { problem, layout, state, random, normal, adaptation: 0 };
    this.state = state;
    this.burnIn = burnIn;
    this.chain = chain;
    this.noise = problem.noise === 'dina' ? new DinaNoise(chain) : new NidaNoise(chain);
    this.times = new MasteryTimes(chain, this.noise);
    this.proficiency = problem.trait ? new Proficiency(chain) : undefined;
    this.grid = this.proficiency && new ProficiencyGrid(chain, this.proficiency);
    const initial = this.grid ?? independentSkills(chain);
    this.skills = Array.from(
      { length: problem.skills },
      (_, skill) => new SkillHmc(chain, skill, this.times, this.noise, initial),
    );
    this.swap = new LabelSwap(chain, this.noise, initial);
  }

  /**
   * A skill that is linked to others has its mastery times drawn as soon as it is updated, since the
   * next skill conditions on them. Those of a skill that stands alone stay summed out until θ has moved.
   */
  sweep(): void {
    const { chain, state, times, proficiency } = this;
    const { linked } = chain.layout;
    chain.adaptation = state.sweeps < this.burnIn ? 3 / (state.sweeps + 20) : 0;
    this.swap.update(times.odds);
    for (let skill = 0; skill < linked.length; skill++) if (!linked[skill]) times.open(skill);
    this.grid?.place();
    this.updateSkills(this.grid?.nodes === 1 ? undefined : this.grid);
    proficiency?.update(times.bayesFactor, times.odds);
    for (let skill = 0; skill < linked.length; skill++) if (!linked[skill]) times.draw(skill);
    proficiency?.rescale();
    this.noise.update();
    state.sweeps++;
  }

  /** Step 2, from a random skill onwards, with θ summed out over `grid` if there is one. */
  private updateSkills(grid?: ProficiencyGrid): void {
    const { times, chain } = this;
    const { linked } = chain.layout;
    for (let skill = 0; grid && skill < linked.length; skill++) {
      if (linked[skill]) times.condition(skill);
      else times.sum(skill);
      grid.include(skill, times.bayesFactor);
    }
    const turn = randomIndex(chain.random, linked.length);
    for (let i = 0; i < linked.length; i++) {
      const skill = (i + turn) % linked.length;
      if (linked[skill]) times.open(skill);
      grid?.exclude(skill);
      this.skills[skill].update();
      if (linked[skill]) times.draw(skill);
      if (linked[skill] && this.proficiency) times.condition(skill);
      grid?.include(skill, times.bayesFactor);
    }
    grid?.draw();
  }
}
