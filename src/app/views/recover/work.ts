import {
  matchTruth,
  type NewClassScores,
  type Recovered,
} from '../../../core/analysis/evaluation/recovery.ts';
import { fitModel, type Fit, type FitSettings } from '../../../core/models/fit.ts';
import {
  toParameters,
  type Parameters,
  type ParameterSpec,
} from '../../../core/inference/parameters.ts';
import type { Work } from '../../../worker/job.ts';
import type { SimulatedClass } from '../../simulation/request.ts';

export interface Recovery {
  readonly request: SimulatedClass['request'];
  readonly answers: number;
  readonly specs: readonly ParameterSpec[];
  readonly truth: Parameters;
  readonly fit: Fit;
  readonly fitted: Parameters;
  readonly recovered: readonly Recovered[];
  /** Absent until the fit is finished. */
  readonly scores?: NewClassScores;
}

/** Simulates a class, fits it, and scores the fit on a new class. */
export function recover(
  { specs, request }: SimulatedClass,
  fitting: Partial<FitSettings>,
): Work<Recovery> {
  return async (runner, report) => {
    const { data, truth } = await runner.run('simulate', request);
    const recoveryOf = (fit: Fit): Recovery => ({
      request,
      answers: data.correct.length,
      specs,
      truth,
      fit,
      fitted: toParameters(fit.estimates),
      recovered: matchTruth(fit.estimates, truth),
    });
    const { model, switches, seed } = request;
    const recovery = recoveryOf(
      await fitModel({ ...fitting, data, model, switches, seed }, runner, (fraction, soFar) =>
        report(fraction, soFar && recoveryOf(soFar)),
      ),
    );
    const { fitted } = recovery;
    const scores = await runner.run('scoreOnNewClass', {
      simulation: request,
      training: data,
      fitted,
    });
    return { ...recovery, scores };
  };
}
