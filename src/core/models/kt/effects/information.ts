/**
 * The information in the answers, as sums of squared scores (Berndt, Hall, Hall & Hausman 1974).
 * It needs no pass of its own, and is never negative.
 */
import { SCORES } from '../../../hmm/level-filter.ts';
import { FORGET, GUESS, LEARN, SIZE, SLIP } from '../../../hmm/values.ts';
import { invert } from '../../../inference/arrowhead.ts';
import { COVARIATES } from './history.ts';
import type { Fitting, Free } from './problem.ts';
import type { Source } from './terms.ts';

/** A sequence's scores are summed over runs of this many answers, so a few long ones give many sums. */
const RUN = 32;
/** A run sums the filter's scores, and for each covariate those of the two parameters that it moves. */
const SUMS = SCORES.width + 2 * COVARIATES.length;
/** A skill keeps the products of its runs' sums, and then the fourth powers of the first five. */
const KEPT = SUMS * SUMS + SIZE;

function sumFor(source: Source, column: number): number {
  const c = COVARIATES.findIndex((covariate) => covariate === source);
  if (c >= 0) return SCORES.width + 2 * c + Number(column === FORGET || column === SLIP);
  return (
    column + (source === 'proficiency' ? SCORES.slopes : source === 'drift' ? SCORES.drift : 0)
  );
}

function runProducts({ likelihood, layout }: Fitting): Float64Array {
  const { scores, answers } = likelihood;
  const { item, previous, moveRow, answerRow, covariates } = answers;
  const skills = layout.keys.skill.length;
  const products = new Float64Array(skills * KEPT);
  const [sums, lengths] = [new Float64Array(skills * SUMS), new Int32Array(skills)];
  for (let t = 0; t < item.length; t++) {
    const skill = layout.skillOf[item[t]];
    if (previous[t] < 0 || lengths[skill] === RUN) {
      endRun(sums, products, skill);
      lengths[skill] = 0;
    }
    lengths[skill]++;
    const at = t * SCORES.width;
    let to = skill * SUMS;
    for (let i = 0; i < SCORES.width; i++) sums[to++] += scores[at + i];
    for (let c = 0; c < COVARIATES.length; c++, to += 2) {
      const x = covariates[(c === 0 ? moveRow[t] : answerRow[t]) * COVARIATES.length + c];
      if (x === 0) continue;
      sums[to] += x * scores[at + (c === 0 ? LEARN : GUESS)];
      sums[to + 1] += x * scores[at + (c === 0 ? FORGET : SLIP)];
    }
  }
  for (let skill = 0; skill < skills; skill++) endRun(sums, products, skill);
  return products;
}

/** The places of a run's sums that are not 0, which in a short run are few. */
const used = new Int32Array(SUMS);

/** Adds to the lower triangle of a skill's products, and empties its run. */
function endRun(sums: Float64Array, products: Float64Array, skill: number): void {
  const from = skill * SUMS;
  let count = 0;
  for (let i = 0; i < SUMS; i++) {
    const sum = sums[from + i];
    if (sum === 0) continue;
    used[count++] = i;
    for (let j = 0, row = skill * KEPT + i * SUMS; j < count; j++)
      products[row + used[j]] += sum * sums[from + used[j]];
    if (i < SIZE) products[skill * KEPT + SUMS * SUMS + i] += sum * sum * sum * sum;
  }
  for (let j = 0; j < count; j++) sums[from + used[j]] = 0;
}

/** Drift shows in all of a student's skills together. This is the information that the runs miss. */
function acrossSkills({ likelihood }: Fitting, products: Float64Array, column: number): number {
  const { studentScores } = likelihood;
  let missed = 0;
  for (let at = column; at < studentScores.length; at += SCORES.width)
    missed += studentScores[at] ** 2;
  for (let at = column * (SUMS + 1); at < products.length; at += KEPT) missed -= products[at];
  return Math.max(missed, 0);
}

export interface SkillInformation {
  /** Adds to a matrix with a row for each term. A term of offsets stands for a shift of them all. */
  addTo(matrix: Float64Array, width: number, skill: number): void;
  /** See `ownShare`. */
  shareOf(skill: number, column: number): number;
}

export function skillInformation(fitting: Fitting, terms: readonly Free[]): SkillInformation {
  const products = runProducts(fitting);
  const parts = terms.flatMap(({ source, into, spec, values }, row) =>
    into.map(([column, factor]) => ({
      row,
      sum: sumFor(source, column),
      factor: spec.scale === 'positive' ? factor * values[0] : factor,
    })),
  );
  return {
    addTo(matrix, width, skill) {
      for (const { row, sum, factor } of skill === 0 ? parts : []) {
        if (terms[row].source !== 'drift') continue;
        matrix[row * width + row] += factor * factor * acrossSkills(fitting, products, sum);
      }
      for (const x of parts) {
        for (const y of parts) {
          if (y.row > x.row) break;
          const at = skill * KEPT + Math.max(x.sum, y.sum) * SUMS + Math.min(x.sum, y.sum);
          matrix[x.row * width + y.row] += x.factor * y.factor * products[at];
        }
      }
    },
    shareOf: (skill, column) =>
      ownShare(
        products[skill * KEPT + column * (SUMS + 1)],
        products[skill * KEPT + SUMS * SUMS + column],
      ),
  };
}

/** The score of one answer or student, which begins at `at`, by one of a term's offsets. */
function offsetScore({ into }: Free, scores: Float32Array | Float64Array, at: number): number {
  let score = 0;
  for (let i = 0; i < into.length; i++) score += into[i][1] * scores[at + into[i][0]];
  return score;
}

/** The information on each of a term's offsets. A group's answers count student by student. */
export function offsetInformation(
  { likelihood, layout }: Fitting,
  term: Free,
): Record<'information' | 'shares', Float64Array> {
  const { item, previous } = likelihood.answers;
  const [rowOf, scores] =
    term.source === 'item' ? [item, likelihood.scores] : [layout.groupOf, likelihood.studentScores];
  const isMove = term.source === 'item' && [LEARN, FORGET].includes(term.into[0][0]);
  const [information, fourth] = [0, 1].map(() => new Float64Array(term.keys.length));
  for (let i = 0; i < rowOf.length; i++) {
    const square = offsetScore(term, scores, i * SCORES.width) ** 2;
    if (square === 0) continue;
    const row = rowOf[isMove ? previous[i] : i];
    information[row] += square;
    fourth[row] += square * square;
  }
  return { information, shares: fourth.map((sum, row) => ownShare(information[row], sum)) };
}

/**
 * What each group's variance gains because its offsets trade off with each other, as a higher prior
 * does with a higher guess. Students are independent, so their scores give the whole matrix.
 */
export function groupTradeOffs({ free, likelihood, layout }: Fitting, term: Free): number[] {
  const terms = free.filter(({ source }) => source === 'group');
  const size = terms.length;
  const matrices = term.keys.map(() => new Float64Array(size * size));
  const others = term.keys.map(() => 1);
  layout.groupOf.forEach((group, n) => {
    const sums = terms.map((own) => offsetScore(own, likelihood.studentScores, n * SCORES.width));
    sums.forEach((x, i) => sums.forEach((y, j) => (matrices[group][i * size + j] += x * y)));
    others[group] -= 1 / layout.groupOf.length;
  });
  const at = terms.indexOf(term) * (size + 1);
  return matrices.map((matrix, group) => {
    terms.forEach(({ sd }, i) => (matrix[i * (size + 1)] += sd ** -2));
    return Math.max(others[group] * (invert(matrix, size, size)[at] - 1 / matrix[at]), 0);
  });
}

/** From Σ score² and Σ score⁴: the share of the information that a typical score supplies itself. */
function ownShare(squares: number, fourth: number): number {
  return fourth > 0 ? fourth / (squares * squares) : 0;
}
