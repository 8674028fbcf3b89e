/** What a fit says about a class, skill by skill, for any model in the catalogue. */
import { mean } from 'simple-statistics';
import { resolveModel } from '../../models/catalogue.ts';
import { splitClassKey } from '../../models/base/compound-keys.ts';
import type { KtValues } from '../../hmm/values.ts';
import { SHARED, toParameters, type ParameterSpec } from '../../inference/parameters.ts';
import { predict, type Prediction } from '../../models/predict.ts';
import type { Dataset } from '../../data/dataset.ts';
import type { SavedEstimate, SavedParameters } from '../../models/saved.ts';
import type { Kind } from '../../data/read/kind.ts';
import { groupsOf, learningCurves, type Curves } from './learning-curves.ts';
import { practisedBy, runsOf } from './practice.ts';
import { itemResiduals, skillFit, type ItemResidual, type SkillFit } from './residuals.ts';
import { flagsOf, type Flag } from './skill-flags.ts';
import { sortByNames } from './test-order.ts';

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

export interface SkillSummary extends Curves, SkillFit {
  readonly name: string;
  readonly students: number;
  readonly flags: readonly Flag[];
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
  /** Of all the skills together. */
  readonly overall: Curves;
  readonly groups: readonly string[];
  readonly residuals: readonly ItemResidual[];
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

export function summariseClass(request: ClassRequest & { readonly as?: Kind }): ClassSummary {
  const { data } = request;
  const { model, switches } = resolveModel(request);
  const specs = model.parameters(switches);
  const parameters = toParameters(request.estimates);
  const prediction = predict({ ...request, parameters });
  const names = prediction.skills.length > 0 ? prediction.skills : data.q.skills;
  // A prediction uses the answers before it, so a test's are made in an order that no file affects.
  const oneTest = request.as === 'test';
  const ordered = oneTest ? sortByNames(data) : data;
  const { correct } = oneTest ? predict({ ...request, data: ordered, parameters }) : prediction;
  const forecasts = { data: ordered, predictions: correct };
  const [runs, groups] = [runsOf(ordered, names), groupsOf(ordered)];
  const estimates = estimatesBySkill(request, specs, names);
  const tracerFor = model.tracer(data, parameters, switches);
  const stride = Math.ceil(data.students.length / PRIOR_SAMPLE);
  const beginners = data.students.flatMap((_, n) => (n % stride === 0 ? [tracerFor(n)] : []));

  const skills = names.map((name, k): SkillSummary => {
    const prior =
      model.tracks === 'nothing' ? undefined : mean(beginners.map((t) => t.mastery?.(k) ?? 0));
    const own = runs.bySkill[k];
    const { curve, byGroup } = learningCurves(forecasts, own, groups);
    return {
      name,
      students: own.length,
      curve,
      byGroup,
      ...skillFit(forecasts, own, curve),
      flags: flagsOf({
        correct: ordered.correct,
        runs: own,
        curve,
        estimates: estimates[k],
        oneTest,
      }),
      ...practiceOf(estimates[k], prior),
      weakest: leastPrecise(estimates[k], specs),
    };
  });
  return {
    prediction,
    skills,
    overall: learningCurves(forecasts, runs.all, groups),
    groups: groups.names,
    residuals: itemResiduals(forecasts, names),
  };
}
