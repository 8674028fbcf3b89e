import type { ReactElement } from 'react';
import type { ChoiceField } from '../state/fields.ts';
import { changeSetting, useSetting, type Setting } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Lockable } from '../ui/Control.tsx';
import { useBuiltChoices } from './built.ts';

/** The control for a `modelField`. It lists the models that were built after the named ones. */
export function ModelControl({ of }: { readonly of: ChoiceField & Setting<string> }): ReactElement {
  const value = useSetting(of);
  const listed = of.choices.some((choice) => choice.value === value);
  const built = useBuiltChoices(listed ? [] : [value]);
  return (
    <Lockable of={of}>
      <ChoiceInput
        label={of.label}
        help={of.help}
        choices={[...of.choices, ...built]}
        value={value}
        onChange={(next) => changeSetting(of, next)}
      />
    </Lockable>
  );
}
