/** What a teacher can act on, at one threshold. It is quick enough to follow a slider. */
import { naturalOrder } from '../../text/wording.ts';
import type { Assessment } from './assess.ts';
import {
  doubtOf,
  isStuck,
  LEAST_RIGHT,
  tellsApart,
  verdictOf,
  type Doubt,
  type Verdict,
} from './verdicts.ts';

/** Why nobody can be called mastered on a skill. */
export type Limit = Doubt | 'too few answers';

export interface SkillFindings {
  /** Its index among the assessment's skills. */
  readonly index: number;
  readonly name: string;
  readonly right: number;
  readonly answers: number;
  /** The mean chance of mastery among those who tried it. Null where the answers do not tell students apart. */
  readonly known: number | null;
  /** The students who tried it, by verdict. */
  readonly students: Readonly<Record<Verdict, readonly number[]>>;
  readonly tried: number;
  readonly stuck: readonly number[];
  readonly limit?: Limit;
}

export interface Findings {
  readonly threshold: number;
  /** Weakest first, except that skills which few students have met come last. */
  readonly skills: readonly SkillFindings[];
  /** For each student, how many of the skills that they tried got each verdict. */
  readonly byStudent: readonly Readonly<Record<Verdict, number>>[];
  readonly totals: Readonly<Record<Verdict, number>>;
  /** Students who have mastered all that was set them, and those with only doubts in the way. */
  readonly ready: readonly number[];
  readonly unsure: readonly number[];
}

/** A skill is not the class's concern until this share of its students have met it. */
const FEW = 0.2;
/** A usual guess and slip, which turn a share of right answers into a share who know. */
const USUAL_NOISE = 0.2;

const perVerdict = <T>(make: () => T): Record<Verdict, T> => ({
  mastered: make(),
  'not yet': make(),
  'cannot tell': make(),
});

export function findingsOf(assessment: Assessment, threshold: number): Findings {
  const width = assessment.skills.length;
  const everyone = Array.from({ length: assessment.answers.length / width }, (_, n) => n);
  const byStudent = everyone.map(() => perVerdict(() => 0));
  const totals = perVerdict(() => 0);

  const skills = assessment.skills.map((skill, index): SkillFindings => {
    const students = perVerdict((): number[] => []);
    const stuck: number[] = [];
    let [right, answers, chances, tried] = [0, 0, 0, 0];
    for (const n of everyone) {
      const cell = n * width + index;
      if (assessment.answers[cell] === 0) continue;
      const verdict = verdictOf(assessment, cell, threshold);
      students[verdict].push(n);
      byStudent[n][verdict]++;
      totals[verdict]++;
      if (verdict !== 'mastered' && isStuck(assessment, cell)) stuck.push(n);
      right += assessment.right[cell];
      answers += assessment.answers[cell];
      chances += assessment.probability[cell];
      tried++;
    }
    const { name, perfect } = skill;
    const reachable = perfect.answers >= LEAST_RIGHT && perfect.probability >= threshold;
    const doubt = perfect.answers >= LEAST_RIGHT ? doubtOf(skill) : undefined;
    const limit =
      doubt ?? (reachable || students.mastered.length > 0 ? undefined : 'too few answers');
    const known = tellsApart(skill) ? chances / Math.max(1, tried) : null;
    return { index, name, right, answers, known, students, tried, stuck, limit };
  });

  const most = skills.reduce((count, { tried }) => Math.max(count, tried), 0);
  const isRare = ({ tried }: SkillFindings): number => Number(tried < FEW * most);
  const strength = ({ known, index }: SkillFindings): number =>
    known ?? (assessment.skills[index].level - USUAL_NOISE) / (1 - 2 * USUAL_NOISE);
  const stuck = new Set(skills.flatMap((skill) => skill.stuck));
  const withoutGaps = everyone.filter((n) => byStudent[n]['not yet'] === 0 && !stuck.has(n));
  // A test is set for everyone, so a topic that a student missed is in doubt.
  const set = assessment.as === 'test' ? skills.filter(({ tried }) => tried > 0).length : 1;
  const isReady = (n: number): boolean =>
    byStudent[n].mastered >= set && byStudent[n]['cannot tell'] === 0;
  return {
    threshold,
    skills: naturalOrder(skills.map(({ name }) => name))
      .map((k) => skills[k])
      .toSorted((x, y) => isRare(x) - isRare(y) || strength(x) - strength(y)),
    byStudent,
    totals,
    ready: withoutGaps.filter(isReady),
    unsure: withoutGaps.filter((n) => !isReady(n)),
  };
}
