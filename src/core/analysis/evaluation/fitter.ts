/** The fits behind a comparison. */
import type { Dataset } from '../../data/dataset.ts';
import type { Switches } from '../../inference/types.ts';
import { resolveModel, type ModelChoice } from '../../models/catalogue.ts';
import { fitModel, type Fit, type FitSettings } from '../../models/fit.ts';
import type { Runner } from '../../runner.ts';

export type Fitter = (settings: FitSettings, data: Dataset) => Promise<Fit>;

/** Every switch but those that change only how a model predicts. */
export function fittingSwitches(choice: ModelChoice): Switches {
  const { model, switches } = resolveModel(choice);
  const fitting = model.switches.filter(({ afterFitting }) => !afterFitting);
  return Object.fromEntries(fitting.map(({ name }) => [name, switches[name]]));
}

/** Fits once for all the settings that differ only in how they predict. */
export function sharedFitter(runner: Runner): Fitter {
  const made = new Map<Dataset, Map<string, Promise<Fit>>>();
  return (settings, data) => {
    const request = { ...settings, switches: fittingSwitches(settings) };
    const key = JSON.stringify(request);
    const fits = made.get(data) ?? new Map<string, Promise<Fit>>();
    const fit = fits.get(key) ?? fitModel({ ...request, data }, runner);
    made.set(data, fits.set(key, fit));
    return fit;
  };
}
