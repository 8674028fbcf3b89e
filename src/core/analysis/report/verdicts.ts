/** When the answers support a statement about a person. docs/class-report.md gives the reasons. */
import { RECENT, type Assessment, type SkillEvidence } from './assess.ts';
import { lastOf } from './scores.ts';

export type Verdict = 'mastered' | 'not yet' | 'cannot tell';

export const DEFAULT_THRESHOLD = 0.95;
export const THRESHOLD_RULE = { min: 0.5, max: 0.99 } as const;
/** The greatest chance, at the last answer, that a student who is called "not yet" knew the skill. */
export const NOT_YET_BELOW = 0.2;
export const LEAST_RIGHT = 3;
const LEAST_WRONG = 2;
/** Of recent answers. A long test splits any class in two, and the better half may still know little. */
const LEAST_SHARE = { test: 0.66, practice: 0.6 };
/** Below this 1 − slip − guess, a right answer says next to nothing. */
const LEAST_GAP = 0.2;
/** A class that answers alike is taken to know a skill above one share right, and not below the other. */
const LEVEL = { known: 0.8, unknown: 0.35 };

/** Whether a skill's answers tell students who know it from those who do not. */
export function tellsApart({ separated, gap = 1 }: SkillEvidence): boolean {
  return separated && gap >= LEAST_GAP;
}

/** Why a skill's answers can support no call of mastery, where that is so. */
export type Doubt = 'indistinct' | 'too easy' | 'too hard';

export function doubtOf(skill: SkillEvidence): Doubt | undefined {
  if (allows(skill).mastered) return undefined;
  if (skill.level >= LEVEL.known) return 'too easy';
  return skill.level <= LEVEL.unknown ? 'too hard' : 'indistinct';
}

/** Which verdicts a skill's answers can support. */
function allows(skill: SkillEvidence): { mastered: boolean; notYet: boolean } {
  const { gap = 1, level } = skill;
  return {
    mastered: tellsApart(skill) || (gap >= LEAST_GAP && level >= LEVEL.known),
    notYet: tellsApart(skill) || level <= LEVEL.unknown,
  };
}

/** `cell` is student × skills + skill. */
export function verdictOf(assessment: Assessment, cell: number, threshold: number): Verdict {
  const { as, skills } = assessment;
  const [skill, probability] = [skills[cell % skills.length], assessment.probability[cell]];
  const { right, answers } = lastOf(assessment, cell, RECENT[as]);
  if (2 * right > answers) {
    const enough = right >= Math.max(LEAST_RIGHT, LEAST_SHARE[as] * answers);
    const sure = enough && probability >= threshold;
    return sure && allows(skill).mastered ? 'mastered' : 'cannot tell';
  }
  // The model credits everyone with the chance of learning from the last answer, which nothing has shown.
  const most = Math.min(NOT_YET_BELOW + (1 - NOT_YET_BELOW) * skill.learn, THRESHOLD_RULE.min);
  const sure = probability < most && answers - right >= LEAST_WRONG;
  return sure && allows(skill).notYet ? 'not yet' : 'cannot tell';
}

/** Wheel-spinning (Beck & Gong 2013): ten tries without three right in a row. */
export const STUCK_AFTER = 10;

/** Judged on the last ten answers, of which at most half may be right. */
export function isStuck(assessment: Assessment, cell: number): boolean {
  const { right, answers } = lastOf(assessment, cell, STUCK_AFTER);
  const bits = assessment.latest[cell] & (2 ** STUCK_AFTER - 1);
  const streak = bits & (bits >> 1) & (bits >> 2);
  return assessment.as === 'practice' && answers === STUCK_AFTER && 2 * right <= answers && !streak;
}
