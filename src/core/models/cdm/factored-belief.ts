import type { QMatrix } from '../../data/qmatrix.ts';
import { CERTAIN, logistic, logit, softplus } from '../../math/logistic.ts';
import { offEdges } from '../../math/underflow.ts';
import type { Belief } from './belief.ts';
import type { Emission } from './base/emission.ts';

export interface FactoredSetup {
  readonly q: QMatrix;
  /** On chances of knowing, as `meanEmission` gives it. */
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
 * answers create. A step costs two emissions for each node and each of the item's skills.
 */
export function factoredBelief({ q, emission, nodes, hardest, ...setup }: FactoredSetup): Belief {
  const beliefs: SkillBelief[] = [];
  const beliefOf = (skill: number): SkillBelief =>
    (beliefs[skill] ??= new SkillBelief(setup.firstChances(skill)));
  const chancesOf = (skill: number): Float64Array => beliefOf(skill).chances();
  const ofAnswer = (right: number, correct: number): number =>
    offEdges(correct ? right : 1 - right);
  const knownAt = (chances: readonly Float64Array[], node: number, known: number[]): number[] => {
    for (let i = 0; i < chances.length; i++) known[i] = chances[i][node];
    return known;
  };

  return {
    predict(item, out) {
      const chances = q.skillsOf[item].map(chancesOf);
      const known = chances.map(() => 0.5);
      for (let g = 0; g < nodes; g++) out[g] = offEdges(emission(item, knownAt(chances, g, known)));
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
      const known = skills.map(() => 1);
      const chanceIf = (place: number, state: number): number => {
        known[place] = state;
        return ofAnswer(emission(item, known), correct);
      };
      const ifReady = chanceIf(0, 1);
      for (let g = 0; g < nodes; g++) {
        knownAt(chances, g, known);
        for (let i = 0; i < odds.length; i++) {
          if (hardest && hardest[item] !== i) continue;
          const ifKnown = chanceIf(i, 1);
          const ifUnknown = chanceIf(i, 0);
          known[i] = chances[i][g];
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
