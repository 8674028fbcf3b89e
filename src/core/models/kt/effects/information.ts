/**
 * The information in the answers, as sums of squared scores (Berndt, Hall, Hall & Hausman 1974).
 * It needs no pass of its own, and is never negative.
 */
import { SCORES } from '../../../hmm/level-filter.ts';
import { FORGET, LEARN, SIZE } from '../../../hmm/values.ts';
import { COVARIATES } from './history.ts';
import type { Fitting, Free } from './problem.ts';
import type { Source } from './terms.ts';

/** A sequence's scores are summed over runs of this many answers, so a few long ones give many sums. */
const RUN = 32;

/** Where a source's columns begin among a run's sums. The rest share the first. */
const FIRST: Partial<Record<Source, number>> = {
  proficiency: SCORES.slopes,
  drift: SCORES.drift,
  ...Object.fromEntries(COVARIATES.map((source, c) => [source, SCORES.width + c * SIZE])),
};

/**
 * Adds a skill's information to the lower triangle of a matrix, with a row for each term in turn.
 * For a term of offsets, that is the information on a shift of them all. Returns each `ownShare`.
 */
export function informationBySkill(
  { likelihood, layout }: Fitting,
  terms: readonly Free[],
): (skill: number, matrix: Float64Array, width: number) => Float64Array {
  const { scores, answers } = likelihood;
  const { item, previous, moveRow, answerRow, covariates } = answers;
  const isFollowed = new Uint8Array(item.length);
  for (let t = 0; t < item.length; t++) if (previous[t] >= 0) isFollowed[previous[t]] = 1;
  const ends = (layout.keys.skill ?? []).map((): number[] => []);
  for (let t = 0; t < item.length; t++) if (!isFollowed[t]) ends[layout.skillOf[item[t]]].push(t);

  const sums = new Float64Array(SCORES.width + COVARIATES.length * SIZE);
  const run = new Float64Array(terms.length);
  const parts = terms.flatMap(({ source, into, spec, values }, row) =>
    into.map(([column, sign]) => ({
      row,
      from: (FIRST[source] ?? 0) + column,
      factor: spec.scale === 'positive' ? sign * values[0] : sign,
    })),
  );
  function addAnswer(t: number): void {
    const at = t * SCORES.width;
    for (let i = 0; i < SCORES.width; i++) sums[i] += scores[at + i];
    for (let c = 0, to = SCORES.width; c < COVARIATES.length; c++, to += SIZE) {
      const x = covariates[moveRow[t]][c] + covariates[answerRow[t]][c];
      for (let i = LEARN; x !== 0 && i < SIZE; i++) sums[to + i] += x * scores[at + i];
    }
  }
  return (skill, matrix, width) => {
    const fourth = new Float64Array(terms.length);
    for (const end of ends[skill]) {
      for (let t = end; t >= 0;) {
        sums.fill(0);
        run.fill(0);
        for (let left = RUN; left > 0 && t >= 0; left--, t = previous[t]) addAnswer(t);
        for (const { row, from, factor } of parts) run[row] += factor * sums[from];
        for (let i = 0; i < run.length; i++) {
          const score = run[i];
          fourth[i] += score * score * score * score;
          for (let j = 0, at = i * width; j <= i; j++) matrix[at + j] += score * run[j];
        }
      }
    }
    return fourth.map((sum, i) => ownShare(matrix[i * width + i], sum));
  };
}

/** The information on each of a term's offsets. A group's answers count student by student. */
export function offsetInformation(
  { likelihood, layout }: Fitting,
  term: Free,
): Record<'information' | 'shares', Float64Array> {
  const { scores, answers } = likelihood;
  const { start, item, previous } = answers;
  const [[first, firstSign], [second, secondSign] = [0, 0]] = term.into;
  const [byItem, isMove] = [term.source === 'item', first === LEARN || first === FORGET];
  const [information, fourth] = [0, 1].map(() => new Float64Array(term.keys.length));
  const add = (row: number, square: number): void => {
    information[row] += square;
    fourth[row] += square * square;
  };
  for (let student = 0; student < answers.students.length; student++) {
    let sum = 0;
    for (let t = start[student], at = t * SCORES.width; t < start[student + 1]; t++) {
      const score = firstSign * scores[at + first] + secondSign * scores[at + second];
      at += SCORES.width;
      sum += score;
      if (byItem && score !== 0) add(item[isMove ? previous[t] : t], score * score);
    }
    if (!byItem) add(layout.groupOf[student], sum * sum);
  }
  return { information, shares: fourth.map((sum, row) => ownShare(information[row], sum)) };
}

/** From Σ score² and Σ score⁴: the share of the information that a typical score supplies itself. */
function ownShare(squares: number, fourth: number): number {
  return fourth > 0 ? fourth / (squares * squares) : 0;
}
