/**
 * The sampler of HOT-DINA, HOT-NIDA, HO-KT, KT+DINA and KT+NIDA. Start reading here.
 *
 * The model is that of Xu & Mostow 2014:
 *
 *   θ_n ~ N(0, 1)                                                   student n's proficiency
 *   P(n knows skill k at the start) = σ(1.7 a_k (θ_n − b_k))        Equation 3, or a plain prior_k
 *   P(an unknown skill k is learned at a clock tick) = learn_k      Equation 4
 *   P(item j is right) = 1 − slip_j if all its skills are known,    Equations 2 and 5, which are DINA.
 *                        and guess_j if not                         For NIDA, see nida-noise.ts
 *
 * On the step clock, which is the paper's, a tick follows each of a student's answers. On the practice
 * clock it follows only the answers that need skill k.
 *
 * The paper has a variable α for each student, skill and step. Nothing is forgotten, so a student's α
 * on a skill is a run of 0s and then of 1s, and one number describes it: the *mastery time*, their
 * first opportunity (an answer that needs the skill) with the skill known. No answer depends on α
 * between opportunities. The chain's state is the parameters, θ and these times.
 *
 * Given the mastery times, a skill's parameters can hardly move, so plain Gibbs sampling is slow.
 * This is a collapsed sampler: a step sums out the variables that would hold it back, and they are
 * drawn afresh before any other step conditions on them. `sweep` lists the steps, each of which
 * leaves the posterior invariant. run.ts runs several chains until they meet the rule in plan.ts.
 */
import { randomNormal } from 'd3-random';
import type { Random } from '../../../math/random.ts';
import { DinaNoise } from './dina-noise.ts';
import { independentSkills, type Initial } from './initial.ts';
import { LabelSwap } from './label-swap.ts';
import { layOut } from './layout.ts';
import { MasteryTimes } from './mastery-times.ts';
import { NidaNoise } from './nida-noise.ts';
import type { Noise } from './noise.ts';
import { variablesOf, type Problem } from './problem.ts';
import { Proficiency } from './proficiency.ts';
import { rescale } from './rescale.ts';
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
  private readonly proficiency?: Proficiency;
  private readonly initial: Initial;
  private readonly skills: readonly SkillHmc[];
  private readonly swap: LabelSwap;

  constructor(problem: Problem, burnIn: number, random: Random, from?: ChainState) {
    const layout = layOut(problem);
    const state = from ?? startChain(problem, layout, random);
    const variables = variablesOf(problem, state.vector);
    const normal = randomNormal.source(random)();
    const chain: Chain = { problem, layout, state, variables, random, normal, adaptation: 0 };
    this.state = state;
    this.burnIn = burnIn;
    this.chain = chain;
    this.noise = problem.noise === 'dina' ? new DinaNoise(chain) : new NidaNoise(chain);
    this.times = new MasteryTimes(chain, this.noise);
    this.proficiency = problem.trait ? new Proficiency(chain) : undefined;
    this.initial = this.proficiency ?? independentSkills(chain);
    this.skills = Array.from(
      { length: problem.skills },
      (_, skill) => new SkillHmc(chain, skill, this.times, this.noise, this.initial),
    );
    this.swap = new LabelSwap(chain, this.noise, this.initial);
  }

  sweep(): void {
    const { chain, state, noise, times, proficiency } = this;
    const { skills, trait } = chain.problem;
    const { linked } = chain.layout;
    chain.adaptation = state.sweeps < this.burnIn ? 3 / (state.sweeps + 20) : 0;

    // 1. Skills that mostly occur together may swap their parameters, to cross between modes.
    this.swap.update(times.odds);

    // 2. Sum out the mastery times of every skill that is not linked: that no answer needs together
    //    with another. Sum θ over five nodes that include its present value, which is exact.
    proficiency?.placeGrid();
    for (let skill = 0; skill < skills; skill++) {
      if (!linked[skill]) noise.remove(skill);
      this.weighGrid(skill);
    }

    // 3. Update each skill's parameters by Hamiltonian Monte Carlo, with θ and its mastery times summed
    //    out. A linked skill's times are then drawn at once, since the next skill conditions on them.
    for (let skill = 0; skill < skills; skill++) {
      if (linked[skill]) noise.remove(skill);
      proficiency?.exclude(skill);
      this.skills[skill].update();
      if (linked[skill]) times.draw(skill);
      if (linked[skill] && trait) times.condition(skill);
      proficiency?.include(skill, times.bayesFactor);
    }

    // 4. Draw what step 2 summed out: each θ, and then those mastery times given θ.
    proficiency?.draw();
    for (let skill = 0; skill < skills; skill++) {
      if (linked[skill]) continue;
      this.initial.fillOdds(skill, times.odds);
      times.draw(skill);
    }

    // 5. Shift and stretch the scale that θ, a and b share.
    if (trait) rescale(chain);

    // 6. Update guess and slip, given all mastery times.
    noise.update();
    state.sweeps++;
  }

  /** Weighs the grid by what a skill says of θ: through its mastery times if it is linked, and else its answers. */
  private weighGrid(skill: number): void {
    const { times, proficiency } = this;
    if (!proficiency) return;
    if (this.chain.layout.linked[skill]) times.condition(skill);
    else times.sum(skill);
    proficiency.include(skill, times.bayesFactor);
  }
}
