/** The settings of an MCMC run. A view spreads them into its own table. */
import { useMemo } from 'react';
import { z } from 'zod';
import type { FitSettings } from '../../core/models/fit.ts';
import {
  BURN_IN_RULE,
  CHAINS_RULE,
  DEFAULT_BURN_IN,
  DEFAULT_CHAINS,
  DRAWS_RULE,
  ERROR_LIMIT,
  RHAT_LIMIT,
} from '../../core/models/cdm/sampler/plan.ts';
import { type Model } from '../../core/models/base/model.ts';
import { PRIOR_FAMILIES, type Prior } from '../../core/inference/parameters.ts';
import { choiceField, flagField, jsonField, numberField } from '../state/fields.ts';
import { useSettings, type defineSettings } from '../state/settings.ts';
import { percent } from '../ui/format.ts';

const priorSchema = z.object({
  family: z.enum(PRIOR_FAMILIES),
  values: z.tuple([z.number(), z.number()]),
});

export const samplingFields = {
  method: choiceField({
    label: 'Method',
    help: 'The best fit is the one most probable set of values. MCMC draws from all the plausible ones, as Xu & Mostow do, and takes far longer.',
    choices: [
      { value: 'em', label: 'Best fit' },
      { value: 'mcmc', label: 'MCMC' },
    ],
    default: 'em',
  }),
  chains: numberField({
    ...CHAINS_RULE,
    label: 'Chains',
    help: 'Separate runs from scattered starts. They are trusted once they agree.',
    default: DEFAULT_CHAINS,
  }),
  burnIn: numberField({
    ...BURN_IN_RULE,
    label: 'Burn-in',
    help: 'The sweeps that each chain throws away while it leaves its start behind.',
    default: DEFAULT_BURN_IN,
    slider: 'none',
  }),
  converge: flagField({
    label: 'Run until converged',
    help: `Stops when every R-hat is below ${RHAT_LIMIT} and every MC error is below ${percent(ERROR_LIMIT)} of its sd, or when the budget ends.`,
    default: true,
  }),
  draws: numberField({
    ...DRAWS_RULE,
    label: 'Draws',
    help: 'The sweeps that each chain keeps.',
    default: 2000,
    slider: 'log',
  }),
  priors: jsonField<Readonly<Record<string, Prior>>>({
    label: 'Priors',
    default: {},
    schema: z.record(z.string(), priorSchema),
  }),
};

export type SamplingSettings = ReturnType<typeof defineSettings<typeof samplingFields>>;
export type Sampling = Pick<FitSettings, 'method' | 'chains' | 'draws' | 'burnIn' | 'priors'>;

/**
 * What to spread into a fit of `model` for MCMC, or undefined where the fit is a point estimate.
 * It keeps its identity until a setting changes.
 */
export function useSampling(settings: SamplingSettings, model: Model): Sampling | undefined {
  const { method, chains, burnIn, converge, draws, priors } = useSettings(settings);
  const asked = converge ? undefined : draws;
  return useMemo(() => {
    if (!model.sample || method !== 'mcmc') return undefined;
    const names = model.parameters({}).map(({ name }) => name);
    return {
      method,
      chains,
      draws: asked,
      // The sampler shortens its own default on very large data.
      burnIn: burnIn === DEFAULT_BURN_IN ? undefined : burnIn,
      priors: Object.fromEntries(Object.entries(priors).filter(([name]) => names.includes(name))),
    };
  }, [model, method, chains, burnIn, asked, priors]);
}
