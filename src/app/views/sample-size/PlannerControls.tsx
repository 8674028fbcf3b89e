import type { ReactElement } from 'react';
import { useSetting } from '../../state/settings.ts';
import { ClassControls, TruthControls } from '../../studies/controls.tsx';
import { Fold, Group } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { rangeSettings, settings } from './settings.ts';

export function PlannerControls(): ReactElement {
  const source = useSetting(settings.source);
  return (
    <>
      <Group title="The goal">
        <Control of={settings.parameter} look="buttons" />
        <Control of={settings.margin} />
        <Control of={settings.confidence} />
        <Control of={settings.source} />
      </Group>
      {source === 'values' && <TruthControls />}
      {source === 'ranges' && (
        <Group title="Plausible ranges">
          {Object.values(rangeSettings).map((setting) => (
            <Control key={setting.key} of={setting} />
          ))}
        </Group>
      )}
      {source !== 'data' && (
        <ClassControls>
          <Control of={settings.students} />
        </ClassControls>
      )}
      <Fold id="simulation" title="Simulation">
        <Control of={settings.mle} />
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}
