/** The log-likelihood of some effects, and its derivative by each of them. */
import type { Dataset } from '../../../data/dataset.ts';
import { LevelFilter, SCORES, type LinkedAnswers } from '../../../hmm/level-filter.ts';
import { FORGET, GUESS, LEARN, PRIOR, SIZE, SLIP } from '../../../hmm/values.ts';
import {
  createEffects,
  historyEffect,
  populationOf,
  type Effects,
  type Layout,
} from './effects.ts';
import { COVARIATES, covariatesOf, gapSituation, History, SITUATIONS } from './history.ts';
import type { Structure } from './terms.ts';

export interface Answers extends Pick<Dataset, 'students' | 'item'>, LinkedAnswers {
  /** For each answer, the row of `covariates` that governs the learning and forgetting before it. */
  readonly moveRow: Int32Array;
  /** The same for its guess and slip. */
  readonly answerRow: Int32Array;
  /** Of each situation that occurs. */
  readonly covariates: Float64Array;
}

function indexAnswers(data: Dataset, layout: Layout): Answers {
  const { skillOf, keys } = layout;
  const { students, start, item, correct } = data;
  const [previous, moveRow, answerRow] = [0, 1, 2].map(() => new Int32Array(item.length));
  const lastOn = new Int32Array(keys.skill.length).fill(-1);
  const rows = new Int32Array(SITUATIONS).fill(-1);
  const covariates: number[][] = [];
  const rowOf = (situation: number): number =>
    rows[situation] < 0
      ? (rows[situation] = covariates.push(covariatesOf(situation)) - 1)
      : rows[situation];
  for (let student = 0; student < students.length; student++) {
    const history = new History(layout);
    for (let t = start[student]; t < start[student + 1]; t++) {
      const last = lastOn[skillOf[item[t]]];
      lastOn[skillOf[item[t]]] = t;
      previous[t] = last < start[student] ? -1 : last;
      moveRow[t] = rowOf(previous[t] < 0 ? 0 : gapSituation(t - last));
      answerRow[t] = rowOf(history.situationOf(item[t]));
      history.record(item[t], correct[t]);
    }
  }
  return {
    students,
    start,
    item,
    correct,
    previous,
    moveRow,
    answerRow,
    covariates: Float64Array.from(covariates.flat()),
  };
}

export class Likelihood {
  /** These four describe the last evaluation. */
  readonly gradient: Effects;
  readonly scores: Float32Array;
  /** The sums of each student's scores. */
  readonly studentScores: Float64Array;
  /** Each student's weights of the levels, after their last answer. */
  readonly posteriors: Float64Array;
  readonly answers: Answers;
  private readonly structure: Structure;
  private readonly layout: Layout;
  private readonly filter: LevelFilter;
  /** Each item's odds, with its skill's effects. */
  private readonly itemOdds: Float64Array;
  /** What each situation multiplies them by, and the sum of its answers' scores. */
  private readonly situationOdds: Float64Array;
  private readonly situationScores: Float64Array;

  constructor(structure: Structure, layout: Layout, data: Dataset) {
    const levels = structure.levels.weights.length;
    this.structure = structure;
    this.layout = layout;
    this.answers = indexAnswers(data, layout);
    this.filter = new LevelFilter(this.answers, levels);
    this.scores = this.filter.scores;
    this.studentScores = new Float64Array(data.students.length * SCORES.width);
    this.posteriors = new Float64Array(data.students.length * levels);
    this.gradient = createEffects(layout);
    this.itemOdds = this.gradient.item.slice();
    this.situationOdds = new Float64Array(
      (SIZE * this.answers.covariates.length) / COVARIATES.length,
    );
    this.situationScores = this.situationOdds.slice();
  }

  at(effects: Effects): number {
    const { filter, answers, layout } = this;
    this.fillOdds(effects);
    for (const table of [...Object.values(this.gradient), this.situationScores]) table.fill(0);
    const population = populationOf(this.structure, effects);
    const ratios: Float64Array[] = [];
    let logLikelihood = 0;
    for (let student = 0; student < answers.students.length; student++) {
      const [from, to] = [answers.start[student], answers.start[student + 1]];
      const g = layout.groupOf[student];
      ratios[g] ??= population.shifts.map((x, i) =>
        Math.exp(x + effects.group[g * SIZE + (i % SIZE)]),
      );
      this.gather(from, to);
      logLikelihood += filter.run(from, to, population, ratios[g]);
      this.posteriors.set(filter.posterior, student * filter.posterior.length);
      this.studentScores.set(filter.totals, student * SCORES.width);
      this.scatter(from, to, g * SIZE);
    }
    this.sumUp();
    return logLikelihood;
  }

  private fillOdds(effects: Effects): void {
    const { itemOdds, situationOdds, layout, answers } = this;
    const [skillOdds, offsets] = [effects.skill.map(Math.exp), effects.item];
    for (let j = 0, at = 0; j < layout.skillOf.length; j++) {
      for (let column = 0, k = layout.skillOf[j] * SIZE; column < SIZE; column++, at++) {
        itemOdds[at] = skillOdds[k + column] * (offsets[at] === 0 ? 1 : Math.exp(offsets[at]));
      }
    }
    for (let at = 0; at < situationOdds.length; at++) {
      const from = Math.floor(at / SIZE) * COVARIATES.length;
      situationOdds[at] = Math.exp(historyEffect(effects, at % SIZE, answers.covariates, from));
    }
  }

  /** Learning and forgetting follow the previous item of the skill, and the rest this one. */
  private gather(from: number, to: number): void {
    const { item, previous, moveRow, answerRow } = this.answers;
    const { itemOdds, situationOdds } = this;
    const { odds } = this.filter;
    for (let t = from, at = 0; t < to; t++, at += SIZE) {
      const j = item[t] * SIZE;
      const i = previous[t] < 0 ? j : item[previous[t]] * SIZE;
      const gain = previous[t] < 0 ? PRIOR : LEARN;
      const move = moveRow[t] * SIZE;
      const answer = answerRow[t] * SIZE;
      odds[at + gain] = itemOdds[i + gain] * situationOdds[move + gain];
      odds[at + FORGET] = itemOdds[i + FORGET] * situationOdds[move + FORGET];
      odds[at + GUESS] = itemOdds[j + GUESS] * situationOdds[answer + GUESS];
      odds[at + SLIP] = itemOdds[j + SLIP] * situationOdds[answer + SLIP];
    }
  }

  /** The reverse of `gather`: each score goes back to the item and the situation that it came from. */
  private scatter(from: number, to: number, groupRow: number): void {
    const { item, previous, moveRow, answerRow } = this.answers;
    const { item: itemScores, group, proficiency, drift } = this.gradient;
    const { scores, situationScores } = this;
    for (let t = from, at = from * SCORES.width; t < to; t++, at += SCORES.width) {
      const j = item[t] * SIZE;
      const i = previous[t] < 0 ? j : item[previous[t]] * SIZE;
      const gain = previous[t] < 0 ? PRIOR : LEARN;
      const move = moveRow[t] * SIZE;
      const answer = answerRow[t] * SIZE;
      itemScores[i + gain] += scores[at + gain];
      itemScores[i + FORGET] += scores[at + FORGET];
      itemScores[j + GUESS] += scores[at + GUESS];
      itemScores[j + SLIP] += scores[at + SLIP];
      situationScores[move + gain] += scores[at + gain];
      situationScores[move + FORGET] += scores[at + FORGET];
      situationScores[answer + GUESS] += scores[at + GUESS];
      situationScores[answer + SLIP] += scores[at + SLIP];
    }
    const { totals } = this.filter;
    for (let column = 0; column < SIZE; column++) {
      group[groupRow + column] += totals[column];
      proficiency[column] += totals[SCORES.slopes + column];
    }
    drift[0] += totals[SCORES.drift];
    drift[1] += totals[SCORES.drift + 1];
  }

  /** The chain rule, back through `fillOdds`. */
  private sumUp(): void {
    const { gradient, situationScores, layout, answers } = this;
    const { item, skill, base } = gradient;
    for (let j = 0, at = 0; j < layout.skillOf.length; j++) {
      for (let column = 0; column < SIZE; column++)
        skill[layout.skillOf[j] * SIZE + column] += item[at++];
    }
    for (let at = 0; at < skill.length; at++) base[at % SIZE] += skill[at];
    COVARIATES.forEach((source, c) => {
      const slopes = gradient[source];
      for (let at = 0; at < situationScores.length; at++) {
        const x = answers.covariates[Math.floor(at / SIZE) * COVARIATES.length + c];
        slopes[at % SIZE] += x * situationScores[at];
      }
    });
  }
}
