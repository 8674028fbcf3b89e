import { Lock } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useHidden, useMayChange } from '../state/access.ts';
import type { ChoiceField, FlagField, NumberField } from '../state/fields.ts';
import { changeSetting, useSetting, type Setting } from '../state/settings.ts';
import { ChoiceInput, type ChoiceInputProps } from './ChoiceInput.tsx';
import { FlagInput } from './FlagInput.tsx';
import { NumberInput } from './NumberInput.tsx';

/** Wraps whatever edits a setting, so that an instructor can hide it or lock it. */
export function Lockable({
  of,
  children,
}: {
  readonly of: Setting;
  readonly children: ReactNode;
}): ReactNode {
  const mayChange = useMayChange();
  if (useHidden(of)) return null;
  return (
    <fieldset className="lockable" disabled={!mayChange(of)}>
      {children}
      {!mayChange(of) && (
        <span className="locked-note">
          <Lock /> Set by your instructor
        </span>
      )}
    </fieldset>
  );
}

export type ControlledSetting = (NumberField | ChoiceField | FlagField) & Setting;

interface Props {
  readonly of: ControlledSetting;
  readonly look?: ChoiceInputProps<string>['look'];
}

/** The control for a number, a choice or a flag, bound to the address. */
export function Control({ of, look }: Props): ReactElement {
  const value = useSetting<unknown>(of);
  const { key: _key, ...field } = of;
  const onChange = (next: unknown, continuous = false): void =>
    changeSetting<unknown>(of, next, continuous);
  return (
    <Lockable of={of}>
      {field.kind === 'number' && (
        <NumberInput {...field} value={Number(value)} onChange={onChange} />
      )}
      {field.kind === 'choice' && (
        <ChoiceInput {...field} look={look} value={String(value)} onChange={onChange} />
      )}
      {field.kind === 'flag' && <FlagInput {...field} value={value === true} onChange={onChange} />}
    </Lockable>
  );
}
