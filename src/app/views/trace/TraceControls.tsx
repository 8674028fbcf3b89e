import { Pin, PinOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { KT_NAMES, perName, VECTOR_NAMES } from '../../../core/hmm/values.ts';
import { changeSetting } from '../../state/settings.ts';
import { Group } from '../../ui/containers.tsx';
import { Control, Lockable } from '../../ui/Control.tsx';
import { list } from '../../ui/format.ts';
import { Presets, type Preset } from '../../ui/Presets.tsx';
import { settings, type TabProps } from './settings.ts';

const TYPICAL = perName((name) => settings[name].default);

const PRESETS: readonly Preset<typeof settings>[] = [
  { label: 'Typical', values: TYPICAL },
  { label: 'True or false', values: { ...TYPICAL, guess: 0.5 } },
  { label: 'Careless', values: { ...TYPICAL, slip: 0.3 } },
  { label: 'Forgetful', values: { ...TYPICAL, forget: 0.15 } },
  { label: 'Coin toss', values: { ...TYPICAL, guess: 0.5, slip: 0.5 } },
  { label: 'Backwards', values: { ...TYPICAL, guess: 0.8, slip: 0.7 } },
];

const CAPTIONS = {
  prior: 'knows it at the start',
  learn: 'learns it at each try',
  guess: 'is right without knowing',
  slip: 'is wrong despite knowing',
};

export function TraceControls({ values }: TabProps): ReactElement {
  const { tab, pinned } = values;
  return (
    <>
      <Group title="The chance that a student…">
        <div className="sliders">
          {KT_NAMES.map((name) => (
            <div key={name} className="captioned">
              <Control of={settings[name]} />
              <p>{CAPTIONS[name]}</p>
            </div>
          ))}
        </div>
        <Presets settings={settings} presets={PRESETS} />
      </Group>
      <Group title="Go further">
        <Control of={settings.forget} />
        <Control of={settings.threshold} />
        <PinButton values={values} />
        {pinned && tab !== 'you' && <Control of={settings.truthPinned} />}
      </Group>
      {tab !== 'you' && (
        <Group title="Simulation">
          {tab === 'class' && <Control of={settings.students} />}
          <Control of={settings.steps} />
          <Control of={settings.seed} />
        </Group>
      )}
    </>
  );
}

function PinButton({ values }: TabProps): ReactElement {
  const { pinned } = values;
  const toggle = (): void =>
    changeSetting(settings.pinned, pinned ? null : perName((name) => values[name]));
  const changes = pinned
    ? VECTOR_NAMES.filter((name) => pinned[name] !== values[name]).map(
        (name) => `${name} ${pinned[name]}`,
      )
    : [];
  return (
    <Lockable of={settings.pinned}>
      <button type="button" className="button" onClick={toggle}>
        {pinned ? <PinOff /> : <Pin />} {pinned ? 'Unpin' : 'Pin these values to compare'}
      </button>
      {pinned && (
        <p className="muted">
          {changes.length > 0 ? `Pinned with ${list(changes)}.` : 'Pinned. Now move a slider.'}
        </p>
      )}
    </Lockable>
  );
}
