import type { ReactElement } from 'react';
import type { Kind } from '../../../../core/data/read/kind.ts';
import { changeSetting } from '../../../state/settings.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Lockable } from '../../../ui/Control.tsx';
import { KIND_CHOICES, settings } from '../settings.ts';

/** Shows the kind in force, whether the file or the user decided it. */
export function KindInput({ value }: { readonly value: Kind }): ReactElement {
  const { label, help } = settings.as;
  return (
    <Lockable of={settings.as}>
      <ChoiceInput
        label={label}
        help={help}
        look="buttons"
        choices={KIND_CHOICES}
        value={value}
        onChange={(kind) => changeSetting(settings.as, kind)}
      />
    </Lockable>
  );
}
