/** What a fit says about a class, skill by skill, for any model in the catalogue. */
import { mean } from 'simple-statistics';
import { resolveModel } from '../../models/catalogue.ts';
import { splitClassKey } from '../../models/compound-keys.ts';
import type { KtValues } from '../../hmm/values.ts';
import { SHARED, toParameters, type ParameterSpec } from '../../inference/parameters.ts';
import { predict, type Prediction } from '../../models/predict.ts';
import type { Dataset } from '../../data/dataset.ts';
import type { SavedEstimate, SavedParameters } from '../../models/saved.ts';
import { learningCurves, type CurvePoint } from './learning-curves.ts';
import { countPractice, practisedBy } from './practice.ts';

export interface ClassRequest extends SavedParameters {
  readonly data: Dataset;
}

/** How well one parameter is known. */
export interface Precision {
  readonly name: string;
  /** Of its 95% interval. */
  readonly halfWidth: number;
  /** The width of the parameter's usual range, which is 1 for a probability. */
  readonly span: number;
  readonly undetermined: boolean;
}

export interface SkillSummary {
  readonly name: string;
  readonly students: number;
  readonly answers: number;
  readonly curve: readonly CurvePoint[];
  /** The skill's values as plain KT would have them, averaged where the model has several. */
  readonly kt?: KtValues;
  /** The mean number of opportunities until the skill is first known. Absent where that is unknown. */
  readonly practiceToMastery?: number;
  /** Of the skill's parameters, the one that is known least well. */
  readonly weakest?: Precision;
}

export interface ClassSummary {
  readonly prediction: Prediction;
  /** The model's tracked skills, or Q's where it tracks none. */
  readonly skills: readonly SkillSummary[];
}

/** For each skill, the estimates that bear on it: its own, its items' and the whole model's. */
export function estimatesBySkill(
  { data, estimates }: ClassRequest,
  specs: readonly ParameterSpec[],
  skills: readonly string[],
): SavedEstimate[][] {
  const skillsOf = practisedBy(data, skills);
  const ofItem = new Map(data.q.items.map((item, j) => [item, skillsOf[j]]));
  const ofSkill = new Map(skills.map((skill, k) => [skill, [k]]));
  const perOf = new Map(specs.map(({ name, per }) => [name, per]));
  const bySkill = skills.map((): SavedEstimate[] => []);
  for (const estimate of estimates) {
    const [per, { of }] = [perOf.get(estimate.name), estimate];
    if (per === 'student') continue;
    const owners =
      per === 'model' && of === SHARED
        ? skills.keys()
        : per === 'item'
          ? ofItem.get(of)
          : (ofSkill.get(of) ?? ofSkill.get(splitClassKey(of)?.skill ?? of));
    for (const k of owners ?? []) bySkill[k].push(estimate);
  }
  return bySkill;
}

function leastPrecise(
  estimates: readonly SavedEstimate[],
  specs: readonly ParameterSpec[],
): Precision | undefined {
  const spanOf = new Map(specs.map(({ name, range }) => [name, range[1] - range[0]]));
  return estimates
    .flatMap(({ name, low, high, undetermined = false }) =>
      low === undefined || high === undefined
        ? []
        : { name, halfWidth: (high - low) / 2, span: spanOf.get(name) ?? 1, undetermined },
    )
    .toSorted(
      (x, y) =>
        Number(y.undetermined) - Number(x.undetermined) ||
        y.halfWidth / y.span - x.halfWidth / x.span,
    )[0];
}

/** The wait for learning is geometric, so its mean is (1 − prior) / learn. */
function practiceOf(
  estimates: readonly SavedEstimate[],
  prior?: number,
): Pick<SkillSummary, 'kt' | 'practiceToMastery'> {
  const [learns, guesses, slips] = ['learn', 'guess', 'slip'].map((name) =>
    estimates.filter((e) => e.name === name),
  );
  if (prior === undefined || learns.length === 0) return {};
  const meanOf = (own: readonly SavedEstimate[]): number =>
    mean(own.map(({ estimate }) => estimate));
  const learn = meanOf(learns);
  const known = learn > 0 && !learns.every(({ undetermined }) => undetermined);
  return {
    kt:
      guesses.length > 0 && slips.length > 0
        ? { prior, learn, guess: meanOf(guesses), slip: meanOf(slips) }
        : undefined,
    practiceToMastery: known ? (1 - prior) / learn : undefined,
  };
}

/** The class's starting mastery is averaged over at most this many students. */
const PRIOR_SAMPLE = 200;

export function summariseClass(request: ClassRequest): ClassSummary {
  const { data } = request;
  const { model, switches } = resolveModel(request);
  const specs = model.parameters(switches);
  const parameters = toParameters(request.estimates);
  const prediction = predict({ ...request, parameters });
  const names = prediction.skills.length > 0 ? prediction.skills : data.q.skills;
  const practice = countPractice(data, names);
  const curves = learningCurves(data, names, prediction.correct);
  const estimates = estimatesBySkill(request, specs, names);
  const tracerFor = model.tracer(data, parameters, switches);
  const stride = Math.ceil(data.students.length / PRIOR_SAMPLE);
  const beginners = data.students.flatMap((_, n) => (n % stride === 0 ? [tracerFor(n)] : []));

  const skills = names.map((name, k): SkillSummary => {
    const prior =
      model.tracks === 'nothing' ? undefined : mean(beginners.map((t) => t.mastery?.(k) ?? 0));
    return {
      name,
      students: curves[k][0]?.students ?? 0,
      answers: data.students.reduce((sum, _, n) => sum + practice[n * names.length + k], 0),
      curve: curves[k],
      ...practiceOf(estimates[k], prior),
      weakest: leastPrecise(estimates[k], specs),
    };
  });
  return { prediction, skills };
}
