import type { QMatrix } from '../../data/qmatrix.ts';
import { CERTAIN, logistic, logit, softplus } from '../../math/logistic.ts';
import { offEdges } from '../../math/underflow.ts';
import type { Belief } from './belief.ts';
import { chanceRight, type Emission } from './emission.ts';

export interface FactoredSetup {
  readonly q: QMatrix;
  readonly emission: Emission;
  readonly nodes: number;
  /** Each skill's first chance of being known, at each node. */
  firstChances(skill: number): Float64Array;
  /** Given for the paper's rule: the place of the hardest among each item's skills. */
  readonly hardest?: readonly number[];
}

/**
 * Xu & Mostow 2014, Equations 8 and 9, from the answer's chance with all skills known, and with the
 * hardest known and unknown. They can pass 1, so the result is clamped. Where the other skills are
 * certain, they are Bayes' rule.
 */
function updateHardest(
  mastery: number,
  ifReady: number,
  ifKnown: number,
  ifUnknown: number,
): number {
  return logit(offEdges((mastery * ifReady) / (mastery * ifKnown + (1 - mastery) * ifUnknown)));
}

/** One skill's log-odds at each node. Learning and the chances are worked out only when asked for. */
class SkillBelief {
  private readonly logOdds: Float64Array;
  private readonly cached: Float64Array;
  private stale = true;
  /** The log chance of having stayed unknown since `logOdds` was last brought up to date. */
  private logStay = 0;

  constructor(first: Float64Array) {
    this.logOdds = first.map((p) => logit(offEdges(p)));
    this.cached = first.slice();
  }

  learn(logStay: number): void {
    this.logStay += logStay;
    this.stale = true;
  }

  chances(): Float64Array {
    const { logOdds, cached, logStay } = this;
    if (!this.stale) return cached;
    const logLearn = Math.log(-Math.expm1(logStay));
    for (let g = 0; g < logOdds.length; g++) {
      if (logStay < 0) {
        const gap = logOdds[g] - logLearn;
        logOdds[g] = (gap > CERTAIN ? logOdds[g] : logLearn + softplus(gap)) - logStay;
      }
      cached[g] = logOdds[g] > CERTAIN ? 1 : logistic(logOdds[g]);
    }
    this.logStay = 0;
    this.stale = false;
    return cached;
  }

  /** The log-odds as of the last call of `chances`, for the caller to change. */
  edit(): Float64Array {
    this.stale = true;
    return this.logOdds;
  }
}

/**
 * A filter that keeps one log-odds for each skill and node, and forgets the correlations that
 * answers create. A step costs O(nodes × the item's skills), on either clock.
 */
export function factoredBelief({ q, emission, nodes, hardest, ...setup }: FactoredSetup): Belief {
  const beliefs: SkillBelief[] = [];
  const beliefOf = (skill: number): SkillBelief =>
    (beliefs[skill] ??= new SkillBelief(setup.firstChances(skill)));
  const chancesOf = (skill: number): Float64Array => beliefOf(skill).chances();
  const ofAnswer = (right: number, correct: number): number =>
    offEdges(correct ? right : 1 - right);
  /** `before[i]` is the product of the factors before place i. */
  const [factors, before]: number[][] = [[], [1]];
  const multiply = (item: number, chances: readonly Float64Array[], node: number): number => {
    for (let i = 0; i < chances.length; i++) {
      factors[i] = emission.factor(item, i, chances[i][node]);
      before[i + 1] = before[i] * factors[i];
    }
    return before[chances.length];
  };

  return {
    predict(item, out) {
      const chances = q.skillsOf[item].map(chancesOf);
      for (let g = 0; g < nodes; g++)
        out[g] = offEdges(emission.link(item, multiply(item, chances, g)));
    },
    known(skills, out) {
      out.fill(1);
      for (const chances of skills.map(chancesOf)) {
        for (let g = 0; g < nodes; g++) out[g] *= chances[g];
      }
    },
    observe(item, correct) {
      const skills = q.skillsOf[item];
      const chances = skills.map(chancesOf);
      const odds = skills.map((skill) => beliefOf(skill).edit());
      const allKnown = skills.map(() => 1);
      const ifReady = ofAnswer(chanceRight(emission, item, allKnown), correct);
      const chanceIf = (place: number, state: number, others: number): number =>
        ofAnswer(emission.link(item, others * emission.factor(item, place, state)), correct);
      for (let g = 0; g < nodes; g++) {
        multiply(item, chances, g);
        for (let i = odds.length - 1, after = 1; i >= 0; after *= factors[i--]) {
          if (hardest && hardest[item] !== i) continue;
          const ifKnown = chanceIf(i, 1, before[i] * after);
          const ifUnknown = chanceIf(i, 0, before[i] * after);
          odds[i][g] =
            hardest && ifReady !== ifKnown
              ? updateHardest(chances[i][g], ifReady, ifKnown, ifUnknown)
              : odds[i][g] + Math.log(ifKnown / ifUnknown);
        }
      }
    },
    learn: (skill, logStay) => beliefOf(skill).learn(logStay),
  };
}
