import { useMemo } from 'react';
import { useCostlyJob, type CostlyJob } from '../../cost/consent.ts';
import { fitSeconds } from '../../cost/estimate.ts';
import { useSampling } from '../../mcmc/fields.ts';
import type { SimulatedClass } from '../../simulation/request.ts';
import { useSetting } from '../../state/settings.ts';
import { settings } from './settings.ts';
import { recover, type Recovery } from './work.ts';

export interface Recoveries {
  /** The point estimate, which follows the sliders. */
  readonly point: CostlyJob<Recovery>;
  /** MCMC, where it is asked for. It starts once the point estimate is in. */
  readonly posterior?: CostlyJob<Recovery>;
  /** The job whose progress or outcome is the news. */
  readonly active: CostlyJob<Recovery>;
  /** The job with the best finished fit. */
  readonly best: CostlyJob<Recovery>;
}

export function useRecoveries(simulated: SimulatedClass): Recoveries {
  const sampling = useSampling(settings, simulated.model);
  const mle = useSetting(settings.mle) && !sampling;
  const { model, switches } = simulated.request;
  const point = useCostlyJob(
    useMemo(() => recover(simulated, { method: 'em', mle }), [simulated, mle]),
    fitSeconds(simulated.request, [{ model, switches }]),
  );
  const sample = useMemo(() => sampling && recover(simulated, sampling), [simulated, sampling]);
  const begun = sample !== undefined && (point.status === 'done' || point.status === 'failed');
  const posterior = useCostlyJob(
    begun ? sample : null,
    fitSeconds(simulated.request, [{ model, switches, ...sampling }]),
  );
  return {
    point,
    posterior: sample && posterior,
    active: begun ? posterior : point,
    best: begun && posterior.status === 'done' ? posterior : point,
  };
}
