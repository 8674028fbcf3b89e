import { countAnswers, type Dataset } from '../../data/dataset.ts';
import { clamp } from '../../math/clamp.ts';
import { SEED_RULE } from '../../math/random.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { Estimate } from '../../inference/types.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { simulate, type SimulationRequest } from '../../models/simulate.ts';
import { forecast } from '../../models/base/tracing.ts';
import { scoreHeldOut, type Scores } from './score.ts';

export interface Recovered extends Estimate {
  readonly truth: number;
  /** Whether the interval holds the truth. */
  readonly covered: boolean;
}

/** Each estimate that has a true value, beside it. */
export function matchTruth(estimates: readonly Estimate[], truth: Parameters): Recovered[] {
  return estimates.flatMap((estimate) => {
    const value = truth.get(estimate.name)?.get(estimate.of);
    if (value === undefined) return [];
    return { ...estimate, truth: value, covered: estimate.low <= value && value <= estimate.high };
  });
}

export interface NewClassRequest {
  /** What made the class that was fitted. */
  readonly simulation: SimulationRequest;
  readonly training: Dataset;
  readonly fitted: Parameters;
}

export interface NewClassScores {
  readonly students: number;
  readonly fitted: Scores;
  /** With the true parameters, which no fit can beat on average. */
  readonly truth: Scores;
  /** With the training class's share of right answers as every forecast. */
  readonly majority: Scores;
}

/** About how many answers the new class gives, whatever the size of the fitted one. */
const NEW_CLASS_ANSWERS = 12_000;

/** Scores a fit on new students who are simulated from the same truth. */
export function scoreOnNewClass({ simulation, training, fitted }: NewClassRequest): NewClassScores {
  const { model, switches } = resolveModel(simulation);
  const students = clamp(Math.round(NEW_CLASS_ANSWERS / simulation.steps), 50, 1000);
  const seed = SEED_RULE.max - simulation.seed;
  const made = simulate({ ...simulation, students, seed, recordKnowledge: false });
  // New names keep a fitted student's own values from being applied to a namesake.
  const data = { ...made.data, students: made.data.students.map((name) => `new ${name}`) };
  const foldOf = new Int8Array(data.correct.length);
  const score = (predictions: Float64Array): Scores => scoreHeldOut({ data, predictions, foldOf });
  const scoreAt = (parameters: Parameters): Scores =>
    score(forecast(data, model.tracer(data, parameters, switches)));
  const { correct, responses } = countAnswers(training);
  return {
    students,
    fitted: scoreAt(fitted),
    truth: scoreAt(made.truth),
    majority: score(new Float64Array(foldOf.length).fill(correct / responses)),
  };
}
