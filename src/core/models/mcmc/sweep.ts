import { randomNormal } from 'd3-random';
import { randomIndex, type Random } from '../../math/random.ts';
import { BlameSwap } from './blame-swap.ts';
import { DinaNoise } from './dina-noise.ts';
import { independentSkills } from './initial.ts';
import { Lattice } from './lattice.ts';
import { layOut } from './layout.ts';
import { MasteryTimes } from './mastery-times.ts';
import { NidaNoise } from './nida-noise.ts';
import type { Noise } from './noise.ts';
import type { Problem } from './problem.ts';
import { Proficiency } from './proficiency.ts';
import { Reading } from './reading.ts';
import { SkillSampler } from './skill-sampler.ts';
import { startChain } from './start.ts';
import type { Chain, ChainState } from './state.ts';

/**
 * One chain's sampler, continuing from `from` or starting afresh. Its moves adapt for the first
 * `burnIn` sweeps and are then frozen. A sweep is linear in the number of opportunities.
 *
 * A skill that is linked to others has its mastery times drawn as soon as it is updated, since the
 * next skill needs them. Those of a skill that stands alone stay summed out until θ has moved.
 */
export class Sampler {
  readonly state: ChainState;
  private readonly burnIn: number;
  private readonly chain: Chain;
  private readonly noise: Noise;
  private readonly reading: Reading;
  private readonly times: MasteryTimes;
  private readonly skills: SkillSampler;
  private readonly swap: BlameSwap;
  private readonly proficiency?: Proficiency;
  private readonly lattice?: Lattice;

  constructor(problem: Problem, burnIn: number, random: Random, from?: ChainState) {
    const layout = layOut(problem);
    const state = from ?? startChain(problem, layout, random);
    const normal = randomNormal.source(random)();
    const chain: Chain = { problem, layout, state, random, normal, adaptation: 0 };
    this.state = state;
    this.burnIn = burnIn;
    this.chain = chain;
    this.noise = problem.noise === 'dina' ? new DinaNoise(chain) : new NidaNoise(chain);
    this.reading = new Reading(chain);
    this.times = new MasteryTimes(chain, this.noise, this.reading);
    this.proficiency = problem.trait ? new Proficiency(chain) : undefined;
    this.lattice = this.proficiency && new Lattice(chain, this.proficiency);
    const initial = this.lattice ?? independentSkills(chain);
    this.skills = new SkillSampler(chain, this.times, this.noise, initial);
    this.swap = new BlameSwap(chain, this.noise, initial);
  }

  sweep(): void {
    const { chain, state, times, proficiency } = this;
    const { linked } = chain.layout;
    chain.adaptation = state.sweeps < this.burnIn ? 3 / (state.sweeps + 20) : 0;
    this.reading.plan(this.burnIn);
    this.swap.update(times.odds);
    for (let skill = 0; skill < linked.length; skill++) if (!linked[skill]) times.open(skill);
    this.lattice?.spread();
    this.updateSkills(this.lattice?.nodes === 1 ? undefined : this.lattice);
    proficiency?.update(times.against, times.odds);
    for (let skill = 0; skill < linked.length; skill++) if (!linked[skill]) times.draw(skill);
    proficiency?.rescale();
    this.noise.update();
    state.sweeps++;
  }

  /** Each skill in turn, with θ summed out over `lattice` if there is one. */
  private updateSkills(lattice?: Lattice): void {
    const { times, chain } = this;
    const { linked } = chain.layout;
    for (let skill = 0; lattice && skill < linked.length; skill++) {
      if (linked[skill]) times.hold(skill);
      else times.sum(skill);
      lattice.include(skill, times.against);
    }
    const turn = randomIndex(chain.random, linked.length);
    for (let i = 0; i < linked.length; i++) {
      const skill = (i + turn) % linked.length;
      if (linked[skill]) times.open(skill);
      lattice?.exclude(skill);
      if (!this.reading.short) this.skills.jump(skill);
      this.skills.update(skill);
      if (linked[skill]) times.draw(skill);
      if (linked[skill] && this.proficiency) times.hold(skill);
      lattice?.include(skill, times.against);
    }
    lattice?.draw();
  }
}
