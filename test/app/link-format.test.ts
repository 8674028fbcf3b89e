import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { parseAddress } from '../../src/app/state/address.ts';
import { linkProblems, readSettings } from '../../src/app/state/settings.ts';
import { SETTINGS } from '../support/places.ts';
import version1 from './link-format-1.json';

const version2 = Object.entries(
  import.meta.glob<Record<string, string>>('./link-format-2/*.json', {
    eager: true,
    import: 'default',
  }),
).map(([path, keys]) => [basename(path, '.json'), keys] as const);

// A link leaves defaults out. Changing one, or dropping a key, needs a new version and a migration.
test.for(version2)('every version 2 key of %s keeps its default', ([view, keys]) => {
  const settings = Object.values(SETTINGS.get(view)!);
  const defaults = Object.fromEntries(
    settings.map((setting) => [setting.key, setting.encode(setting.default)]),
  );
  expect(defaults).toEqual(keys);
  for (const setting of settings)
    expect(setting.decode(defaults[setting.key])).toEqual(setting.default);
});

test.for(Object.entries(version1))(
  'a version 1 link to %s has the settings that it had',
  ([view, keys]) => {
    const table = SETTINGS.get(view)!;
    const shown = (query: Record<string, string>) =>
      readSettings(
        table,
        parseAddress(`#/${view}?${new URLSearchParams({ v: '1', ...query })}`).params,
      );
    // The method is a setting only for a model that has two.
    const chosen = 'model' in keys ? { model: 'hot-dina' } : {};
    const spelledOut = { ...keys, ...chosen };
    expect([...linkProblems(Object.values(table), new Map(Object.entries(spelledOut)))]).toEqual(
      [],
    );
    expect(shown(chosen)).toEqual(shown(spelledOut));
  },
);

test.for([...SETTINGS])(
  'a link cannot take a number in %s past the limits of its control',
  ([, table]) => {
    for (const setting of Object.values(table)) {
      if (!('min' in setting && 'max' in setting)) continue;
      const [min, max] = [Number(setting.min), Number(setting.max)];
      for (const end of [min, max]) expect(setting.decode(String(end)), setting.key).toBe(end);
      for (const past of [min - 1, max + 1])
        expect(() => setting.decode(String(past)), setting.key).toThrow(setting.label);
    }
  },
);

test.for([...SETTINGS])(
  'a long value in a link to %s is refused in a short message',
  ([, table]) => {
    const junk = 'X'.repeat(20_000);
    const settings = Object.values(table);
    const params = new Map([...settings.map(({ key }) => [key, junk] as const), [junk, '']]);
    const problems = [...linkProblems(settings, params).values()];
    expect(problems).toHaveLength(params.size);
    expect(problems.filter(({ length }) => length > 200)).toEqual([]);
  },
);
