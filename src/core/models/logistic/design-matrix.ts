/** A sparse matrix with a row for each answer, and the logistic regression's sums over it. */
import type { Dataset } from '../../data/dataset.ts';
import type { Column } from '../../inference/problem.ts';
import { HUGE } from '../../math/underflow.ts';
import { Counts } from './counts.ts';
import type { Form } from './features.ts';

/** Answer i owns the entries from first[i] to before first[i + 1]. Zeros are left out. */
export interface DesignMatrix {
  readonly first: Int32Array;
  readonly column: Int32Array;
  readonly level: Float64Array;
}

/**
 * The columns are each feature's weights in turn, and then those of the constant terms.
 *
 * @param constantsOf The constant terms that a student's answers have, counted from 0.
 */
export function designMatrix(
  data: Dataset,
  form: Form,
  constantsOf: (student: number) => readonly number[],
): DesignMatrix {
  const { students, q, start, item, correct } = data;
  const { features } = form;
  const offsets = [0];
  features.forEach(({ spec }, f) => offsets.push(offsets[f] + spec.keys(data).length));
  const uses = item.reduce((sum, j) => sum + q.skillsOf[j].length, 0);
  const entries = features.reduce(
    (sum, { over }) => sum + (over === 'skill' ? uses : item.length),
    item.length * constantsOf(0).length,
  );
  const first = new Int32Array(item.length + 1);
  const column = new Int32Array(entries);
  const level = new Float64Array(entries);
  let at = 0;
  const add = (feature: number, key: number, value: number): void => {
    column[at] = offsets[feature] + key;
    level[at++] = value;
  };
  for (let student = 0; student < students.length; student++) {
    const counts = new Counts(q, form);
    const constants = constantsOf(student);
    for (let i = start[student]; i < start[student + 1]; first[++i] = at) {
      counts.terms(item[i], add);
      for (const constant of constants) add(features.length, constant, 1);
      counts.record(item[i], correct[i]);
    }
  }
  return { first, column, level };
}

/** The Bernoulli log-likelihood. It adds the score Xᵀ(y − p) and the diagonal of XᵀWX, and notes W = p (1 − p). */
export function scoreAnswers(
  { first, column, level }: DesignMatrix,
  correct: Uint8Array,
  { value, gradient, curvature }: Column,
  variances: Float64Array,
): number {
  let total = 0;
  // Factors between 1 and 2, multiplied up so that few logarithms are taken.
  let product = 1;
  for (let i = 0; i < correct.length; i++) {
    const end = first[i + 1];
    let logit = 0;
    for (let at = first[i]; at < end; at++) logit += value[column[at]] * level[at];
    const sign = 2 * correct[i] - 1;
    const margin = sign * logit;
    const odds = Math.exp(-Math.abs(margin));
    const likelier = 1 / (1 + odds);
    const residual = sign * likelier * (margin < 0 ? 1 : odds);
    const variance = (variances[i] = likelier * likelier * odds);
    for (let at = first[i]; at < end; at++) {
      gradient[column[at]] += residual * level[at];
      curvature[column[at]] += variance * level[at] * level[at];
    }
    total += Math.min(margin, 0);
    product *= 1 + odds;
    if (product < HUGE) continue;
    total -= Math.log(product);
    product = 1;
  }
  return total - Math.log(product);
}

/** XᵀWX for the answers' variances W. `placeOf` gives each column's row, or −1 to leave it out. */
export function crossProducts(
  { first, column, level }: DesignMatrix,
  variances: Float64Array,
  placeOf: readonly number[],
  size: number,
): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let i = 0; i < variances.length; i++) {
    for (let x = first[i], end = first[i + 1]; x < end; x++) {
      const row = placeOf[column[x]] * size;
      if (row < 0) continue;
      const weight = variances[i] * level[x];
      for (let y = first[i]; y < end; y++) {
        const place = placeOf[column[y]];
        if (place >= 0) matrix[row + place] += weight * level[y];
      }
    }
  }
  return matrix;
}
