import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { hasShared, sharedData, sharedPath } from '../support/shared.ts';

describe.skipIf(!hasShared)('real data', () => {
  test("DINA reaches CDM 8.3's likelihood and item parameters on the fractions test", async () => {
    const cdm = JSON.parse(
      readFileSync(sharedPath('data/fractions/reference.json'), 'utf8'),
    ).dinaTight;
    const data = await sharedData('fractions/responses.csv', 'fractions/qmatrix.csv');
    const fit = fitPoint({ model: 'dina', data, mle: true });
    expect(fit.logLikelihood).toBeCloseTo(cdm.logLik, 2);
    expect(2 * fit.freeParameters! - 2 * fit.logLikelihood).toBeCloseTo(cdm.AIC, 1);
    const values = toParameters(fit.estimates);
    for (const name of ['guess', 'slip']) {
      const ours = cdm.items.map((item: string) => values.get(name)!.get(item));
      expect(ours).toEqual(cdm[name].map((value: number) => expect.closeTo(value, 3)));
    }
  });

  // No higher peak has turned up in thousands of climbs, and about one random start in ten reaches it.
  test.each([1, 2])(
    'the LLM finds its highest peak on the fractions test (seed %i)',
    async (seed) => {
      const data = await sharedData('fractions/responses.csv', 'fractions/qmatrix.csv');
      const fit = fitPoint({ model: 'llm', data, seed, intervals: false });
      expect(fit.logLikelihood).toBeCloseTo(-4276.75, 1);
    },
  );

  test('111 skills are predicted by a factored filter', async () => {
    const data = await sharedData('algebra/large.csv', 'algebra/large-qmatrix.csv');
    const { truth } = simulate({ model: 'kt-dina', q: data.q, students: 1, steps: 1, seed: 1 });
    const { correct, notices } = predict({ model: 'kt-dina', data, parameters: truth });
    expect(correct.every((p) => p > 0 && p < 1)).toBe(true);
    expect(notices.join()).toMatch(/61 skills .* factored filter/);
  });
});
