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
import { ScoreTable } from './ScoreTable.tsx';
import { useComparison, useFitSettings, useTrial } from './use-trial.ts';
import { compare, type Standings } from './work.ts';

/** With this many models, the list of differences is as tall as two plots. */
const TALL = 22;

function Plots({ scored, waiting }: Standings): ReactElement {
  const metric = metricNamed(useSetting(settings.metric));
  const against = useSetting(settings.against);
  const ranked = useMemo(() => rank(scored, metric), [scored, metric]);
  const chosen = scored.find(({ id }) => id === against);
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
                settings.against.choices[0],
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
  const trial = useTrial(useChosenUpload()?.data ?? request);
  const models = useFitSettings(useSetting(settings.models));
  const work = useMemo(() => compare(trial, models), [trial, models]);
  const job = useComparison(trial, models, work);
  return (
    <>
      <ComparisonStatus job={job} models={models.length} />
      {job.value && job.value.scored.length > 0 && (
        <Results stale={job.stale}>
          <Plots {...job.value} />
        </Results>
      )}
    </>
  );
}
