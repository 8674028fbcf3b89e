/** Some students, a tutor who may be wrong about them, and a rule. */
import { SEED_RULE } from '../../math/random.ts';
import { checkNumber, InputError } from '../../text/errors.ts';
import { fitSkill, type SkillFit } from '../../hmm/fit-skill.ts';
import type { KtValues } from '../../hmm/values.ts';
import { byKind, criterionOf, readRule, type Rule, type RuleKind } from '../../models/stopping.ts';
import { checkKtValues, type Course, type RuleOutcome } from './exact.ts';
import {
  coursesOf,
  playStudents,
  sequencesOf,
  SIMULATED_STUDENTS,
  simulatedCourse,
  underRule,
  type Students,
  type TutoredStudent,
} from './students.ts';

/** An earlier class, to which the tutor's values are fitted. */
export interface Training {
  readonly students: number;
  readonly steps: number;
  readonly mle?: boolean;
}

export interface Scenario {
  readonly students: Students;
  /** By default KT's students get their true values, and others those fitted to a large class. */
  readonly tutor?: KtValues | Training;
  readonly rule: Rule;
  readonly most: number;
  readonly seed: number;
}

export const LARGE_CLASS: Training = { students: 2000, steps: 10 };
export const SIMULATED_PROBLEMS_RULE = { min: 1, max: 500, whole: true } as const;

function tutorValues({ students, tutor, seed }: Omit<Scenario, 'rule' | 'most'>): KtValues {
  const chosen = tutor ?? ('model' in students ? LARGE_CLASS : students);
  if ('prior' in chosen) return chosen;
  const earlier = playStudents(students, chosen.students, chosen.steps, SEED_RULE.max - seed);
  return fitSkill(sequencesOf(earlier), { mle: chosen.mle, intervals: false }).values;
}

export interface SimulatedRuleRequest extends Pick<Scenario, 'students' | 'most'> {
  readonly tutor?: KtValues;
  readonly rule: Rule | string;
  readonly seed?: number;
}

/** A rule's outcome for SIMULATED_STUDENTS students of any model, and the values that its tutor had. */
export function simulateRule(request: SimulatedRuleRequest): RuleOutcome & { tutor: KtValues } {
  if (typeof request?.students !== 'object' || !request.students) {
    throw new InputError('Give the students: a model, or prior, learn, guess and slip.');
  }
  const { students, most, seed = 1 } = request;
  const rule = readRule(request.rule);
  checkNumber('The most problems', most, SIMULATED_PROBLEMS_RULE);
  checkNumber('The seed', seed, SEED_RULE);
  if (request.tutor) checkKtValues("The tutor's ", request.tutor);
  if ('model' in students) {
    checkNumber('The number of skills', students.skills ?? 1, { min: 1, max: 8, whole: true });
    checkNumber('competent', students.competent ?? 1, { min: 0, max: 1 });
  } else checkKtValues('', students);
  const tutor = tutorValues({ ...request, seed });
  const played = playStudents(students, SIMULATED_STUDENTS, most, seed);
  const {
    practising: _,
    right: __,
    ...outcome
  } = simulatedCourse(played, criterionOf(rule, tutor));
  return { ...outcome, tutor };
}

export interface Watched {
  readonly tutor: KtValues;
  /** The first to finish come first. */
  readonly members: readonly TutoredStudent[];
  /** For all such students, and not just these. */
  readonly outcome: RuleOutcome;
}

export function watchClass(request: Scenario & { readonly size: number }): Watched {
  const { students, size, rule, most, seed } = request;
  const tutor = tutorValues(request);
  const criterion = criterionOf(rule, tutor);
  const unlearned = ({ known }: TutoredStudent): number => known.filter((is) => !is).length;
  const members = playStudents(students, size, most, seed)
    .map((student) => underRule(criterion, student))
    .toSorted((x, y) => x.answers.length - y.answers.length || unlearned(x) - unlearned(y));
  return { tutor, members, outcome: coursesOf(students, most, seed)(criterion) };
}

export interface RulePoint extends RuleOutcome {
  readonly level: number;
}

/** One kind of rule: its outcomes from lax to strict, and that at its chosen level. */
export interface RuleCurve {
  readonly points: readonly RulePoint[];
  readonly chosen: RulePoint;
}

export interface TradeOff {
  readonly tutor: KtValues;
  readonly curves: Record<RuleKind, RuleCurve>;
  /** Where the request gives a tutor: the threshold's curve with the default one. */
  readonly ideal?: RuleCurve;
}

const LEVELS: Record<RuleKind, readonly number[]> = {
  threshold: [0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999],
  streak: [1, 2, 3, 4, 5, 6, 8],
  average: [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
  fixed: [1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 50, 100],
};
/** Enough scores to place a point on a plot, and few enough to follow a slider. */
const PLOTTED_SCORES = 48;

export function tradeOff(
  request: Omit<Scenario, 'rule'> & { readonly rules: Record<RuleKind, Rule> },
): TradeOff {
  const { students, rules, most, seed } = request;
  const tutor = tutorValues(request);
  const courseOf = coursesOf(students, most, seed);
  const curveOf = (rule: Rule, values: KtValues): RuleCurve => {
    const at = (level: number, scores?: number): RulePoint => ({
      ...courseOf(criterionOf({ ...rule, level }, values), scores),
      level,
    });
    const chosen = at(rule.level);
    const others = LEVELS[rule.kind].filter((level) => level !== rule.level && level <= most);
    const points = [chosen, ...others.map((level) => at(level, PLOTTED_SCORES))];
    return { chosen, points: points.toSorted((x, y) => x.level - y.level) };
  };
  return {
    tutor,
    curves: byKind((kind) => curveOf(rules[kind], tutor)),
    ideal: request.tutor && curveOf(rules.threshold, tutorValues({ students, seed })),
  };
}

export interface Attrition {
  readonly tutor: KtValues;
  /** The same students when nobody leaves, and when the rule lets them. */
  readonly stay: Course;
  readonly leave: Course;
}

export function attrition(request: Scenario): Attrition {
  const { students, rule, most, seed } = request;
  const tutor = tutorValues(request);
  const courseOf = coursesOf(students, most, seed);
  const stay = courseOf(criterionOf({ kind: 'fixed', level: most }));
  return { tutor, stay, leave: courseOf(criterionOf(rule, tutor)) };
}

export type AttritionFits = Record<'stay' | 'leave', SkillFit & { readonly answers: number }>;

/** Later answers say next to nothing about learning, and would only slow the fits. */
const MOST_FITTED = 30;

/** KT fitted to one class's log, when nobody leaves and when the rule lets them. */
export function fitAttrition(
  request: Scenario & { readonly size: number; readonly mle: boolean },
): AttritionFits {
  const { students, size, rule, most, seed, mle } = request;
  const criterion = criterionOf(rule, tutorValues(request));
  const played = playStudents(students, size, Math.min(most, MOST_FITTED), seed);
  const forgets = !('model' in students) && Boolean(students.forget);
  const [stay, leave] = [played, played.map((student) => underRule(criterion, student))]
    .map(sequencesOf)
    .map((log) => ({ ...fitSkill(log, { mle, forgets }), answers: log.correct.length }));
  return { stay, leave };
}
