import { useMemo, type ReactElement } from 'react';
import { findModel } from '../../../../core/models/catalogue.ts';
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
import { useComparison, useFitSettings, useTrial } from './use-trial.ts';
import { misfit, type Misfit } from './work.ts';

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
        title={`What is lost when the truth is ${findModel(request.model).name}?`}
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
  const rivals = useFitSettings(useSetting(settings.rivals));
  const models = useMemo(() => {
    const { model, switches } = request;
    return [
      { model, switches, method: 'em' } as const,
      ...rivals.filter((rival) => rival.model !== model),
    ];
  }, [request, rivals]);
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
