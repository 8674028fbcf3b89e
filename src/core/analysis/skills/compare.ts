/** Scores rival skill models on the same answers. */
import pMap from 'p-map';
import type { Dataset } from '../../data/dataset.ts';
import type { SkillModel } from '../../data/read/other-columns.ts';
import { NO_SKILL } from '../../data/retag.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { FitSettings } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { InputError, isInputError } from '../../text/errors.ts';
import { splitAnswers } from '../evaluation/splits.ts';
import { sortByNames } from '../report/test-order.ts';
import { checkUsesSkills, isForTests } from './models.ts';
import type { fitSkillModel, Fitted, heldOutRmse } from './score.ts';

type Tasks = { fitSkillModel: typeof fitSkillModel; heldOutRmse: typeof heldOutRmse };

export interface SkillComparisonRequest extends FitSettings {
  readonly skillModels: readonly SkillModel[];
  /** Decides which answers belong to one item, for the folds. By default, the first skill model does. */
  readonly foldsBy?: Dataset;
  readonly folds?: number;
}

/** A score is null where there is one student or one item to hold out, or where there is an `error`. */
export interface SkillScores extends Fitted {
  readonly skillModel: string;
  readonly skills: number;
  readonly responses: number;
  /** The answers to which it gives no skill. They are scored as one more skill. */
  readonly untagged: number;
  /** Cross-validated by student. */
  readonly rmse: number | null;
  readonly rmseByItem: number | null;
  readonly error?: string;
}

export const SKILL_FOLDS = 3;
/** Skill models in flight at once. Each is three tasks. */
const LANES = 4;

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
  const tasks = withTasks<Tasks>(runner);
  const prepared = (data: Dataset): Dataset => (isForTests(model) ? sortByNames(data) : data);
  const first = prepared(foldsBy ?? skillModels[0].data);
  const splits = (['students', 'items'] as const).map((split) =>
    (split === 'students' ? first.students : first.q.items).length > 1
      ? splitAnswers({ data: first, split, folds, seed: given.seed }).foldOf
      : undefined,
  );

  const score = async ({ name, data }: SkillModel): Promise<SkillScores> => {
    const { skills, skillsOf } = data.q;
    const none = skills.indexOf(NO_SKILL);
    const counts = {
      skillModel: name,
      skills: skills.length,
      responses: data.item.length,
      untagged: data.item.filter((j) => skillsOf[j][0] === none).length,
    };
    const request = { ...given, data: prepared(data) };
    try {
      const [[rmseByItem, rmse], fitted] = await Promise.all([
        Promise.all(
          splits
            .toReversed()
            .map(async (foldOf) =>
              foldOf ? tasks.run('heldOutRmse', { ...request, foldOf }) : null,
            ),
        ),
        tasks.run('fitSkillModel', request),
      ]);
      return { ...counts, ...fitted, rmse, rmseByItem };
    } catch (error) {
      if (!isInputError(error)) throw error;
      return {
        ...counts,
        aic: null,
        bic: null,
        rmse: null,
        rmseByItem: null,
        error: error.message,
      };
    }
  };
  const rows: (SkillScores | undefined)[] = [];
  const finish = async (skillModel: SkillModel, at: number): Promise<SkillScores> => {
    const row = (rows[at] = await score(skillModel));
    report(rows.filter(Boolean).length / skillModels.length, rows);
    return row;
  };
  return pMap(skillModels, finish, { concurrency: LANES });
}
