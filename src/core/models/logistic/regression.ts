/** Logistic regression on practice counts, as a problem for the estimator. */
import type { Dataset } from '../../data/dataset.ts';
import { createColumn, type Block, type Column, type Problem } from '../../inference/problem.ts';
import { sumOf } from '../../math/vectors.ts';
import { proficiency } from '../../inference/specs.ts';
import { crossProducts, designMatrix, scoreAnswers } from './design-matrix.ts';
import { classAverage, type Form } from './features.ts';
import { rankOf } from './rank.ts';

/** How each student's θ enters: not at all, with a standard normal penalty, or without one. */
export type Students = 'none' | 'penalised' | 'free';

/** In the order of the design matrix's columns. */
function blocksOf(
  data: Dataset,
  { features, hasBase, priorSd }: Form,
  students: Students,
): Record<string, Block> {
  const blocks: Record<string, Block> = {};
  for (const { spec, level } of features) {
    const penalty = { mean: 0, sd: priorSd?.(spec) ?? (level ? 0.5 : 2) };
    blocks[spec.name] = { spec, keys: spec.keys(data), start: 0, penalty };
  }
  blocks.base = { spec: classAverage, keys: hasBase ? classAverage.keys(data) : [] };
  if (students === 'none') return blocks;
  const penalty = { mean: 0, sd: 1, population: true };
  const unlinked = students === 'penalised';
  return { ...blocks, theta: { spec: proficiency, keys: data.students, penalty, unlinked } };
}

/** An evaluation costs O(answers × skills an answer needs). */
export function regression(
  data: Dataset,
  form: Form,
  students: Students,
): Problem & { rank(): number } {
  const blocks = blocksOf(data, form, students);
  const base = blocks.base.keys.map(() => 0);
  const matrix = designMatrix(data, form, (n) =>
    students === 'none' ? base : [...base, base.length + n],
  );
  let width = 0;
  const spans = Object.entries(blocks).map(([name, { keys }]) => ({
    name,
    from: width,
    to: (width += keys.length),
  }));
  const weights = createColumn(width);
  const variances = new Float64Array(data.item.length);
  return {
    blocks,
    newton: students === 'none',
    cost: 30 * data.item.length + 3 * matrix.column.length,
    rank: () =>
      students === 'none'
        ? rankOf(matrix, width)
        : rankOf(matrix, width - data.students.length, data.start),
    information(offsets, size) {
      const placeOf = Object.entries(blocks).flatMap(([name, { keys }]) => {
        const offset = offsets.get(name);
        return keys.map((_, i) => (offset === undefined ? -1 : offset + i));
      });
      const products = crossProducts(matrix, variances, placeOf, size);
      const [theta, count] = [offsets.get('theta'), data.students.length];
      if (students !== 'free' || theta === undefined) return products;
      // The curvature of `centre`.
      for (let i = theta; i < theta + count; i++) {
        for (let j = theta; j < theta + count; j++) products[i * size + j] += 1 / count;
      }
      return products;
    },
    logLikelihood(columns) {
      for (const { name, from } of spans) weights.value.set(columns[name].value, from);
      weights.gradient.fill(0);
      weights.curvature.fill(0);
      const total = scoreAnswers(matrix, data.correct, weights, variances);
      for (const { name, from, to } of spans) {
        columns[name].gradient.set(weights.gradient.subarray(from, to));
        columns[name].curvature.set(weights.curvature.subarray(from, to));
      }
      return students === 'free' ? total + centre(columns.theta) : total;
    },
  };
}

/**
 * With no penalty a constant could pass between θ and the rest, so the mean θ is held at 0, as
 * firmly as N standard normal draws would hold it. The term vanishes at the optimum.
 */
function centre({ value, gradient }: Column): number {
  const mean = sumOf(value) / value.length;
  for (let n = 0; n < value.length; n++) gradient[n] -= mean;
  return -0.5 * value.length * mean * mean;
}
