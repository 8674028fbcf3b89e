import { useId, type ReactElement } from 'react';
import type { Choice } from '../state/fields.ts';
import { Label, type Labelled } from './Label.tsx';

export interface ChoiceInputProps<Value extends string> extends Labelled {
  readonly choices: readonly Choice<Value>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
  /** By default a few short choices are buttons, and others are a list. `tabs` shows no label. */
  readonly look?: 'buttons' | 'list' | 'tabs';
}

/** The most characters that fit side by side in the controls' column. */
const MAX_BUTTON_TEXT = 30;

export function ChoiceInput<Value extends string>(props: ChoiceInputProps<Value>): ReactElement {
  const { label, help, choices, value, onChange } = props;
  const id = useId();
  const short =
    choices.length <= 3 && choices.map((choice) => choice.label).join('').length <= MAX_BUTTON_TEXT;
  const look = props.look ?? (short ? 'buttons' : 'list');

  if (look !== 'list') {
    return (
      <div className="choice-input">
        {look === 'buttons' && <Label label={label} help={help} />}
        <div className={look === 'tabs' ? 'tabs' : 'segments'} role="radiogroup" aria-label={label}>
          {choices.map((choice) => (
            <label key={choice.value} data-chosen={choice.value === value}>
              <input
                type="radio"
                name={id}
                checked={choice.value === value}
                onChange={() => onChange(choice.value)}
              />
              {choice.label}
            </label>
          ))}
        </div>
      </div>
    );
  }

  const optionsIn = (group: string | undefined): ReactElement[] =>
    choices
      .filter((choice) => choice.group === group)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  return (
    <div className="choice-input">
      <Label label={label} help={help} htmlFor={id} />
      <select id={id} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {optionsIn(undefined)}
        {[...new Set(choices.flatMap((choice) => choice.group ?? []))].map((group) => (
          <optgroup key={group} label={group}>
            {optionsIn(group)}
          </optgroup>
        ))}
      </select>
    </div>
  );
}
