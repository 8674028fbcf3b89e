import { expect, test } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { createColumn } from '../../src/core/inference/problem.ts';
import { likelihoodOf, partsOf } from '../../src/core/models/cdm/parts.ts';
import { trackedDesign } from '../../src/core/models/cdm/base/structure.ts';
import { findVariant, structureOf } from '../../src/core/models/cdm/variants.ts';
import { valuesOf } from '../../src/core/inference/parameters.ts';
import { simulate } from '../../src/core/models/simulate.ts';

const q = numberedQ([[1], [2], [1, 2], [3], [3], [4], [5], [6], [7]]);
const STEP = 1e-6;

test.each([
  ['ho-kt', 'practice', 'none'],
  ['ho-kt', 'step', 'slip'],
  ['hot-dina', 'practice', 'a'],
  ['ho-nida', 'practice', 'none'],
])(
  "%s's information (%s clock, fixed: %s) equals differences of the gradient, value by value",
  (model, clock, fixed) => {
    const { data, truth } = simulate({ model, q, students: 80, steps: 25, seed: 4 });
    const structure = structureOf(findVariant(model), { clock });
    const problem = likelihoodOf(partsOf(structure, trackedDesign(structure, data))[0]);
    const columns = Object.fromEntries(
      Object.entries(problem.blocks).map(([name, { spec, keys }]) => {
        const value = valuesOf({ ...spec, keys: () => keys }, data, truth);
        return [name, { ...createColumn(keys.length), value }];
      }),
    );
    const free = Object.entries(columns).filter(([name]) => name !== fixed);
    const values = free.flatMap(([, column]) =>
      [...column.value.keys()].map((at) => ({ column, at })),
    );
    const offsets = new Map(
      free.map(([name, own]) => [name, values.findIndex(({ column }) => column === own)]),
    );
    const gradient = () => {
      for (const column of Object.values(columns)) column.gradient.fill(0);
      problem.logLikelihood(columns);
      return values.map(({ column, at }) => column.gradient[at]);
    };

    const before = gradient();
    const size = values.length;
    const matrix = problem.information!(offsets, size);
    expect(values.map(({ column, at }) => column.gradient[at])).toEqual(before);

    const exact = values.map(({ column, at }) => {
      column.value[at] += STEP;
      const after = gradient();
      column.value[at] -= STEP;
      return after.map((slope, i) => (before[i] - slope) / STEP);
    });
    // As correlations, so that one tolerance serves every scale.
    const errors = exact.flatMap((row, i) =>
      row.map(
        (cell, j) =>
          Math.abs(matrix[i * size + j] - cell) / Math.sqrt(Math.abs(exact[i][i] * exact[j][j])),
      ),
    );
    expect(Math.max(...errors)).toBeLessThan(0.002);
  },
);
