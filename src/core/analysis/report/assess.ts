/** All that verdicts rest on, short of a threshold. This is the costly part of a class report. */
import { mean } from 'simple-statistics';
import { checkNumber } from '../../text/errors.ts';
import { clamp } from '../../math/clamp.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { toParameters } from '../../inference/parameters.ts';
import { predict } from '../../models/predict.ts';
import { forecast, trackedSkills } from '../../models/base/tracing.ts';
import type { Dataset } from '../../data/dataset.ts';
import type { Kind } from '../../data/read/kind.ts';
import { naturalOrder } from '../../text/wording.ts';
import { estimatesBySkill, type ClassRequest } from './class-summary.ts';
import { analyseItems, type ItemSummary } from '../../data/item-analysis.ts';
import { hasIntervals, plausibleValues } from './plausible-values.ts';
import { practisedBy } from './practice.ts';
import { lastOf, scoresOf, type Scores } from './scores.ts';
import { separatedInPractice, separatedInTest } from './separation.ts';
import { sortAnswers } from './test-order.ts';

export interface SkillEvidence {
  readonly name: string;
  /** The share of recent answers that are right. */
  readonly level: number;
  /** Whether the answers show that students differ in knowing it. */
  readonly separated: boolean;
  /** 1 − slip − guess, where the model has them. */
  readonly gap?: number;
  /** The chance of learning it from one answer. */
  readonly learn: number;
  /** The longest run of answers on it, and the chance of mastery if all were right. */
  readonly perfect: { readonly answers: number; readonly probability: number };
}

export interface Assessment extends Scores {
  readonly as: Kind;
  /** Empty for a model that tracks no mastery. */
  readonly skills: readonly SkillEvidence[];
  /** Mastery after the student's last answer, averaged over plausible parameters. By cell. */
  readonly probability: Float64Array;
  /** Whether the parameters had intervals to allow for. */
  readonly uncertain: boolean;
  readonly items: readonly ItemSummary[];
}

/** How many of a student's last answers on a skill are recent. */
export const RECENT: Readonly<Record<Kind, number>> = { test: Infinity, practice: 5 };
/** Pairs of passes through the answers. Large files get fewer, and have less uncertainty to cover. */
const PAIRS = { least: 2, most: 12, answers: 300_000 };
/** No threshold needs a longer run of right answers. */
const LONGEST_RUN = 50;
const MOST_CELLS = 1e8;

/** For each skill, the items of the student who answered most on it. */
function longestRuns(data: Dataset, skillsOf: number[][], { answers }: Scores): number[][] {
  const skills = answers.length / data.students.length;
  return Array.from({ length: skills }, (_, k) => {
    const n = data.students.reduce(
      (most, _name, m) => (answers[m * skills + k] > answers[most * skills + k] ? m : most),
      0,
    );
    const items = data.item.subarray(data.start[n], data.start[n + 1]);
    return [...items].filter((j) => skillsOf[j].includes(k));
  });
}

/** The data, with one more student for each of `runs`, who answers its items rightly. */
function withPerfectStudents(data: Dataset, runs: readonly (readonly number[])[]): Dataset {
  const { students, groupOf, start, item, correct } = data;
  const added = runs.flat();
  const all = new Int32Array(item.length + added.length);
  all.set(item);
  all.set(added, item.length);
  const right = new Uint8Array(all.length).fill(1);
  right.set(correct);
  let end = item.length;
  return {
    q: data.q,
    students: [...students, ...runs.map((_, i) => `\0${i}`)],
    groupOf: groupOf && [...groupOf, ...runs.map(() => '\0')],
    start: Int32Array.from([...start, ...runs.map(({ length }) => (end += length))]),
    item: all,
    correct: right,
  };
}

export function assessClass(request: ClassRequest & { readonly as: Kind }): Assessment {
  const { as, estimates } = request;
  const { model, switches } = resolveModel(request);
  const data = as === 'test' ? sortAnswers(request.data) : request.data;
  const names = trackedSkills(model, data.q);
  const [width, specs] = [names.length, model.parameters(switches)];
  const cells = checkNumber('Students × skills', data.students.length * width, {
    min: 0,
    max: MOST_CELLS,
  });
  const skillsOf = practisedBy(data, names);
  const scores = scoresOf(data, names);
  const common = { ...scores, as, uncertain: hasIntervals(estimates), items: analyseItems(data) };
  if (width === 0) return { ...common, skills: [], probability: new Float64Array() };

  const runs = longestRuns(data, skillsOf, scores);
  const perfect =
    as === 'test' ? [naturalOrder(data.q.items)] : runs.map((items) => items.slice(0, LONGEST_RUN));
  const extended = withPerfectStudents(data, perfect);
  const pairs = clamp(Math.floor(PAIRS.answers / data.item.length), PAIRS.least, PAIRS.most);
  const sets = plausibleValues(estimates, specs, pairs);
  const chances = new Float64Array(extended.students.length * width);
  for (const parameters of sets) {
    const { finalMastery } = predict({ model: model.id, switches, data: extended, parameters });
    finalMastery.forEach((chance, cell) => (chances[cell] += chance / sets.length));
  }

  const shareOf = (k: number, most: number): number => {
    let [right, answers] = [0, 0];
    for (let cell = k; cell < cells; cell += width) {
      const own = lastOf(scores, cell, most);
      right += own.right;
      answers += own.answers;
    }
    return right / Math.max(1, answers);
  };
  const shares = names.map((_, k) => shareOf(k, Infinity));
  const separated =
    as === 'test'
      ? separatedInTest(data, skillsOf, width, common.items)
      : separatedInPractice(
          data,
          skillsOf,
          shares,
          forecast(data, model.tracer(data, toParameters(estimates), switches)),
        );
  const skills = estimatesBySkill(request, specs, names).map((own, k): SkillEvidence => {
    const [guess, slip, learn] = ['guess', 'slip', 'learn'].map((name) => {
      const values = own.filter((value) => value.name === name);
      return values.length > 0 ? mean(values.map(({ estimate }) => estimate)) : undefined;
    });
    return {
      name: names[k],
      level: shareOf(k, RECENT[as]),
      separated: separated[k],
      gap: guess === undefined || slip === undefined ? undefined : 1 - slip - guess,
      learn: learn ?? 0,
      perfect: {
        answers: runs[k].length,
        probability: chances[cells + (as === 'test' ? 0 : k * width) + k],
      },
    };
  });
  return { ...common, skills, probability: chances.slice(0, cells).map((p) => Math.min(p, 1)) };
}
