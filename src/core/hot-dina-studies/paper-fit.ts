import { resolveModel } from '../models/catalogue.ts';
import type { FitSettings } from '../models/fit.ts';
import { PAPER_PRIORS } from '../models/mcmc/priors.ts';

/** These studies reproduce Xu & Mostow 2014, so their MCMC takes the paper's priors. */
export function withPaperPriors(settings: FitSettings): FitSettings {
  if (settings.method !== 'mcmc') return settings;
  const { model, switches } = resolveModel(settings);
  const names = model.parameters(switches).flatMap(({ name, drawn }) => (drawn ? [] : name));
  const own = Object.entries(PAPER_PRIORS).filter(([name]) => names.includes(name));
  return { ...settings, priors: Object.fromEntries(own) };
}
