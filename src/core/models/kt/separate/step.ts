/** One step on several skills, under the predict and update rules of Xu & Mostow 2014, Table 2. */
import type { QMatrix } from '../../../data/qmatrix.ts';

export type PredictRule = 'product' | 'minimum';
export type UpdateRule = 'each' | 'bayes' | 'weakest' | 'blame-weakest';

export interface Rules {
  readonly predict: PredictRule;
  readonly update: UpdateRule;
  readonly weakest: 'least-likely' | 'least-known';
}

/** Whether the forecast or the update depends on which skill is the weakest. */
export function picksWeakest({ predict, update }: Rules): boolean {
  return predict === 'minimum' || update === 'weakest' || update === 'blame-weakest';
}

/** What the beliefs say about a step. The arrays are indexed by place among the step's skills. */
export interface Reading {
  /** The chance of applying each skill correctly. */
  readonly chances: Float64Array;
  /** The product of the other skills' chances. */
  readonly others: Float64Array;
  /** The place of the weakest skill, or of the first where several tie. */
  weakest: number;
}

export function createReading(q: QMatrix): Reading {
  const most = q.skillsOf.reduce((size, skills) => Math.max(size, skills.length), 0);
  return { chances: new Float64Array(most), others: new Float64Array(most), weakest: 0 };
}

/** Fills in `others` from a reading's first `count` chances. */
export function multiplyOthers({ chances, others }: Reading, count: number): void {
  for (let s = 0, before = 1; s < count; before *= chances[s++]) others[s] = before;
  for (let s = count - 1, after = 1; s >= 0; after *= chances[s--]) others[s] *= after;
}

export function predictStep(rule: PredictRule, { chances, others, weakest }: Reading): number {
  return rule === 'product' ? chances[weakest] * others[weakest] : chances[weakest];
}

/** The answer that a skill is updated with, or undefined where it is left alone. */
export function answerFor(
  rule: UpdateRule,
  isWeakest: boolean,
  correct: number,
): number | undefined {
  if (isWeakest) return correct;
  if (rule === 'weakest') return undefined;
  return rule === 'blame-weakest' ? 1 : correct;
}

/**
 * The chance, as the rule sees it, that the rest of a step went well. After a failure Bayes' rule
 * allows for the other skills (Koedinger et al. 2011), and full responsibility ignores them.
 */
export function restSucceeds(rule: UpdateRule, others: number, correct: number): number {
  return rule === 'bayes' && !correct ? others : 1;
}
