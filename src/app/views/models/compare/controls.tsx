import type { ReactElement, ReactNode } from 'react';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { SimulationControls } from '../../../simulation/SimulationControls.tsx';
import { useSetting } from '../../../state/settings.ts';
import { Group } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { Presets } from '../../../ui/Presets.tsx';
import { settings } from '../settings.ts';
import { SourceInput, useChosenUpload } from '../source.tsx';
import { Exchange } from './Exchange.tsx';
import { ModelPicker, Variants, type ListProps } from './ModelList.tsx';

export function SplitControls(): ReactElement {
  return (
    <>
      <Control of={settings.split} />
      {useSetting(settings.split) !== 'blocks' && <Control of={settings.folds} />}
    </>
  );
}

function Fitting({ of, children }: ListProps & { readonly children?: ReactNode }): ReactElement {
  return (
    <Group title={of.label}>
      <ModelPicker of={of} />
      <Variants of={of} />
      {children}
      <SplitControls />
    </Group>
  );
}

export function CompareControls(): ReactElement {
  const simulated = useSimulatedClass(settings);
  const upload = useChosenUpload();
  return (
    <>
      <Fitting of={settings.models}>
        <Exchange source={upload?.data ?? simulated.request} />
      </Fitting>
      <Group title="The answers">
        <SourceInput />
        {upload && <Control of={settings.seed} />}
      </Group>
      {!upload && <SimulationControls settings={settings} simulated={simulated} />}
    </>
  );
}

const PLAIN = { switches: {}, options: {}, truth: [], q: null };
const CASES = [
  {
    label: 'Steps need several skills',
    values: { ...PLAIN, model: 'kt-dina', rivals: settings.rivals.default },
  },
  {
    label: 'Nobody learns',
    values: {
      ...PLAIN,
      model: 'kt',
      truth: [['learn', null, 0] as const],
      rivals: ['pfa', 'lfa', 'irt-1pl', 'dir'],
    },
  },
  {
    label: 'Students forget',
    values: { ...PLAIN, model: 'kt', switches: { forgetting: 'on' }, rivals: ['kt', 'pfa'] },
  },
  {
    label: 'Students differ',
    values: { ...PLAIN, model: 'ssm', rivals: ['kt', 'pps', 'ho-kt', 'pfa'] },
  },
  {
    label: 'Growth is gradual',
    values: { ...PLAIN, model: 'dir', rivals: ['kt', 'irt-1pl', 'lfa', 'pfa'] },
  },
];

export function WrongControls(): ReactElement {
  return (
    <>
      <Presets settings={settings} presets={CASES} />
      <Fitting of={settings.rivals} />
      <SimulationControls settings={settings} simulated={useSimulatedClass(settings)} />
    </>
  );
}
