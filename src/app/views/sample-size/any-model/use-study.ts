/** The study that the settings describe, for any model, and its analytic errors. */
import { useMemo } from 'react';
import type { Population } from '../../../../core/analysis/coetzee/design.ts';
import { keyInWords } from '../../../../core/models/base/compound-keys.ts';
import type { FullGoal } from '../../../../core/analysis/planning/goal.ts';
import {
  eachItemOnce,
  studyOf,
  type Study,
  type StudyDesign,
} from '../../../../core/analysis/planning/design.ts';
import { designOfFit } from '../../../../core/analysis/planning/fitted.ts';
import type { ModelGoal } from '../../../../core/analysis/planning/plan.ts';
import {
  analyticErrors,
  sampleSize,
  sketchSize,
  type Precision,
} from '../../../../core/analysis/planning/precision.ts';
import { identityQ } from '../../../../core/data/qmatrix.ts';
import { KT_NAMES } from '../../../../core/hmm/values.ts';
import { toParameters, type ParameterSpec } from '../../../../core/inference/parameters.ts';
import { isInputError } from '../../../../core/text/errors.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob, type CostlyJob } from '../../../cost/consent.ts';
import { CORES, fitSeconds } from '../../../cost/estimate.ts';
import { simulatedClassOf } from '../../../simulation/request.ts';
import { useSetting, useSettings, type Values } from '../../../state/settings.ts';
import { useJob } from '../../../state/use-job.ts';
import { usePopulation } from '../../../studies/fields.ts';
import { FITTED, ONE_SKILL, settings } from '../settings.ts';
import { skillPlace, useFitted, type Fitted } from './fitted.ts';

export interface Chosen {
  readonly design: StudyDesign;
  readonly study: Study;
}

const { model, switches, q, truth, answers, once, skill } = settings;
const DESIGN = { model, switches, q, truth, answers, once, skill };
const { parameter, target, value, margin, confidence, mle, seed } = settings;
const TARGET = { model, parameter, target, value };
const GOAL = { margin, confidence, mle, seed };

/** Undefined where the model is to come from Your data, and none has been fitted. */
function designOf(
  chosen: Values<typeof DESIGN>,
  { truth: values, steps }: Population,
  { data, fit }: Fitted,
): StudyDesign | undefined {
  if (chosen.model === ONE_SKILL) {
    const of = 'the skill';
    const parameters = toParameters(KT_NAMES.map((name) => ({ name, of, estimate: values[name] })));
    return { model: 'kt', q: identityQ([of]), steps, parameters };
  }
  if (chosen.model === FITTED) {
    if (!data || !fit) return undefined;
    const saved = { ...fit, parameters: toParameters(fit.estimates) };
    return designOfFit(data, saved, data.q.skills[skillPlace(chosen.skill, data, fit) ?? -1]);
  }
  const { request } = simulatedClassOf({ ...chosen, steps: chosen.answers, students: 2, seed: 1 });
  return chosen.once
    ? { ...request, steps: undefined, schedule: eachItemOnce(request.q) }
    : request;
}

/** The study, or else why there can be none. */
export function useStudy(): Chosen | string | undefined {
  const [chosen, population, fitted] = [useSettings(DESIGN), usePopulation(), useFitted()];
  return useMemo(() => {
    try {
      const design = designOf(chosen, population, fitted);
      return design && { design, study: studyOf(design) };
    } catch (error) {
      if (isInputError(error)) return error.message;
      throw error;
    }
  }, [chosen, population, fitted]);
}

/** The parameters that have a value on this Q-matrix. */
export function specsOf({ specs, values }: Study): ParameterSpec[] {
  return specs.filter((spec) => values.some(({ name }) => name === spec.name));
}

export function specOf({ specs }: Study, name: string): ParameterSpec {
  return specs[specs.findIndex((spec) => spec.name === name)];
}

/** `slip of step3`, or the name alone where there is no `of` to tell apart. */
export function nameOf(study: Study, { name, of }: { name: string; of?: string }): string {
  const label = specOf(study, name).label.toLowerCase();
  const several = study.values.filter((other) => other.name === name).length > 1;
  return several && of !== undefined ? `${label} of ${keyInWords(of)}` : label;
}

export function useGoal(study: Study): ModelGoal & FullGoal<string> {
  const [chosen, goal] = [useSettings(TARGET), useSettings(GOAL)];
  return useMemo(() => {
    const names = specsOf(study).map(({ name }) => name);
    const wishes = [chosen.model === ONE_SKILL ? '' : chosen.target, chosen.parameter, 'slip', 'b'];
    const name = wishes.find((wish) => names.includes(wish)) ?? names[0];
    const own = study.values.filter((each) => each.name === name);
    const of = chosen.value === '' ? undefined : own[Number(chosen.value)]?.of;
    return { ...goal, parameter: name, of };
  }, [study, chosen, goal]);
}

/** The size of the user's own class. */
export function useStudents({ design }: Study): number {
  const set = useSetting(settings.students);
  return useSetting(model) === FITTED ? design.students.length : set;
}

/** For one value's tracer to take in one answer. */
const TRACER_SECONDS = 1.5e-6;

/** A guess at the wait for the analytic errors, when they are worked out `times` over. */
export function analysisSeconds(study: Study, times = 1): number {
  const answered = sampleSize(study) * study.length;
  return (times * answered * study.values.length * TRACER_SECONDS) / CORES;
}

/** The same, for fits of so many simulated classes. */
export function classesSeconds(
  { design, study }: Chosen,
  students: number,
  classes: number,
): number {
  return fitSeconds({ q: design.q, students, steps: study.length }, [design], classes);
}

export interface Analysed extends Chosen, Precision {
  /** Set for the first result, which follows a slider but is too rough to state anything from. */
  readonly sketch: boolean;
}

/** The analytic errors: a sketch, and then ever closer. `finished` is set once they are final and current. */
export function useAnalysis({ design, study }: Chosen): {
  job: CostlyJob<Analysed>;
  finished?: Analysed;
} {
  const from = useSetting(seed);
  const [sketchWork, fullWork] = useMemo(
    () =>
      [true, false].map((sketch): Work<Analysed> => async (runner, report) => {
        const options = { seed: from, students: sketch ? sketchSize(study) : undefined };
        const analysed = (found: Precision): Analysed => ({ design, study, sketch, ...found });
        const onStage = (fraction: number, soFar: Precision): void =>
          report(fraction, analysed(soFar));
        return analysed(
          await analyticErrors(design, runner, options, sketch ? undefined : onStage),
        );
      }),
    [design, study, from],
  );
  const sketch = useJob(sketchWork);
  const sketched = sketch.status === 'done';
  const full = useCostlyJob(sketched ? fullWork : null, analysisSeconds(study));
  if (!sketched) return { job: sketch };
  if (!full.value || full.stale) return { job: { ...full, value: sketch.value, stale: false } };
  return { job: full, finished: full.status === 'done' ? full.value : undefined };
}
