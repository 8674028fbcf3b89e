import type { ReactElement } from 'react';
import { switchesFor } from '../../core/models/catalogue.ts';
import type { Switches } from '../../core/inference/types.ts';
import type { Model } from '../../core/models/base/model.ts';
import { changeSetting, useSetting, type Setting } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Lockable } from '../ui/Control.tsx';

interface ChoicesProps {
  readonly model: Model;
  /** Any that the model lacks are ignored. */
  readonly switches: Switches;
  readonly onChange: (switches: Switches) => void;
}

/** One control for each of a model's switches. */
export function SwitchChoices({ model, switches, onChange }: ChoicesProps): ReactElement[] {
  const chosen = switchesFor(model, switches);
  return model.switches.map(({ name, ...input }) => (
    <ChoiceInput
      key={name}
      {...input}
      value={chosen[name] ?? input.choices[0].value}
      onChange={(value) => onChange({ ...chosen, [name]: value })}
    />
  ));
}

/** The same, bound to a setting. */
export function SwitchInputs(props: {
  readonly model: Model;
  readonly of: Setting<Switches>;
}): ReactElement {
  const { model, of } = props;
  return (
    <Lockable of={of}>
      <SwitchChoices
        model={model}
        switches={useSetting(of)}
        onChange={(switches) => changeSetting(of, switches)}
      />
    </Lockable>
  );
}
