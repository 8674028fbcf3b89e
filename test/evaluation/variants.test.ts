import { expect, test } from 'vitest';
import {
  parseVariant,
  shortestVariant,
  writeVariant,
} from '../../src/core/analysis/evaluation/variants.ts';

test('equal variants have one shortest form', () => {
  const forms = [
    'kt:forgetting=on:guess-by=item',
    'bkt: guess-by = item :learn-by=skill:forgetting=on',
  ];
  const [first, second] = forms.map((text) => writeVariant(shortestVariant(parseVariant(text))));
  expect([first, second]).toEqual([forms[0], forms[0]]);
});

test.each([
  ['kt:forgetting', 'not a variant'],
  ['guess-by=item', 'after a colon'],
  ['kt:forgetting=on:forgetting=off', 'each switch once'],
  ['kt:forgetting=yes', 'must be one of off, on'],
  ['pfa:forgetting=on', 'PFA has no setting "forgetting"'],
  ['kt:__proto__=on', 'no setting'],
])('%s is refused', (text, cause) => expect(() => parseVariant(text)).toThrow(cause));
