import { useMemo } from 'react';
import {
  parseVariant,
  shortestVariant,
  writeVariant,
} from '../../../../core/analysis/evaluation/variants.ts';
import { findModel, switchesFor, type ModelChoice } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob, type CostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { useSetting, useSettings, type Setting } from '../../../state/settings.ts';
import { settings } from '../settings.ts';
import { keyOf, type Standings, type Trial } from './work.ts';

export type Variant = Required<ModelChoice>;

/** Each different variant once, in its shortest form. */
export function distinct(choices: readonly ModelChoice[]): Variant[] {
  const variants = choices.map(shortestVariant);
  return [...new Map(variants.map((variant) => [writeVariant(variant), variant])).values()];
}

/** The variants that a list names. */
export function useVariants(list: Setting<readonly string[]>): Variant[] {
  const [texts, options] = [useSetting(list), useSetting(settings.options)];
  return useMemo(
    () =>
      distinct(
        texts.map(parseVariant).map(({ model, switches }) => ({
          model,
          switches: { ...switchesFor(findModel(model), options[model] ?? {}), ...switches },
        })),
      ),
    [texts, options],
  );
}

/** How each variant is fitted, wherever its results are shown. */
export function useFitSettings(variants: readonly Variant[]): FitSettings[] {
  const mcmc = useSetting(settings.mcmc);
  return useMemo(
    () =>
      variants.map((variant) => ({
        ...variant,
        method: mcmc && findModel(variant.model).sample ? 'mcmc' : 'em',
      })),
    [variants, mcmc],
  );
}

export function useTrial(source: Trial['source'], criteria = false): Trial {
  const { split, folds, seed } = useSettings(settings);
  return useMemo(
    () => ({ source, split: { split, folds, seed }, criteria, rows: new Map() }),
    [source, split, folds, seed, criteria],
  );
}

function secondsFor({ source, split, rows }: Trial, models: readonly FitSettings[]): number {
  const passes = split.split === 'blocks' ? 1.5 : (split.folds ?? 1);
  const waiting = models.filter((model) => !rows.has(keyOf(model)));
  return fitSeconds(source, waiting, passes);
}

/** Runs a comparison, once a long one has been agreed to. */
export function useComparison<Result extends Standings>(
  trial: Trial,
  models: readonly FitSettings[],
  work: Work<Result> | null,
): CostlyJob<Result> {
  const seconds = useMemo(() => secondsFor(trial, models), [trial, models]);
  return useCostlyJob(work, seconds);
}
