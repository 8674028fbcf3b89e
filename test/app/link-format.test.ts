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

function openVersion1(path: string, query: object) {
  const { view, params } = parseAddress(`#/${path}?${new URLSearchParams({ v: '1', ...query })}`);
  const table = SETTINGS.get(view)!;
  const problems = [...linkProblems(Object.values(table), params)];
  return { view, problems, values: readSettings(table, params) };
}

test.for(Object.entries(version1))(
  'a version 1 link to %s has the settings that it had',
  ([view, keys]) => {
    // The method is a setting only for a model that has two.
    const chosen = 'model' in keys ? { model: 'hot-dina' } : {};
    const spelledOut = openVersion1(view, { ...keys, ...chosen });
    expect(spelledOut).toMatchObject({ view, problems: [] });
    expect(openVersion1(view, chosen)).toEqual(spelledOut);
  },
);

test('a version 1 link to "What error costs" opens it in Tutor, with its settings', () => {
  const defaults = openVersion1('sample-size', { ...version1['sample-size'], tab: 'cost' });
  expect(defaults).toMatchObject({
    view: 'tutor',
    problems: [],
    values: { tab: 'cost', most: 30 },
  });
  expect(openVersion1('sample-size', { tab: 'cost' })).toEqual(defaults);
  const changed = {
    prior: 0.1,
    learn: 0.3,
    guess: 0.2,
    slip: 0.15,
    steps: 9,
    fewest: 3,
    protocol: 'both',
    iterations: 7,
    seed: 5,
    replicates: 50,
    threshold: 0.8,
    earlyWeight: 3,
    extraWeight: 2,
  };
  const opened = openVersion1('sample-size', { ...changed, tab: 'cost', unequal: 1, margin: 0.1 });
  expect(opened).toEqual({
    ...defaults,
    values: { ...defaults.values, ...changed, unequal: true },
  });
});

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
