import { checkChoice } from '../text/errors.ts';
import { resolveModel } from './catalogue.ts';
import type { FitSettings } from './fit.ts';
import { METHODS, type Method } from './base/model.ts';

export function methodOf(settings: FitSettings): Method {
  const { method, mle, chains, draws, burnIn, priors } = settings;
  const asked = [chains, draws, burnIn, priors].some((setting) => setting !== undefined);
  const usual = asked && !mle && resolveModel(settings).model.sample ? 'mcmc' : 'em';
  return checkChoice('The method', method ?? usual, METHODS);
}
