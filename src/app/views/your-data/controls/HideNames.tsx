import type { ReactElement } from 'react';
import { Lockable } from '../../../ui/Control.tsx';
import { FlagInput } from '../../../ui/FlagInput.tsx';
import { hideNames, useNamesHidden } from '../names.ts';
import { settings } from '../settings.ts';

export function HideNames(): ReactElement {
  const { label, help } = settings.hideNames;
  return (
    <Lockable of={settings.hideNames}>
      <FlagInput label={label} help={help} value={useNamesHidden()} onChange={hideNames} />
    </Lockable>
  );
}
