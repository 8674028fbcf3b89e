import fc from 'fast-check';
import { expect, test } from 'vitest';
import { prepare } from '../../src/app/plot/prepare.ts';
import { formatAddress, parseAddress } from '../../src/app/state/address.ts';
import { numberField, readNumber } from '../../src/app/state/fields.ts';
import { defineSettings, linkProblems, readSettings } from '../../src/app/state/settings.ts';

test('any settings survive a trip through a URL', () => {
  const key = fc.stringMatching(/^[a-z.]{2,8}$/);
  fc.assert(
    fc.property(fc.array(fc.tuple(key, fc.string({ unit: 'grapheme' }))), (entries) => {
      const address = { view: 'recover', params: new Map(entries) };
      expect(parseAddress(new URL(formatAddress(address), 'http://localhost/').hash)).toEqual(
        address,
      );
    }),
    { seed: 1 },
  );
});

test('a link of an unknown version or of excessive length is refused with the reason', () => {
  expect(parseAddress('#/trace?v=9&prior=0.3')).toMatchObject({
    params: new Map(),
    problem: expect.stringContaining('"9"'),
  });
  expect(parseAddress(`#/trace?x=${'1'.repeat(40_000)}`).problem).toContain('longer than');
});

test('a spoilt value takes its default and is named, and its neighbours are kept', () => {
  const field = numberField({ label: 'Prior', default: 0.4, min: 0, max: 1 });
  const settings = defineSettings({ good: field, bad: field });
  const { params } = parseAddress('#/trace?good=0.7&bad=3&goo');
  expect(readSettings(settings, params)).toEqual({ good: 0.7, bad: 0.4 });
  expect([...linkProblems(Object.values(settings), params).values()]).toEqual([
    'Prior must be a number from 0 to 1, not 3.',
    'There is no setting "goo".',
  ]);
});

test.each([
  ['0,25', 1, 0.25],
  ['0,125', 5000, 0.125],
  ['1,000', 5000, 1000],
  ['1,500', 3, 1.5],
  [' −0.5 ', 3, -0.5],
])('"%s", typed where the most is %d, reads as %d', (text, max, value) => {
  expect(readNumber('It', text, { min: -3, max })).toBe(value);
});

test("a plot's text is escaped, its colours are resolved, and its templates are left alone", () => {
  const trace = {
    name: '<a href="x">var(--ink)</a>',
    line: { color: 'var(--ink)', width: 2 },
    hovertemplate: '<b>%{y}</b>',
  };
  expect(prepare(trace, { resolve: () => 'black', scale: 2 })).toEqual({
    name: '&lt;a href="x"&gt;var(--ink)&lt;/a&gt;',
    line: { color: 'black', width: 4 },
    hovertemplate: '<b>%{y}</b>',
  });
});

test.each([
  ['recover?v=1&model=hot-dina&tab=chains', 'mcmc'],
  ['your-data?v=1&model=kt-nida', 'mcmc'],
  ['recover?v=1&model=hot-dina&method=em', 'em'],
  ['recover?v=1&model=kt', undefined],
  ['recover?v=2&model=hot-dina', undefined],
])('the link %s keeps the method that it was showing', (link, method) => {
  expect(parseAddress(`#/${link}`).params.get('method')).toBe(method);
});
