/** Fast and slow learners under one shared model, or one each: after Doroudi & Brunskill 2019. */
import { fitSkill } from '../../hmm/fit-skill.ts';
import type { KtValues } from '../../hmm/values.ts';
import { criterionOf, type Rule } from '../../models/stopping.ts';
import { allSequences, followSequence } from '../coetzee/family.ts';
import type { Course } from './exact.ts';
import { coursesOf, sequencesOf } from './students.ts';

export const PACES = ['slow', 'fast'] as const;
export type Pace = (typeof PACES)[number];

export interface FairnessRequest {
  readonly groups: Record<Pace, KtValues>;
  readonly slowShare: number;
  readonly rule: Rule;
  /** The individualised tutor's, whatever the shared rule is. */
  readonly threshold: number;
  readonly most: number;
}

export interface Fairness {
  /** The one model that fits the two groups together. */
  readonly tutor: KtValues;
  readonly shared: Record<Pace, Course>;
  /** Under a threshold with each group's own true values. */
  readonly individual: Record<Pace, Course>;
}

/** The shared model is fitted to every sequence of 8 answers, as often as a vast class would give it. */
const PATTERNS = allSequences(8);
const SEQUENCES = sequencesOf(PATTERNS.map((answers) => ({ answers, known: [] })));
const VAST = 1e6;

export function whoPays({ groups, slowShare, rule, threshold, most }: FairnessRequest): Fairness {
  const weight = Float64Array.from(PATTERNS, (answers) => {
    const [slow, fast] = PACES.map((pace) => followSequence(groups[pace], answers).probability);
    return VAST * (slowShare * slow + (1 - slowShare) * fast);
  });
  const tutor = fitSkill({ ...SEQUENCES, weight }, { intervals: false }).values;
  const under = (given: Rule, values?: KtValues): Record<Pace, Course> => {
    const [slow, fast] = PACES.map((pace) =>
      coursesOf(groups[pace], most, 0)(criterionOf(given, values ?? groups[pace])),
    );
    return { slow, fast };
  };
  return {
    tutor,
    shared: under(rule, tutor),
    individual: under({ kind: 'threshold', level: threshold }),
  };
}
