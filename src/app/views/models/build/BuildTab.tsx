import { useEffect, useEffectEvent, useMemo, type ReactElement } from 'react';
import type { Model } from '../../../../core/models/base/model.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { keepBuilt } from '../../../model-choice/built.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Fold, Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { count, duration } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { TrueAgainstFitted } from '../../recover/TrueAgainstFitted.tsx';
import { recover } from '../../recover/work.ts';
import { DimensionInputs, Objection } from '../map/MapTab.tsx';
import { ModelDetails, ModelPicture, useOwnClass } from '../map/ModelCard.tsx';
import { usePosition } from '../map/position.ts';
import { settings } from '../settings.ts';
import { SourceInput } from '../source.tsx';
import { DependencyInputs } from './DependencyInputs.tsx';

export function BuildControls(): ReactElement {
  return (
    <>
      <DimensionInputs />
      <DependencyInputs />
      <Fold id="trial-class" title="The class">
        <SourceInput />
        <Control of={settings.students} />
        <Control of={settings.steps} />
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}

/** A model, and how well a fit finds its values in a class of its own making. */
function Trial({ model }: { readonly model: Model }): ReactElement {
  const simulated = useOwnClass(model);
  const { request } = simulated;
  // The model that the user leaves with is offered in the other tabs and views.
  const keep = useEffectEvent(() => keepBuilt(model.id));
  useEffect(() => () => keep(), []);
  const job = useCostlyJob(
    useMemo(() => recover(simulated, {}), [simulated]),
    fitSeconds(request, [{ model: request.model }]),
  );
  const { value } = job;
  const shown = useMemo(() => {
    const chosen = value?.specs.filter(({ drawn }) => !drawn) ?? [];
    const chances = chosen.filter(({ scale }) => scale === 'probability');
    return chances.length > 0 ? chances : chosen;
  }, [value]);
  return (
    <>
      <JobStatus job={job} doing="Simulating and fitting">
        {value &&
          `Simulated ${count(value.request.students * value.request.steps, 'answer')} from this model, and fitted them in ${duration(value.fit.seconds)}.`}
      </JobStatus>
      <Figures>
        <ModelPicture model={model} />
        {value && (
          <Results stale={job.stale}>
            <TrueAgainstFitted specs={shown} recovered={value.recovered} />
          </Results>
        )}
        <ModelDetails model={model} />
      </Figures>
    </>
  );
}

export function BuildResults(): ReactElement {
  const position = usePosition();
  return position.model ? <Trial model={position.model} /> : <Objection {...position} />;
}
