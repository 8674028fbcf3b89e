import type { Dataset, Design } from '../data/dataset.ts';
import { checkNumber } from '../text/errors.ts';
import { resolveModel, type ModelChoice } from './catalogue.ts';
import { checkDataset } from './input-checks.ts';
import { matchParameters } from './matching.ts';
import type { Tracer } from './base/model.ts';
import type { Parameters, ParameterSpec } from '../inference/parameters.ts';
import { forecast, logLikelihoodOf, trackedSkills } from './base/tracing.ts';

export interface PredictRequest extends ModelChoice {
  readonly data: Dataset;
  readonly parameters: Parameters;
}

/** 800 MB of `finalMastery`. */
const MAX_MASTERY_CELLS = 1e8;

export interface Prediction {
  /** For each answer, the chance that it is right, from the earlier answers only. */
  readonly correct: Float64Array;
  /** For each answer, the chance that its skills were known just before. Not every model has it. */
  readonly known?: Float64Array;
  /** The names of the tracked skills. */
  readonly skills: readonly string[];
  /** Mastery after each student's last answer, indexed by student × skills + skill. */
  readonly finalMastery: Float64Array;
  readonly logLikelihood: number;
  readonly notices: readonly string[];
}

/** With `mastery: false`, `finalMastery` is left empty, and any number of students and skills fits. */
export function predict(request: PredictRequest & { readonly mastery?: boolean }): Prediction {
  const { data, mastery = true } = request;
  const { model, switches } = resolveModel(request);
  checkDataset(data);
  const parameters = matchParameters(model.parameters(switches), data, request.parameters);
  const tracerFor = model.tracer(data, parameters, switches);
  const skills = trackedSkills(model, data.q);
  const known = new Float64Array(data.correct.length);
  const cells = mastery ? data.students.length * skills.length : 0;
  checkNumber('Students × skills', cells, { min: 0, max: MAX_MASTERY_CELLS });
  const finalMastery = new Float64Array(cells);

  const recordingTracer = (student: number): Tracer => {
    const tracer = tracerFor(student);
    let response = data.start[student];
    return {
      predict: (item) => tracer.predict(item),
      update(item, correct) {
        known[response++] = tracer.ready?.(item) ?? 0;
        tracer.update(item, correct);
        if (!mastery || response < data.start[student + 1]) return;
        for (let k = 0; k < skills.length; k++) {
          finalMastery[student * skills.length + k] = tracer.mastery?.(k) ?? 0;
        }
      },
    };
  };
  const correct = forecast(data, recordingTracer);
  return {
    correct,
    known: model.tracks === 'nothing' ? undefined : known,
    skills,
    finalMastery,
    logLikelihood: logLikelihoodOf(data, correct),
    notices: [
      ...unseenNotices(model.parameters(switches), data, parameters),
      ...(model.notices?.(data, switches) ?? []),
    ],
  };
}

/** Counts the skills, items and students that get a pooled estimate for want of their own. */
export function unseenNotices(
  specs: readonly ParameterSpec[],
  design: Design,
  parameters: Parameters,
): string[] {
  const notices = specs
    // A table of skill patterns is read by skill name, so its keys need not match.
    .filter((spec) => spec.per !== 'skill pattern')
    .filter((spec) => !spec.drawn || parameters.has(spec.name))
    .flatMap((spec) => {
      const keys = spec.keys(design);
      const unseen = keys.filter((key) => !parameters.get(spec.name)?.has(key)).length;
      if (unseen === 0) return [];
      const noun = keys.length === 1 ? spec.per : `${spec.per}s`;
      return `${unseen} of ${keys.length} ${noun} had no fitted values and got the pooled estimate.`;
    });
  return [...new Set(notices)];
}
