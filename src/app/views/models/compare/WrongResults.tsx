import { useMemo, type ReactElement } from 'react';
import { fittingSwitches } from '../../../../core/analysis/evaluation/fitter.ts';
import { shortestVariant } from '../../../../core/analysis/evaluation/variants.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { useSetting } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { metricNamed } from '../metrics.ts';
import { settings } from '../settings.ts';
import { Beliefs } from './Beliefs.tsx';
import { ComparisonStatus } from './ComparisonStatus.tsx';
import { Calibration, Steps, useLeaders } from './curves.tsx';
import { Differences } from './Differences.tsx';
import { misfit, type Misfit } from './misfit.ts';
import { distinct, useComparison, useFitSettings, useTrial, useVariants } from './use-trial.ts';
import { nameOf } from './work.ts';

function Costs({ result }: { readonly result: Misfit }): ReactElement {
  const metric = metricNamed(useSetting(settings.metric));
  const { scored, ceiling, request } = result;
  const reference = useMemo(
    () => ({ id: '', name: 'the true parameters', scores: ceiling }),
    [ceiling],
  );
  const curves = useLeaders(scored, metric);
  return (
    <Figures>
      <Differences
        title={`What is lost when the truth is ${nameOf(shortestVariant({ ...request, switches: fittingSwitches(request) }))}?`}
        rows={scored}
        truth
        reference={reference}
        metric={metric}
        waiting={result.waiting}
        controls={<Control of={settings.metric} />}
      />
      <Beliefs result={result} />
      <Calibration {...curves} />
      <Steps {...curves} />
    </Figures>
  );
}

/** The true model is always fitted too, with its true switches, to show what estimation alone costs. */
export function WrongResults(): ReactElement {
  const { request } = useSimulatedClass(settings);
  const trial = useTrial(request);
  const rivals = useVariants(settings.rivals);
  const models = useFitSettings(useMemo(() => distinct([request, ...rivals]), [request, rivals]));
  const work = useMemo(() => misfit(request, trial, models), [request, trial, models]);
  const job = useComparison(trial, models, work);
  return (
    <>
      <ComparisonStatus job={job} models={models.length} />
      {job.value && job.value.scored.length > 0 && (
        <Results stale={job.stale}>
          <Costs result={job.value} />
        </Results>
      )}
    </>
  );
}
