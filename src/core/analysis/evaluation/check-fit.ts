/** Whether answers behave as the model that was fitted to them says. */
import type { Dataset } from '../../data/dataset.ts';
import { count } from '../../text/wording.ts';
import { checkNumber } from '../../text/errors.ts';
import { clamp } from '../../math/clamp.ts';
import { createRandom, SEED_RULE } from '../../math/random.ts';
import { resolveModel, type ModelChoice } from '../../models/catalogue.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { toParameters, type Parameters, type ParameterValue } from '../../inference/parameters.ts';
import { forecast } from '../../models/base/tracing.ts';
import { adviceOf, FINDINGS, suggestionFor } from './check/advice.ts';
import { cluesOf } from './check/clues.ts';
import { abilityClue, sensitivities, type Traced } from './check/nudges.ts';
import { weighClues, type Evidence } from './check/score-test.ts';
import { sampleOf } from './sample.ts';

/** A `Fit` can be spread into this. */
export interface CheckRequest extends ModelChoice {
  readonly data: Dataset;
  readonly estimates: readonly ParameterValue[];
  readonly seed?: number;
}

export interface Misfit extends Evidence {
  /** What is wrong, in one sentence. */
  readonly finding: string;
  /** One sentence that names `suggestion`, or empty without one. */
  readonly advice: string;
  readonly suggestion?: ModelChoice;
}

export interface FitCheck {
  /** How many answers were checked. */
  readonly answers: number;
  /** The clearest first. With any, the fit's intervals are not to be trusted. */
  readonly misfits: readonly Misfit[];
}

/** Enough to show any misfit of `LEAST_SIZE`. */
const MOST_ANSWERS = 12_000;
/** In a larger file, a student's first answers stand for the rest, so that many students are seen. */
const MOST_EACH = 200;
/** A misfit that moves forecasts by less than this is not worth a warning. */
const LEAST_SIZE = 0.012;
/** Ability gets most of the false alarms allowed: it harms intervals most, and hides best. */
const LEAST_Z = { students: 2.3, skills: 3.2, items: 3.2, practice: 3.2, streaks: 3.2 };
/** Keeps log-odds finite, and one answer from outweighing the rest. */
const LEAST_CHANCE = 1e-4;
const SIMULATION_STREAM = 104;

const matters = ({ kind, z, size }: Evidence): boolean => z > LEAST_Z[kind] && size > LEAST_SIZE;
/** Weaker evidence than this does not earn the sharper, costlier test. */
const hintsAtAbility = ({ kind, z, size }: Evidence): boolean =>
  kind === 'students' && z > 0.5 && size > LEAST_SIZE / 4;

/** A fit moves its parameters to hide a spread of ability. The `sharp` test allows for that. */
function evidenceIn(traced: Traced, sharp: boolean): Evidence[] {
  const { data, forecasts, clues } = traced;
  return sharp
    ? weighClues(data.correct, forecasts, [...clues, abilityClue(traced)], sensitivities(traced))
    : weighClues(data.correct, forecasts, clues);
}

/**
 * Looks for patterns in the errors of a fit's forecasts. Some models only approximate their own
 * students, so a pattern counts only if it is far weaker in a class that is simulated from the fit
 * on the same schedule.
 */
export function checkFit(request: CheckRequest): FitCheck {
  const { model, switches } = resolveModel(request);
  const seed = checkNumber('The seed', request.seed ?? 1, SEED_RULE);
  checkDataset(request.data);
  const parameters = toParameters(request.estimates);
  const sample = sampleOf(request.data, seed, MOST_ANSWERS, MOST_EACH);

  const trace = (data: Dataset): Traced => {
    const forecastAt = (values: Parameters): Float64Array => {
      const chances = forecast(data, model.tracer(data, values, switches));
      for (let i = 0; i < chances.length; i++) {
        chances[i] = clamp(chances[i], LEAST_CHANCE, 1 - LEAST_CHANCE);
      }
      return chances;
    };
    const forecasts = forecastAt(parameters);
    const clues = cluesOf(data, forecasts);
    return { data, specs: model.parameters(switches), parameters, forecasts, forecastAt, clues };
  };
  const simulated = (): Dataset => {
    const learnerFor = model.learner(sample, parameters, switches);
    const correct = new Uint8Array(sample.item.length);
    sample.students.forEach((_, n) => {
      const learner = learnerFor(n, createRandom(seed, SIMULATION_STREAM, n));
      for (let i = sample.start[n]; i < sample.start[n + 1]; i++) {
        correct[i] = learner.answer(sample.item[i]);
      }
    });
    return { ...sample, correct };
  };

  const traced = trace(sample);
  const quick = evidenceIn(traced, false);
  const slips = traced.specs.some(({ role }) => role === 'slip');
  const sharp = slips && !quick.some(matters) && quick.some(hintsAtAbility);
  const found = (sharp ? evidenceIn(traced, true) : quick).filter(matters);
  const ownFaults = found.length > 0 ? evidenceIn(trace(simulated()), sharp).filter(matters) : [];
  const misfits = found
    .filter(({ kind, size }) => !ownFaults.some((own) => own.kind === kind && size < 2 * own.size))
    .map((evidence, _, all): Misfit => {
      const kinds = all.map(({ kind }) => kind);
      const suggestion = suggestionFor(evidence.kind, model, switches, kinds);
      const points = count(Math.round(100 * evidence.size), 'percentage point');
      return {
        ...evidence,
        finding: `${FINDINGS[evidence.kind]}, which puts its forecasts out by about ${points}.`,
        advice: suggestion ? adviceOf(suggestion) : '',
        suggestion,
      };
    });
  return { answers: sample.item.length, misfits };
}

/** Each misfit in words, and what follows from any. `howToChoose` says how to get a suggested model. */
export function misfitWarnings(
  { misfits }: FitCheck,
  howToChoose?: (suggestion: ModelChoice) => string,
): string[] {
  if (misfits.length === 0) return [];
  return [
    ...misfits.map(({ finding, advice, suggestion }) => {
      const how = suggestion && howToChoose ? ` Try ${howToChoose(suggestion)}.` : '';
      return `${finding} ${advice}${how}`.trim();
    }),
    'The intervals assume that the model is right, so the estimates may be further off than they show.',
  ];
}
