import { resolveModel } from '../../models/catalogue.ts';
import type { FitSettings } from '../../models/fit.ts';
import { PAPER_PRIORS } from '../../models/cdm/sampler/priors.ts';
import type { Parameters } from '../../inference/parameters.ts';

/** These studies reproduce Xu & Mostow 2014, so their MCMC takes the paper's priors. */
export function withPaperPriors(settings: FitSettings): FitSettings {
  if (settings.method !== 'mcmc') return settings;
  const { model, switches } = resolveModel(settings);
  const names = model.parameters(switches).flatMap(({ name, drawn }) => (drawn ? [] : name));
  const own = Object.entries(PAPER_PRIORS).filter(([name]) => names.includes(name));
  return { ...settings, priors: Object.fromEntries(own) };
}

/** The limits of the paper's priors, for a point estimate. A limit that `truth` breaks is left out. */
export function paperBounds(truth: Parameters): FitSettings['bounds'] {
  return Object.fromEntries(
    Object.entries(PAPER_PRIORS).flatMap(([name, { family, values }]) => {
      const holds = [...(truth.get(name)?.values() ?? [])].every((value) => value <= values[1]);
      return family === 'uniform' && holds ? [[name, values]] : [];
    }),
  );
}
