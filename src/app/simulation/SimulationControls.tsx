import type { ReactElement } from 'react';
import { ModelControl } from '../model-choice/ModelControl.tsx';
import { useHidden } from '../state/access.ts';
import { Fold, Group } from '../ui/containers.tsx';
import { Control } from '../ui/Control.tsx';
import { QControls } from './QControls.tsx';
import type { SimulatedClass, Stoppable } from './request.ts';
import { SwitchInputs } from './SwitchInputs.tsx';
import { TruthInputs } from './TruthInputs.tsx';

interface Props {
  readonly settings: Stoppable;
  readonly simulated: SimulatedClass;
}

/** Everything that describes a simulated class: its model, size, truth and Q-matrix. */
export function SimulationControls({ settings, simulated }: Props): ReactElement {
  const { model } = simulated;
  const qShown = !useHidden(settings.q);
  const switchesShown = !useHidden(settings.switches);
  const folded = model.dimensions.skills === 'single';
  const qControls = qShown && (
    <QControls settings={settings} simulated={simulated} folded={folded} />
  );
  return (
    <>
      <Group title="The class">
        <ModelControl of={settings.model} />
        <Control of={settings.students} />
        <Control of={settings.steps} />
        {settings.stop && <Control of={settings.stop} />}
        <Control of={settings.seed} />
      </Group>
      {!folded && qControls}
      <Group title="The truth">
        <TruthInputs settings={settings} {...simulated} />
      </Group>
      {folded && qControls}
      {switchesShown && model.switches.length > 0 && (
        <Fold id="model-options" title="Model options">
          <SwitchInputs model={model} of={settings.switches} />
        </Fold>
      )}
    </>
  );
}
