import type { ReactElement } from 'react';
import { changeSettings, useSetting } from '../../../state/settings.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { AUTOMATIC, settings } from '../settings.ts';

/** Each example is shown as what it is, whatever the last was taken for. */
export function ExampleInput(): ReactElement {
  const { label, choices } = settings.example;
  return (
    <Lockable of={settings.example}>
      <ChoiceInput
        label={label}
        choices={choices}
        value={useSetting(settings.example)}
        onChange={(example) => changeSettings(settings, { example, as: AUTOMATIC })}
      />
    </Lockable>
  );
}
