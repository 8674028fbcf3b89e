import { useMemo, type ReactElement } from 'react';
import { Figures } from '../../../plot/Figure.tsx';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { useSetting } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { PickInput } from '../../../ui/PickInput.tsx';
import { metricNamed, rank } from '../metrics.ts';
import { settings } from '../settings.ts';
import { useChosenUpload } from '../source.tsx';
import { ComparisonStatus } from './ComparisonStatus.tsx';
import { Calibration, Roc, Steps, useLeaders } from './curves.tsx';
import { Differences } from './Differences.tsx';
import { useImported } from './Exchange.tsx';
import { ScoreTable } from './ScoreTable.tsx';
import { useComparison, useFitSettings, useTrial, useVariants } from './use-trial.ts';
import { compare, type Standings } from './work.ts';

/** With this many models, the list of differences is as tall as two plots. */
const TALL = 22;

function Plots({ scored, waiting }: Standings): ReactElement {
  const metric = metricNamed(useSetting(settings.metric));
  const against = useSetting(settings.against);
  const ranked = useMemo(() => rank(scored, metric), [scored, metric]);
  // A variant stands in for its model.
  const chosen =
    scored.find(({ id }) => id === against) ??
    scored.find(({ settings: fitted }) => fitted?.model === against);
  const curves = useLeaders(scored, metric);
  const tall = scored.length >= TALL;
  return (
    <Figures>
      <Differences
        title="Which model predicts best?"
        rows={ranked}
        reference={chosen ?? ranked[0]}
        metric={metric}
        waiting={waiting}
        controls={
          <>
            <Control of={settings.metric} />
            <PickInput
              of={settings.against}
              choices={[
                { value: settings.against.default, label: 'The best model' },
                ...scored.map(({ id, name }) => ({ value: id, label: name })),
              ]}
              value={chosen?.id ?? settings.against.default}
            />
          </>
        }
      />
      <div className="stack stretch">
        <Steps {...curves} />
        {tall && <Calibration {...curves} />}
      </div>
      <ScoreTable rows={ranked} />
      {!tall && <Calibration {...curves} />}
      <Roc {...curves} />
    </Figures>
  );
}

export function CompareResults(): ReactElement {
  const { request } = useSimulatedClass(settings);
  const trial = useTrial(useChosenUpload()?.data ?? request, true);
  const models = useFitSettings(useVariants(settings.models));
  const files = useImported();
  const rows = models.length + files.length;
  const work = useMemo(() => compare(trial, models, files), [trial, models, files]);
  const job = useComparison(trial, models, rows > 0 ? work : null);
  return (
    <>
      <ComparisonStatus job={job} models={rows} />
      {rows > 0 && job.value && job.value.scored.length > 0 && (
        <Results stale={job.stale}>
          <Plots {...job.value} />
        </Results>
      )}
    </>
  );
}
