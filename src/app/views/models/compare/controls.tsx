import type { ReactElement } from 'react';
import { findModel } from '../../../../core/models/catalogue.ts';
import { MODEL_CHOICES } from '../../../simulation/fields.ts';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { SimulationControls } from '../../../simulation/SimulationControls.tsx';
import { SwitchChoices } from '../../../simulation/SwitchInputs.tsx';
import { changeSetting, useSetting, type Setting } from '../../../state/settings.ts';
import { Chip } from '../../../ui/buttons.tsx';
import { Fold, Group } from '../../../ui/containers.tsx';
import { Control, Lockable } from '../../../ui/Control.tsx';
import { Presets } from '../../../ui/Presets.tsx';
import { settings } from '../settings.ts';
import { SourceInput, useChosenUpload } from '../source.tsx';

interface ListProps {
  readonly of: Setting<readonly string[]>;
}

const EVERY = MODEL_CHOICES.map(({ value }) => value);
const FAMILIES = [...new Set(MODEL_CHOICES.map(({ group }) => group))].toSorted(
  (x, y) => Number(x === 'Baselines') - Number(y === 'Baselines'),
);

function ModelPicker({ of }: ListProps): ReactElement {
  const chosen = useSetting(of);
  const toggle = (id: string): void =>
    changeSetting(
      of,
      chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id],
    );
  return (
    <Lockable of={of}>
      <div className="row">
        <button type="button" className="button primary" onClick={() => changeSetting(of, EVERY)}>
          Compare all {EVERY.length}
        </button>
        <button type="button" className="button" onClick={() => changeSetting(of, of.default)}>
          Just a few
        </button>
      </div>
      <Fold id="models" title={`Choose models (${chosen.length})`}>
        {FAMILIES.map((family) => (
          <fieldset key={family} className="chips">
            <legend>{family}</legend>
            {MODEL_CHOICES.filter(({ group }) => group === family).map(({ value, label }) => (
              <Chip key={value} on={chosen.includes(value)} onClick={() => toggle(value)}>
                {label}
              </Chip>
            ))}
          </fieldset>
        ))}
      </Fold>
    </Lockable>
  );
}

/** Each listed model's own switches, such as Table 2's ways to train, predict and update. */
function FitOptions({ of }: ListProps): ReactElement {
  const options = useSetting(settings.options);
  const models = useSetting(of).map(findModel);
  return (
    <Fold id="fitting" title="How they are fitted">
      <Control of={settings.mcmc} />
      <Lockable of={settings.options}>
        {models.map((model) => (
          <Group key={model.id} title={model.name}>
            <SwitchChoices
              model={model}
              switches={options[model.id] ?? {}}
              onChange={(own) => changeSetting(settings.options, { ...options, [model.id]: own })}
            />
          </Group>
        ))}
      </Lockable>
    </Fold>
  );
}

function Fitting({ of }: ListProps): ReactElement {
  const split = useSetting(settings.split);
  return (
    <Group title={of.label}>
      <ModelPicker of={of} />
      <FitOptions of={of} />
      <Control of={settings.split} />
      {split === 'students' && <Control of={settings.folds} />}
    </Group>
  );
}

export function CompareControls(): ReactElement {
  const simulated = useSimulatedClass(settings);
  const upload = useChosenUpload();
  return (
    <>
      <Fitting of={settings.models} />
      <Group title="The answers">
        <SourceInput />
        {upload && <Control of={settings.seed} />}
      </Group>
      {!upload && <SimulationControls settings={settings} simulated={simulated} />}
    </>
  );
}

const PLAIN = { switches: {}, truth: [], q: null };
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
