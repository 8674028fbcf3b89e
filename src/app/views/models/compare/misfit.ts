/** Several models fitted to a class that one of them made. */
import { matchTruth, type Recovered } from '../../../../core/analysis/evaluation/recovery.ts';
import type { Scores } from '../../../../core/analysis/evaluation/score.ts';
import { fittingSwitches } from '../../../../core/analysis/evaluation/fitter.ts';
import type { Parameters } from '../../../../core/inference/parameters.ts';
import { fitModel, type FitSettings } from '../../../../core/models/fit.ts';
import type { SimulationRequest } from '../../../../core/models/simulate.ts';
import type { Work } from '../../../../worker/job.ts';
import { compare, type Standings, type Trial } from './work.ts';

export interface Misfit extends Standings {
  readonly request: SimulationRequest;
  readonly truth: Parameters;
  /** The forecasts of the true model with its true parameters, on the same held-out answers. */
  readonly ceiling: Scores;
  /** By row id, the estimates that share a name and a key with a true value. */
  readonly recovered: ReadonlyMap<string, readonly Recovered[]>;
}

export function misfit(
  request: SimulationRequest,
  trial: Trial,
  models: readonly FitSettings[],
): Work<Misfit> {
  return async (runner, report) => {
    const { data, truth } = await runner.run('simulate', request);
    const { model, seed } = request;
    // A rougher way to forecast did not make the answers, so it is no part of the truth.
    const switches = fittingSwitches(request);
    const [{ foldOf }, { correct: predictions }] = await Promise.all([
      runner.run('splitAnswers', { ...trial.split, data }),
      runner.run('predict', { model, switches, data, parameters: truth, mastery: false }),
    ]);
    const ceiling = await runner.run('scoreHeldOut', {
      data,
      predictions,
      foldOf,
      resampleSeed: seed,
    });
    const known = { request, truth, ceiling, recovered: new Map() };
    const standings = await compare({ ...trial, source: data }, models)(runner, (fraction, soFar) =>
      report(0.8 * fraction, soFar && { ...soFar, ...known }),
    );
    // Each row's own settings, so that its estimates and its forecasts come from one kind of fit.
    const recovered = standings.scored.map(async ({ id, settings }) => {
      const fit = settings && (await fitModel({ ...settings, data, seed }, runner));
      return [id, matchTruth(fit?.estimates ?? [], truth)] as const;
    });
    return { ...standings, ...known, recovered: new Map(await Promise.all(recovered)) };
  };
}
