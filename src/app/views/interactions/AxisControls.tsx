import type { ReactElement } from 'react';
import { useMayChange } from '../../state/access.ts';
import { changeSettings } from '../../state/settings.ts';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { Lockable } from '../../ui/Control.tsx';
import { useSquare } from './plane.ts';
import { settings } from './settings.ts';

/** Choosing for one axis what the other shows swaps the two. */
export function AxisControls(): ReactElement[] {
  const square = useSquare();
  const mayChange = useMayChange();
  return (['x', 'y'] as const).map((own) => {
    const other = own === 'x' ? 'y' : 'x';
    const { label, choices } = settings[own];
    const free = mayChange(settings[other]);
    return (
      <Lockable key={own} of={settings[own]}>
        <ChoiceInput
          label={label}
          look="buttons"
          choices={choices.filter(({ value }) => free || value !== square[other])}
          value={square[own]}
          onChange={(name) =>
            changeSettings(settings, {
              [own]: name,
              [other]: square[name === square[other] ? own : other],
            })
          }
        />
      </Lockable>
    );
  });
}
