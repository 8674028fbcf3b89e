import { useMemo } from 'react';
import { findModel, switchesFor } from '../../../../core/models/catalogue.ts';
import { sizeOf } from '../../../../core/run/cost.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob, type CostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { useSettings } from '../../../state/settings.ts';
import { settings } from '../settings.ts';
import { keyOf, type Standings, type Trial } from './work.ts';

/** The fitting settings of each listed model. */
export function useFitSettings(ids: readonly string[]): FitSettings[] {
  const { options, mcmc } = useSettings(settings);
  return useMemo(
    () =>
      ids.map((id) => {
        const model = findModel(id);
        const method = mcmc && model.sample ? 'mcmc' : 'em';
        return { model: id, switches: switchesFor(model, options[id] ?? {}), method };
      }),
    [ids, options, mcmc],
  );
}

export function useTrial(source: Trial['source']): Trial {
  const { split, folds, seed } = useSettings(settings);
  return useMemo(
    () => ({ source, split: { split, folds, seed }, rows: new Map() }),
    [source, split, folds, seed],
  );
}

function secondsFor({ source, split, rows }: Trial, models: readonly FitSettings[]): number {
  const passes = split.split === 'blocks' ? 1.5 : (split.folds ?? 1);
  const waiting = models.filter((model) => !rows.has(keyOf(model)));
  return fitSeconds(sizeOf(source), waiting, passes);
}

/** Runs a comparison, once a long one has been agreed to. */
export function useComparison<Result extends Standings>(
  trial: Trial,
  models: readonly FitSettings[],
  work: Work<Result>,
): CostlyJob<Result> {
  const seconds = useMemo(() => secondsFor(trial, models), [trial, models]);
  return useCostlyJob(models.length === 0 ? null : work, seconds);
}
