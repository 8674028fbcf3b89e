import { oddsAgainst, OGIVE_SCALE } from '../../../math/logistic.ts';
import { isFixed, logPrior } from './priors.ts';
import { variableOf, type Variable } from './problem.ts';
import { accepts, tuneStep, tuningOf, type Chain } from './state.ts';

/** At this rate a leapfrog step is about `STEP_SDS` sds long, and two take θ across its mean. */
const ACCEPTANCE = 0.85;
const STEP_SDS = 1.25;
/** The sd of the log of each sweep's steps. Short ones free a θ from the steep side of its posterior. */
const JITTER = 0.25;

/**
 * The updates of proficiency. Given each sequence's Bayes factor B, students are independent, and
 *
 *   p(θ) ∝ N(θ; 0, 1) Π_skills (1 + odds(θ) B) / (1 + odds(θ)),
 *
 * where odds(θ) = exp(−1.7 a (θ − b)) are those of starting unknown (Xu & Mostow 2014, Equation 3).
 */
export class Proficiency {
  readonly a: Variable;
  readonly b: Variable;
  readonly theta: Float64Array;
  readonly burnInMean: Float64Array;
  private readonly chain: Chain;
  private readonly steps: Float64Array;
  private readonly proposed: Float64Array;
  private readonly proposedOdds: Float64Array;
  /** By student: the log posterior's derivative, the momentum, the energy apart from the likelihood, and the likelihood ratio. */
  private readonly gradient: Float64Array;
  private readonly momentum: Float64Array;
  private readonly energy: Float64Array;
  private readonly ratio: Float64Array;

  constructor(chain: Chain) {
    const { problem, state } = chain;
    this.chain = chain;
    this.a = variableOf(problem, state.vector, 'a');
    this.b = variableOf(problem, state.vector, 'b');
    this.theta = variableOf(problem, state.vector, 'theta').values;
    const students = this.theta.length;
    this.burnInMean = tuningOf(chain, 'theta mean', students, 0);
    this.steps = tuningOf(chain, 'theta step', students, 1);
    this.proposed = new Float64Array(students);
    this.proposedOdds = new Float64Array(state.masteredAt.length);
    this.gradient = new Float64Array(students);
    this.ratio = new Float64Array(students);
    this.momentum = new Float64Array(students);
    this.energy = new Float64Array(students);
  }

  /** The posterior sd of a typical student's θ, as burn-in found it. */
  typicalSd(): number {
    return this.steps.reduce((sum, step) => sum + step) / this.steps.length / STEP_SDS;
  }

  /** Writes the prior odds that each of the skill's sequences starts unknown. */
  fillOdds(skill: number, odds: Float64Array, theta = this.theta): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const a = this.a.values[skill];
    const b = this.b.values[skill];
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      odds[p] = oddsAgainst(theta[studentOf[p]], a, b);
    }
  }

  /** Two leapfrog steps of HMC for each θ. It leaves the odds at the new values in `odds`. */
  update(bayesFactor: Float64Array, odds: Float64Array): void {
    const { chain, theta, proposed, proposedOdds, momentum, energy, ratio, burnInMean } = this;
    const { studentOf } = chain.layout;
    for (let n = 0; n < theta.length; n++) {
      momentum[n] = chain.normal();
      energy[n] = (momentum[n] * momentum[n] + theta[n] * theta[n]) / 2;
    }
    const jitter = Math.exp(JITTER * chain.normal());
    proposed.set(theta);
    this.leap(bayesFactor, odds, jitter / 2, jitter);
    this.leap(bayesFactor, proposedOdds, jitter, jitter);
    this.leap(bayesFactor, proposedOdds, jitter / 2, 0);
    ratio.fill(1);
    for (let p = 0; p < odds.length; p++) {
      ratio[studentOf[p]] *=
        ((1 + proposedOdds[p] * bayesFactor[p]) * (1 + odds[p])) /
        ((1 + odds[p] * bayesFactor[p]) * (1 + proposedOdds[p]));
    }
    for (let n = 0; n < theta.length; n++) {
      const after = (momentum[n] * momentum[n] + proposed[n] * proposed[n]) / 2;
      const logRatio = Math.log(ratio[n]) + energy[n] - after;
      if (accepts(chain, logRatio)) theta[n] = proposed[n];
      tuneStep(chain, this.steps, n, logRatio, ACCEPTANCE);
      burnInMean[n] += chain.adaptation * (theta[n] - burnInMean[n]);
    }
    for (let p = 0; p < odds.length; p++) {
      if (theta[studentOf[p]] === proposed[studentOf[p]]) odds[p] = proposedOdds[p];
    }
  }

  /** Metropolis steps on the location and the scale of θ, which one student at a time would move very slowly. */
  rescale(): void {
    if (isFixed(this.b.prior)) return;
    this.shift();
    if (!isFixed(this.a.prior)) this.scale();
  }

  /** Fills `odds` at the proposed values. Then the momenta take `kick` steps, and the values `drift`. */
  private leap(bayesFactor: Float64Array, odds: Float64Array, kick: number, drift: number): void {
    const { firstSequence, studentOf } = this.chain.layout;
    const { proposed, gradient, momentum, steps } = this;
    for (let n = 0; n < proposed.length; n++) gradient[n] = -proposed[n];
    for (let skill = 0; skill < this.a.values.length; skill++) {
      const slope = OGIVE_SCALE * this.a.values[skill];
      this.fillOdds(skill, odds, proposed);
      for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
        gradient[studentOf[p]] += slope * (1 / (1 + odds[p] * bayesFactor[p]) - 1 / (1 + odds[p]));
      }
    }
    for (let n = 0; n < proposed.length; n++) {
      momentum[n] += kick * steps[n] * gradient[n];
      proposed[n] += drift * steps[n] * momentum[n];
    }
  }

  /** Adding one amount to every θ and b changes no chance, so only the priors judge it. */
  private shift(): void {
    const { theta, b, chain } = this;
    const amount = (2 * chain.normal()) / Math.sqrt(theta.length + b.values.length);
    let logRatio = logPriorRatio(b, 1, amount);
    for (let n = 0; n < theta.length; n++) logRatio -= amount * (theta[n] + amount / 2);
    if (!accepts(chain, logRatio)) return;
    transform(theta, 1, amount);
    transform(b.values, 1, amount);
  }

  /**
   * The same holds for multiplying every θ and b by a factor, and dividing every a by it.
   * The Jacobians of a and b cancel, which leaves one factor for each student.
   */
  private scale(): void {
    const { theta, a, b, chain } = this;
    const logFactor = (1.5 * chain.normal()) / Math.sqrt(theta.length + b.values.length);
    const factor = Math.exp(logFactor);
    let logRatio = logPriorRatio(b, factor, 0) + logPriorRatio(a, 1 / factor, 0);
    for (let n = 0; n < theta.length; n++) {
      logRatio += logFactor - ((factor * factor - 1) * theta[n] * theta[n]) / 2;
    }
    if (!accepts(chain, logRatio)) return;
    transform(theta, factor, 0);
    transform(b.values, factor, 0);
    transform(a.values, 1 / factor, 0);
  }
}

function logPriorRatio({ prior, values }: Variable, factor: number, amount: number): number {
  let sum = 0;
  for (const value of values)
    sum += logPrior(prior, value * factor + amount) - logPrior(prior, value);
  return sum;
}

function transform(values: Float64Array, factor: number, amount: number): void {
  for (let i = 0; i < values.length; i++) values[i] = values[i] * factor + amount;
}
