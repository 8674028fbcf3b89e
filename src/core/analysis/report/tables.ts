/** A report as rows of names and numbers, for JSON, files and print. */
import { naturalOrder } from '../../text/wording.ts';
import type { Assessment } from './assess.ts';
import type { Findings, Limit, SkillFindings } from './findings.ts';
import type { ItemSummary } from '../../data/item-analysis.ts';
import { verdictOf, type Verdict } from './verdicts.ts';

export interface MasteryRow {
  readonly student: string;
  readonly skill: string;
  readonly right: number;
  readonly answers: number;
  readonly probability: number;
  readonly verdict: Verdict;
}

export interface SkillRow {
  readonly skill: string;
  readonly right: number;
  readonly answers: number;
  readonly known: SkillFindings['known'];
  readonly mastered: number;
  readonly notYet: number;
  readonly cannotTell: number;
  /** Why nobody can be called mastered, where that is so. */
  readonly limit: Limit | null;
}

export interface Group {
  readonly need: 'reteach' | 'stuck' | 'check' | 'move on';
  readonly skill: string | null;
  readonly students: readonly string[];
}

export interface ReportTables {
  /** In a test, every student and skill. In practice, those that have an answer. */
  readonly mastery: readonly MasteryRow[];
  readonly items: readonly ItemSummary[];
  /** Weakest first. */
  readonly skills: readonly SkillRow[];
  readonly groups: readonly Group[];
}

function groupsOf({ skills, unsure, ready }: Findings, names: readonly string[]): Group[] {
  const group = (need: Group['need'], skill: string | null, who: readonly number[]): Group[] => {
    const own = who.map((n) => names[n]);
    return own.length > 0 ? [{ need, skill, students: naturalOrder(own).map((i) => own[i]) }] : [];
  };
  return [
    ...skills.flatMap(({ name, students }) => group('reteach', name, students['not yet'])),
    ...skills.flatMap(({ name, stuck }) => group('stuck', name, stuck)),
    ...group('check', null, unsure),
    ...group('move on', null, ready),
  ];
}

export function tablesOf(
  assessment: Assessment,
  findings: Findings,
  names: readonly string[],
): ReportTables {
  const { as, skills, right, answers, probability } = assessment;
  const mastery = names.flatMap((student, n) =>
    skills.flatMap(({ name }, k): MasteryRow[] => {
      const cell = n * skills.length + k;
      if (as === 'practice' && answers[cell] === 0) return [];
      const verdict = verdictOf(assessment, cell, findings.threshold);
      const score = { right: right[cell], answers: answers[cell] };
      return [{ student, skill: name, ...score, probability: probability[cell], verdict }];
    }),
  );
  return {
    mastery,
    items: assessment.items,
    skills: findings.skills.map(({ name, students, limit = null, ...skill }) => ({
      skill: name,
      right: skill.right,
      answers: skill.answers,
      known: skill.known,
      mastered: students.mastered.length,
      notYet: students['not yet'].length,
      cannotTell: students['cannot tell'].length,
      limit,
    })),
    groups: groupsOf(findings, names),
  };
}
