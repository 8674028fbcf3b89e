/** The log-likelihood of some effects, and its derivative by each of them. */
import type { Dataset } from '../../../data/dataset.ts';
import { LevelFilter, SCORES, type LinkedAnswers } from '../../../hmm/level-filter.ts';
import { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP } from '../../../hmm/values.ts';
import { createEffects, populationOf, type Effects, type Layout } from './effects.ts';
import { COVARIATES, covariatesOf, gapSituation, History, SITUATIONS } from './history.ts';
import type { Structure } from './terms.ts';

export interface Answers extends Dataset, LinkedAnswers {
  /** For each answer, the row of `covariates` that governs the learning and forgetting before it. */
  readonly moveRow: Int32Array;
  /** The same for its guess and slip. */
  readonly answerRow: Int32Array;
  /** Of each situation that occurs. */
  readonly covariates: readonly (readonly number[])[];
}

export function indexAnswers(data: Dataset, { skillOf, keys }: Layout): Answers {
  const { start, item, correct } = data;
  const [previous, moveRow, answerRow] = [0, 1, 2].map(() => new Int32Array(item.length));
  const lastOn = new Int32Array(keys.skill?.length ?? 0).fill(-1);
  const rows = new Int32Array(SITUATIONS).fill(-1);
  const covariates: number[][] = [];
  const rowOf = (situation: number): number =>
    rows[situation] < 0
      ? (rows[situation] = covariates.push(covariatesOf(situation)) - 1)
      : rows[situation];
  for (let student = 0; student < data.students.length; student++) {
    const history = new History();
    for (let t = start[student]; t < start[student + 1]; t++) {
      const last = lastOn[skillOf[item[t]]];
      lastOn[skillOf[item[t]]] = t;
      previous[t] = last < start[student] ? -1 : last;
      moveRow[t] = rowOf(previous[t] < 0 ? 0 : gapSituation(t - last));
      answerRow[t] = rowOf(history.situationOf(item[t]));
      history.record(item[t], correct[t]);
    }
  }
  return { ...data, previous, moveRow, answerRow, covariates };
}

/** The rows of a table that every answer reads, or adds its scores to. */
type Rows = Record<'skill' | 'item' | 'group' | 'situation', Float64Array>;

export class Likelihood {
  /** These three describe the last evaluation. */
  readonly gradient: Effects;
  readonly scores: Float32Array;
  /** Each student's weights of the levels, after their last answer. */
  readonly posteriors: Float64Array;
  readonly answers: Answers;
  private readonly structure: Structure;
  private readonly layout: Layout;
  private readonly filter: LevelFilter;
  private readonly odds: Rows;
  private readonly sums: Rows;

  constructor(structure: Structure, layout: Layout, data: Dataset) {
    const levels = structure.levels.weights.length;
    this.structure = structure;
    this.layout = layout;
    this.answers = indexAnswers(data, layout);
    this.filter = new LevelFilter(this.answers, levels);
    this.scores = this.filter.scores;
    this.posteriors = new Float64Array(data.students.length * levels);
    this.gradient = createEffects(layout);
    [this.odds, this.sums] = [createEffects(layout), this.gradient].map(
      ({ skill, item, group }) => {
        return {
          skill,
          item,
          group,
          situation: new Float64Array(SIZE * this.answers.covariates.length),
        };
      },
    );
  }

  at(effects: Effects): number {
    const { odds, sums, gradient, filter, answers } = this;
    const weights = COVARIATES.map((source) => effects[source]);
    odds.situation.fill(0);
    eachWeight(answers, (at, c, column, x) => (odds.situation[at] += x * weights[c][column]));
    exponentials(odds.situation, odds.situation);
    for (const by of ['skill', 'item', 'group'] as const) exponentials(effects[by], odds[by]);
    for (const table of [...Object.values(gradient), sums.situation]) table.fill(0);

    const population = populationOf(this.structure, effects);
    const ratios = population.shifts.map(Math.exp);
    let logLikelihood = 0;
    for (let student = 0; student < answers.students.length; student++) {
      this.gather(student);
      logLikelihood += filter.run(student, population, ratios);
      this.posteriors.set(filter.posterior, student * filter.posterior.length);
      this.scatter(student);
    }
    const slopes = COVARIATES.map((source) => gradient[source]);
    eachWeight(answers, (at, c, column, x) => (slopes[c][column] += x * sums.situation[at]));
    gradient.skill.forEach((score, at) => (gradient.base[at % SIZE] += score));
    return logLikelihood;
  }

  /** Learning and forgetting follow the previous item of the skill, and the rest this one. */
  private gather(student: number): void {
    const { start, item: itemOf, previous, moveRow, answerRow } = this.answers;
    const { skill, item, group, situation } = this.odds;
    const { skillOf, groupOf } = this.layout;
    const { odds } = this.filter;
    const g = groupOf[student] * SIZE;
    for (let t = start[student], at = 0; t < start[student + 1]; t++, at += SIZE) {
      const k = skillOf[itemOf[t]] * SIZE;
      const j = itemOf[t] * SIZE;
      const a = answerRow[t] * SIZE;
      const m = moveRow[t] * SIZE;
      const gain = previous[t] < 0 ? PRIOR : LEARN;
      const i = previous[t] < 0 ? j : itemOf[previous[t]] * SIZE;
      odds[at + gain] = skill[k + gain] * group[g + gain] * item[i + gain] * situation[m + gain];
      odds[at + FORGET] =
        skill[k + FORGET] * group[g + FORGET] * item[i + FORGET] * situation[m + FORGET];
      odds[at + GUESS] =
        skill[k + GUESS] * group[g + GUESS] * item[j + GUESS] * situation[a + GUESS];
      odds[at + SLIP] = skill[k + SLIP] * group[g + SLIP] * item[j + SLIP] * situation[a + SLIP];
    }
  }

  private scatter(student: number): void {
    const { start, item: itemOf, previous, moveRow, answerRow } = this.answers;
    const { skill, item, group, situation } = this.sums;
    const { proficiency, drift } = this.gradient;
    const { skillOf, groupOf } = this.layout;
    const { scores } = this;
    const g = groupOf[student] * SIZE;
    const add = (at: number, column: number, k: number, j: number, s: number): void => {
      const score = scores[at + column];
      skill[k + column] += score;
      item[j + column] += score;
      group[g + column] += score;
      situation[s + column] += score;
      proficiency[column] += scores[at + SCORES.slopes + column];
    };
    for (let t = start[student]; t < start[student + 1]; t++) {
      const at = t * SCORES.width;
      const k = skillOf[itemOf[t]] * SIZE;
      const j = itemOf[t] * SIZE;
      const i = previous[t] < 0 ? j : itemOf[previous[t]] * SIZE;
      add(at, previous[t] < 0 ? PRIOR : LEARN, k, i, moveRow[t] * SIZE);
      add(at, FORGET, k, i, moveRow[t] * SIZE);
      add(at, GUESS, k, j, answerRow[t] * SIZE);
      add(at, SLIP, k, j, answerRow[t] * SIZE);
      drift[0] += scores[at + SCORES.drift];
      drift[1] += scores[at + SCORES.drift + 1];
    }
  }
}

function exponentials(from: Float64Array, to: Float64Array): void {
  for (let i = 0; i < from.length; i++) to[i] = from[i] === 0 ? 1 : Math.exp(from[i]);
}

/** Visits each cell of the situations' table, once for each covariate c whose value x is not 0 there. */
function eachWeight(
  { covariates }: Answers,
  visit: (at: number, c: number, column: number, x: number) => void,
): void {
  for (let row = 0; row < covariates.length; row++) {
    for (let c = 0; c < COVARIATES.length; c++) {
      const x = covariates[row][c];
      for (let column = 0; x !== 0 && column < SIZE; column++)
        visit(row * SIZE + column, c, column, x);
    }
  }
}
