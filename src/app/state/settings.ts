import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { quoted } from '../../core/text/wording.ts';
import { messageOf } from '../../core/text/errors.ts';
import {
  addressOf,
  changeParams,
  useAddress,
  withChanges,
  type Address,
  type Changes,
  type Params,
} from './address.ts';
import type { Field } from './fields.ts';

/** A field that knows its key in the address. */
export type Setting<Value = unknown> = Field<Value> & { readonly key: string };

export type Settings = Readonly<Record<string, Setting>>;

export type Values<Table extends Settings> = {
  readonly [Name in keyof Table]: Table[Name]['default'];
};

/** Makes a view's one table of settings. Each name, after `prefix`, is its key in the address. */
export function defineSettings<Fields extends Readonly<Record<string, Field<unknown>>>>(
  fields: Fields,
  prefix = '',
): { readonly [Name in keyof Fields]: Fields[Name] & { readonly key: string } } {
  const entries = Object.entries(fields).map(([name, field]) => [
    name,
    { ...field, key: prefix + name },
  ]);
  return Object.fromEntries(entries) as ReturnType<typeof defineSettings<Fields>>;
}

interface Reading {
  readonly text: string;
  readonly value: unknown;
  readonly problem?: string;
}

/** Each setting's last reading, so that an unchanged value keeps its identity for React. */
const readings = new WeakMap<Setting, Reading>();

function read(setting: Setting, params: Params): Omit<Reading, 'text'> {
  const text = params.get(setting.key);
  if (text === undefined) return { value: setting.default };
  let reading = readings.get(setting);
  if (reading?.text !== text) {
    try {
      reading = { text, value: setting.decode(text) };
    } catch (error) {
      reading = { text, value: setting.default, problem: messageOf(error) };
    }
    readings.set(setting, reading);
  }
  return reading;
}

/** A table's values. One that the link spoils takes its default. */
export function readSettings<Table extends Settings>(table: Table, params: Params): Values<Table> {
  const entries = Object.entries(table).map(([name, setting]) => [
    name,
    read(setting, params).value,
  ]);
  return Object.fromEntries(entries) as Values<Table>;
}

/** What is wrong with each key of `params`, given every setting that could be meant. */
export function linkProblems(settings: readonly Setting[], params: Params): Map<string, string> {
  const problems = new Map<string, string>();
  for (const key of params.keys()) {
    const setting = settings.find((candidate) => candidate.key === key);
    const problem = setting ? read(setting, params).problem : `There is no setting ${quoted(key)}.`;
    if (problem) problems.set(key, problem);
  }
  return problems;
}

/** The settings whose values differ between two addresses. */
export function differences(settings: readonly Setting[], x: Params, y: Params): Setting[] {
  return settings.filter((setting) => {
    const usual = setting.encode(setting.default);
    return (x.get(setting.key) ?? usual) !== (y.get(setting.key) ?? usual);
  });
}

/** The table of the view that is on screen. */
export const useShownTable = create<Settings>(() => ({}));

/** The values of a table. The object keeps its identity until one of them changes. */
export function useSettings<Table extends Settings>(table: Table): Values<Table> {
  return useAddress(useShallow(({ params }) => readSettings(table, params)));
}

export function useSetting<Value>(setting: Setting<Value>): Value {
  return useAddress(({ params }) => read(setting, params).value as Value);
}

/** Values as changes to an address. A default is left out of it. */
export function encodeSettings<Table extends Settings>(
  table: Table,
  values: Partial<Values<Table>>,
): Changes {
  return Object.entries(values).map(([name, value]) => {
    const setting = table[name];
    const text = setting.encode(value ?? setting.default);
    return [setting.key, text === setting.encode(setting.default) ? undefined : text];
  });
}

/** Changes some settings in one step. Pass `continuous` for a drag, so that it is one step back. */
export function changeSettings<Table extends Settings>(
  table: Table,
  values: Partial<Values<Table>>,
  continuous = false,
): void {
  changeParams(encodeSettings(table, values), continuous);
}

export function changeSetting<Value>(
  setting: Setting<Value>,
  value: Value,
  continuous = false,
): void {
  changeSettings({ setting }, { setting: value }, continuous);
}

/** The address of a view with these values, and its defaults for the rest. */
export function addressWith<Table extends Settings>(
  view: string,
  table: Table,
  values: Partial<Values<Table>>,
): Address {
  return addressOf(view, withChanges(new Map(), encodeSettings(table, values)));
}
