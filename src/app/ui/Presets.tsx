import type { ReactElement } from 'react';
import { useMayChange } from '../state/access.ts';
import {
  changeSettings,
  useSettings,
  type Setting,
  type Settings,
  type Values,
} from '../state/settings.ts';
import { Chip } from './buttons.tsx';

export interface Preset<Table extends Settings> {
  readonly label: string;
  readonly values: Partial<Values<Table>>;
}

interface Props<Table extends Settings> {
  readonly settings: Table;
  readonly presets: readonly Preset<Table>[];
  readonly label?: string;
}

/** Buttons that each set several settings. One that would change a locked or hidden setting is off. */
export function Presets<Table extends Settings>({
  settings,
  presets,
  label = 'Presets',
}: Props<Table>): ReactElement {
  const current = useSettings(settings);
  const mayChange = useMayChange();
  const changedBy = ({ values }: Preset<Table>): Setting[] =>
    Object.entries(values)
      .filter(
        ([name, value]) => settings[name].encode(value) !== settings[name].encode(current[name]),
      )
      .map(([name]) => settings[name]);
  return (
    <fieldset className="chips" aria-label={label}>
      {presets.map((preset) => (
        <Chip
          key={preset.label}
          on={changedBy(preset).length === 0}
          disabled={!mayChange(...changedBy(preset))}
          onClick={() => changeSettings(settings, preset.values)}
        >
          {preset.label}
        </Chip>
      ))}
    </fieldset>
  );
}
