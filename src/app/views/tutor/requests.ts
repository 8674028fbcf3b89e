/** What the view's settings ask of core/analysis/tutor. */
import type { FairnessRequest } from '../../../core/analysis/tutor/fairness.ts';
import type { Scenario } from '../../../core/analysis/tutor/scenario.ts';
import {
  problemQ,
  SIMULATED_STUDENTS,
  type Students,
} from '../../../core/analysis/tutor/students.ts';
import { byName, perName, type KtValues } from '../../../core/hmm/values.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import { byKind, type Rule, type RuleKind } from '../../../core/models/stopping.ts';
import { simulatedClassOf, type SimulatedClass } from '../../simulation/request.ts';
import { ASSUMED, type TutorValues } from './settings.ts';

export const rulesOf = (values: TutorValues): Record<RuleKind, Rule> =>
  byKind((kind) => ({ kind, level: values[kind], weight: values.weight }));

export const ruleOf = (values: TutorValues): Rule => rulesOf(values)[values.rule];

export const assumedOf = (values: TutorValues): KtValues => byName((name) => values[ASSUMED[name]]);

/** Plain KT has the view's own sliders, and every other model those of a simulated class. */
export const isPlain = ({ model }: Pick<TutorValues, 'model'>): boolean => model === 'kt';

/** Only a threshold has a model, and the trade-off always shows one. */
export const usesTutor = ({ rule, tab }: Pick<TutorValues, 'rule' | 'tab'>): boolean =>
  rule === 'threshold' || tab === 'trade-off';

export function modelClassOf(values: TutorValues): SimulatedClass {
  const skills = findModel(values.model).dimensions.skills === 'single' ? 1 : values.skills;
  return simulatedClassOf({ ...values, q: problemQ(skills), students: SIMULATED_STUDENTS });
}

function studentsOf(values: TutorValues): Students {
  if (isPlain(values)) return perName((name) => values[name]);
  const { model, switches, parameters, q } = modelClassOf(values).request;
  return { model, switches, parameters, skills: q.skills.length, competent: values.competent };
}

export function scenarioOf(values: TutorValues): Scenario {
  const { trained, steps, mle, most, seed } = values;
  const tutors = {
    true: undefined,
    hand: assumedOf(values),
    fitted: { students: trained, steps, mle },
  };
  return {
    students: studentsOf(values),
    tutor: tutors[values.tutor],
    rule: ruleOf(values),
    most,
    seed,
  };
}

export function fairnessOf(values: TutorValues): FairnessRequest {
  const { slowLearn, fastLearn, slowShare, threshold, most } = values;
  const common = byName((name) => values[name]);
  const groups = { slow: { ...common, learn: slowLearn }, fast: { ...common, learn: fastLearn } };
  return { groups, slowShare, rule: ruleOf(values), threshold, most };
}
