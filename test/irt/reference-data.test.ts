import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { fitPoint } from '../../src/core/models/fit.ts';
import { hasShared, sharedData, sharedPath } from '../support/shared.ts';

// The references are from mirt 1.46.1, whose slopes have no factor of 1.7.
describe.skipIf(!hasShared)('maximum likelihood agrees with mirt', () => {
  it.each([
    ['lsat', 'irt-1pl', 'onePL'],
    ['lsat', 'irt-2pl', 'twoPL'],
    ['fractions', 'irt-2pl', 'twoPL'],
  ])('on %s with %s', async (set, model, key) => {
    const reference = JSON.parse(readFileSync(sharedPath(`data/${set}/reference.json`), 'utf8'))[
      key
    ];
    const fit = fitPoint({ model, data: await sharedData(`${set}/responses.csv`), mle: true });
    const [a, b] = ['a', 'b'].map((name) => fit.estimates.filter((value) => value.name === name));
    expect(fit.logLikelihood).toBeCloseTo(reference.logLik, 2);
    expect(b).toHaveLength(reference.b.length);
    a.forEach(({ estimate }, j) => expect(1.7 * estimate).toBeCloseTo(reference.a[j], 2));
    b.forEach(({ estimate }, j) => expect(estimate).toBeCloseTo(reference.b[j], 2));
  });
});
