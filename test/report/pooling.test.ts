import { inverse, Matrix } from 'ml-matrix';
import { expect, it } from 'vitest';
import { createColumn } from '../../src/core/inference/problem.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { likelihoodOf, partsOf } from '../../src/core/models/cdm/parts.ts';
import { findVariant, structureOf } from '../../src/core/models/cdm/variants.ts';
import { nestedNormal } from '../../src/core/models/cdm/pooled/nested-normal.ts';
import { pool } from '../../src/core/models/cdm/pooled/pooling.ts';
import { quiz } from './classes.ts';

it('a nested normal is the multivariate normal with its covariance matrix', () => {
  const [groupOf, within, values] = [
    [0, 0, 7, 7, 3],
    [0.3, 1.5, 0.3, 0.4, 0.5],
    [1, -2, 0.5, 3, 2],
  ];
  const covariance = within.map((sd, i) =>
    within.map(
      (_, j) => 0.6 ** 2 + +(groupOf[i] === groupOf[j]) * 0.25 ** 2 + +(i === j) * sd ** 2,
    ),
  );
  const departures = Matrix.columnVector(values).sub(1.5);
  const slopes = inverse(new Matrix(covariance)).mmul(departures).neg();
  const found = nestedNormal({ mean: 1.5, overall: 0.6, between: 0.25, groupOf, within }, values);
  expect(found.logDensity).toBeCloseTo(slopes.dot(departures) / 2, 10);
  found.gradient.forEach((slope, i) => expect(slope).toBeCloseTo(slopes.get(i, 0), 10));
});

it('the pooled objective has the gradient that finite differences give', () => {
  const { data } = quiz(1, { crossed: true, miskeyed: 2 });
  const structure = structureOf(findVariant('ho-dina'));
  const { blocks, logLikelihood } = pool(likelihoodOf(partsOf(structure, data)[0]), data);
  const random = createRandom(1);
  const columns = Object.fromEntries(
    Object.entries(blocks).map(([name, { keys }]) => [
      name,
      { ...createColumn(keys.length), value: Float64Array.from(keys, () => 0.1 + 0.4 * random()) },
    ]),
  );
  logLikelihood(columns);
  const slopes = Object.values(columns).map(({ gradient }) => [...gradient]);
  Object.values(columns).forEach(({ value }, c) =>
    value.forEach((x, i) => {
      const [up, down] = [1e-6, -1e-6, 0].map(
        (step) => ((value[i] = x + step), logLikelihood(columns)),
      );
      expect(slopes[c][i]).toBeCloseTo((up - down) / 2e-6, 4);
    }),
  );
});
