/** The reading options as the command line spells them. */
import {
  EVERY_QUESTION,
  ROLES,
  ROW_ROLES,
  type ReadOptions,
  type Role,
  type RowRole,
} from './options.ts';

const kebab = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const columnFlag = (role: Role): string => `--${kebab(role).replace(/s$/, '')}-column`;
export const rowFlag = (role: RowRole): string => `--${kebab(role)}-row`;

/** A list is given one member at a time, so its flag is singular. */
export const flagOf = (key: string): string =>
  `--${kebab(key).replace(/^((?:skip|add)-.*)s$/, '$1')}`;

/** A word as a POSIX shell needs it. */
export function shellWord(word: string): string {
  return /^[\w.,:=/@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

type Values = readonly (string | number)[];

const repeat = (flag: string, values: Values = []): string[] =>
  values.flatMap((value) => [flag, String(value)]);

const orNone = (values?: Values): Values | undefined => (values?.length === 0 ? ['none'] : values);

/** The arguments that give these options. */
export function argumentsFor({ columns, rows, fullMarks = {}, ...simple }: ReadOptions): string[] {
  const marks = Object.entries(fullMarks).map(([name, full]) =>
    name === EVERY_QUESTION ? full : `${name}=${full}`,
  );
  return [
    ...Object.entries(simple).flatMap(([key, value]) =>
      value === true
        ? [flagOf(key)]
        : repeat(flagOf(key), value === false ? [] : [value ?? []].flat()),
    ),
    ...repeat('--full-marks', marks),
    ...ROLES.flatMap((role) => repeat(columnFlag(role), orNone(columns?.[role]))),
    ...ROW_ROLES.flatMap((role) =>
      repeat(rowFlag(role), rows?.[role] && [rows[role].join() || 'none']),
    ),
  ];
}
