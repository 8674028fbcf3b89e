import type { ReactElement } from 'react';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';
import { parameterColour } from '../../../plot/colours.ts';
import { changeSetting, useSetting } from '../../../state/settings.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { NumberInput } from '../../../ui/NumberInput.tsx';
import { settings, type Limits } from '../settings.ts';

const KINDS = [
  { value: 'free', label: 'Free' },
  { value: 'fixed', label: 'Fixed' },
  { value: 'bounded', label: 'Bounded' },
] as const;

/** The least gap between two bounds. */
const GAP = 0.01;
const rounded = (value: number): number => Number(value.toFixed(6));

function LimitInput({
  spec,
  limits,
}: {
  readonly spec: ParameterSpec;
  readonly limits: Limits;
}): ReactElement {
  const { name, label, meaning, range, typical } = spec;
  const { [name]: limit, ...others } = limits as Partial<Limits>;
  const set = (next: Limits[string] | undefined, continuous = false): void =>
    changeSetting(
      settings.limits,
      (next === undefined ? others : { ...others, [name]: next }) as Limits,
      continuous,
    );
  const slider = { min: range[0], max: range[1], colour: parameterColour(spec) };
  const starts = { free: undefined, fixed: typical[0], bounded: range };
  return (
    <>
      <ChoiceInput
        label={label}
        help={meaning}
        choices={KINDS}
        value={limit === undefined ? 'free' : typeof limit === 'number' ? 'fixed' : 'bounded'}
        onChange={(kind) => set(starts[kind])}
      />
      {typeof limit === 'number' && (
        <NumberInput {...slider} label={`${label} is`} value={limit} onChange={set} />
      )}
      {typeof limit === 'object' && (
        <>
          <NumberInput
            {...slider}
            max={rounded(limit[1] - GAP)}
            label={`${label} at least`}
            value={limit[0]}
            onChange={(low, continuous) => set([low, limit[1]], continuous)}
          />
          <NumberInput
            {...slider}
            min={rounded(limit[0] + GAP)}
            label={`${label} at most`}
            value={limit[1]}
            onChange={(high, continuous) => set([limit[0], high], continuous)}
          />
        </>
      )}
    </>
  );
}

/** Lets each parameter be fitted freely, held still or kept within bounds. */
export function LimitInputs({ specs }: { readonly specs: readonly ParameterSpec[] }): ReactElement {
  const limits = useSetting(settings.limits);
  return (
    <Lockable of={settings.limits}>
      {specs.map((spec) => (
        <LimitInput key={spec.name} spec={spec} limits={limits} />
      ))}
    </Lockable>
  );
}
