/** What a rule would have done to a log of real practice. */
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import { combineSkills } from '../../data/qmatrix.ts';
import type { Report } from '../../runner.ts';
import { toParameters } from '../../inference/parameters.ts';
import { perSkillSet } from '../../inference/specs.ts';
import { splitBySkill } from '../../hmm/sequences.ts';
import { byName, type KtValues } from '../../hmm/values.ts';
import { fitPoint } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { tablesOf } from '../../models/kt/base/tables.ts';
import { criterionOf, readRule, stopTime, type Rule } from '../../models/stopping.ts';
import { checkKtValues } from './exact.ts';

export const FOLDS = 5;

/**
 * KT's values by fold and then by skill set. Student n is in fold n mod FOLDS, whose values come from
 * the other folds, so that no belief has seen the answers that it is judged by.
 */
export function fitFolds(data: Dataset, report: Report = () => {}): KtValues[][] {
  const { skills } = combineSkills(data.q);
  return Array.from({ length: FOLDS }, (_, fold) => {
    report(fold / FOLDS);
    const others = selectAnswers(data, (__, student) => student % FOLDS !== fold);
    const estimates = others.correct.length
      ? fitPoint({ model: 'kt', data: others, intervals: false }).estimates
      : [];
    const tables = tablesOf(perSkillSet, data, toParameters(estimates), {});
    return skills.map((__, k) => byName((name) => tables[name][k]));
  });
}

export interface ReplayRequest {
  readonly data: Dataset;
  readonly rule: Rule | string;
  /** A threshold's values, for every skill. By default KT is fitted to the other students. */
  readonly tutor?: KtValues;
}

export interface ReplayCounts {
  /** A sequence is one student's answers on one skill. */
  sequences: number;
  /** The sequences in which the rule is met. */
  stopped: number;
  answers: number;
  /** The answers that came after the rule was met, and how many of them were right. */
  saved: number;
  savedRight: number;
}

export interface Replay extends ReplayCounts {
  readonly skills: readonly (ReplayCounts & { readonly skill: string })[];
  /** The first answers after the rule was met, then the second, and so on. */
  readonly after: readonly { answers: number; right: number }[];
  /** How many of the answers that the rule would have kept were right. */
  readonly keptRight: number;
}

const NOTHING: ReplayCounts = { sequences: 0, stopped: 0, answers: 0, saved: 0, savedRight: 0 };

export function replayRule(request: ReplayRequest): Replay {
  checkDataset(request?.data);
  const { data, tutor } = request;
  const rule = readRule(request.rule);
  if (tutor) checkKtValues("The tutor's ", tutor);
  const folds = rule.kind === 'threshold' && !tutor ? fitFolds(data) : undefined;
  return replayFolds({ data, rule, tutor, folds });
}

/** The same with `fitFolds` done beforehand, so that many rules can share it. */
export function replayFolds(
  request: ReplayRequest & { readonly rule: Rule; readonly folds?: readonly KtValues[][] },
): Replay {
  const { data, rule, tutor, folds } = request;
  const sets = combineSkills(data.q);
  const { start, correct, student, skill } = splitBySkill(data, sets);
  const total = { ...NOTHING };
  const skills = sets.skills.map((name) => ({ skill: name, ...NOTHING }));
  const after: { answers: number; right: number }[] = [];
  skill.forEach((k, n) => {
    const answers = correct.subarray(start[n], start[n + 1]);
    const time = stopTime(criterionOf(rule, tutor ?? folds?.[student[n] % FOLDS][k]), answers);
    const saved = answers.subarray(time < 0 ? answers.length : time);
    let savedRight = 0;
    saved.forEach((answer, t) => {
      (after[t] ??= { answers: 0, right: 0 }).answers++;
      after[t].right += answer;
      savedRight += answer;
    });
    for (const counts of [total, skills[k]]) {
      counts.sequences++;
      counts.stopped += Number(time >= 0);
      counts.answers += answers.length;
      counts.saved += saved.length;
      counts.savedRight += savedRight;
    }
  });
  const keptRight = correct.reduce((sum, answer) => sum + answer, 0) - total.savedRight;
  return { ...total, skills: skills.filter(({ sequences }) => sequences > 0), after, keptRight };
}
