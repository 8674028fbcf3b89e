/** Scores rival skill models on the same answers. */
import pMap from 'p-map';
import type { Dataset } from '../../data/dataset.ts';
import type { SkillModel } from '../../data/read/other-columns.ts';
import { NO_SKILL } from '../../data/retag.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { fitModel, type FitSettings } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import type { Runner } from '../../runner.ts';
import { checkNumber, InputError, isInputError } from '../../text/errors.ts';
import { compareModels, informationCriteria } from '../evaluation/compare.ts';
import { FOLDS_RULE } from '../evaluation/splits.ts';
import { sortByNames } from '../report/test-order.ts';
import { checkUsesSkills, isForTests } from './models.ts';

export interface SkillComparisonRequest extends FitSettings {
  readonly skillModels: readonly SkillModel[];
  /** Decides which answers belong to one item, for the folds. By default, the first skill model does. */
  readonly foldsBy?: Dataset;
  readonly folds?: number;
}

/** A score is null where there is one student or one item to hold out, or where there is an `error`. */
export interface SkillScores {
  readonly skillModel: string;
  readonly skills: number;
  readonly responses: number;
  /** The answers to which it gives no skill. They are scored as one more skill. */
  readonly untagged: number;
  readonly logLikelihood?: number;
  readonly freeParameters?: number;
  /** Null for a model whose fit does not maximise its likelihood. */
  readonly aic: number | null;
  readonly bic: number | null;
  /** Cross-validated by student. */
  readonly rmse: number | null;
  readonly rmseByItem: number | null;
  readonly error?: string;
}

export const SKILL_FOLDS = 3;
/** How many skill models are scored at once. */
const CONCURRENCY = 4;
const UNSCORED = { aic: null, bic: null, rmse: null, rmseByItem: null };

function checkSameAnswers([first, ...rest]: readonly SkillModel[]): void {
  if (!first) throw new InputError('There is no skill model to score.');
  for (const { name, data } of [first, ...rest]) {
    checkDataset(data);
    const isSame = (key: 'start' | 'correct'): boolean =>
      data[key].length === first.data[key].length &&
      data[key].every((value, i) => value === first.data[key][i]);
    if (!isSame('start') || !isSame('correct'))
      throw new InputError(
        `The skill models "${first.name}" and "${name}" do not hold the same answers.`,
      );
  }
}

/** `report` receives the rows so far, with gaps for those that are not finished. */
export async function compareSkillModels(
  { skillModels, foldsBy, folds = SKILL_FOLDS, ...given }: SkillComparisonRequest,
  runner: Runner,
  report: (fraction: number, soFar: readonly (SkillScores | undefined)[]) => void = () => {},
): Promise<SkillScores[]> {
  const { model } = resolveModel(given);
  checkUsesSkills(model);
  checkSameAnswers(skillModels);
  checkNumber('The number of folds', folds, FOLDS_RULE);
  const prepared = (data: Dataset): Dataset => (isForTests(model) ? sortByNames(data) : data);
  const dealing = { foldsBy: prepared(foldsBy ?? skillModels[0].data), folds };
  const rows: (SkillScores | undefined)[] = [];
  const finish = async ({ name, data }: SkillModel, at: number): Promise<SkillScores> => {
    const { skills, skillsOf } = data.q;
    const none = skills.indexOf(NO_SKILL);
    const row = (rows[at] = {
      skillModel: name,
      skills: skills.length,
      responses: data.item.length,
      untagged: data.item.filter((j) => skillsOf[j][0] === none).length,
      ...(await scoresOf(prepared(data), { ...given, method: 'em' }, dealing, runner)),
    });
    report(rows.filter(Boolean).length / skillModels.length, rows);
    return row;
  };
  return pMap(skillModels, finish, { concurrency: CONCURRENCY });
}

async function scoresOf(
  data: Dataset,
  settings: FitSettings,
  { foldsBy, folds }: { readonly foldsBy: Dataset; readonly folds: number },
  runner: Runner,
): Promise<Omit<SkillScores, 'skillModel' | 'skills' | 'responses' | 'untagged'>> {
  const rmseBy = async (split: 'students' | 'items', units: number): Promise<number | null> => {
    if (units < 2) return null;
    const request = { data, models: [settings], split, foldsBy, folds, seed: settings.seed };
    const [{ scores, error }] = (await compareModels(request, runner)).rows;
    if (!scores) throw new InputError(error);
    return scores.metrics.rmse;
  };
  try {
    const [rmse, rmseByItem, fit] = await Promise.all([
      rmseBy('students', foldsBy.students.length),
      rmseBy('items', foldsBy.q.items.length),
      fitModel({ ...settings, data, intervals: false }, runner),
    ]);
    const criteria = informationCriteria(fit, data.item.length);
    return { logLikelihood: fit.logLikelihood, ...UNSCORED, ...criteria, rmse, rmseByItem };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { ...UNSCORED, error: error.message };
  }
}
