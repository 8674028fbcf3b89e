/** Scores of skill models. Each is kept for as long as its data are. */
import { useMemo } from 'react';
import {
  compareSkillModels,
  SKILL_FOLDS,
  type SkillScores,
} from '../../../../core/analysis/skills/compare.ts';
import { USUAL_JUDGE } from '../../../../core/analysis/skills/models.ts';
import type { Dataset } from '../../../../core/data/dataset.ts';
import type { Kind } from '../../../../core/data/read/kind.ts';
import type { OtherColumns, SkillModel } from '../../../../core/data/read/other-columns.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import type { TaskRunner } from '../../../../core/run/tasks.ts';
import { useCostlyJob, type CostlyJob } from '../../../cost/consent.ts';
import { fitSeconds } from '../../../cost/estimate.ts';
import { originOf } from '../../../data/skill-edits.ts';
import { useUpload, type Upload } from '../../../data/store.ts';
import { useSettings } from '../../../state/settings.ts';
import { fitSettingsOf } from '../fit-settings.ts';
import { AUTOMATIC, settings } from '../settings.ts';

const { judge, switches, mle, seed } = settings;
const JUDGING = { judge, switches, mle, seed };

/** The model by which skills are judged. */
export function useJudge(as: Kind): FitSettings {
  const values = useSettings(JUDGING);
  return useMemo(
    () =>
      fitSettingsOf({
        ...values,
        model: values.judge === AUTOMATIC ? USUAL_JUDGE[as] : values.judge,
        limits: {},
      }),
    [values, as],
  );
}

const columns = new WeakMap<Upload, OtherColumns>();

export async function otherColumnsOf(source: Upload, runner: TaskRunner): Promise<OtherColumns> {
  const { request, reading } = source;
  const found =
    columns.get(source) ?? (await runner.run('readOtherColumns', { file: request.file, reading }));
  columns.set(source, found);
  return found;
}

const kept = new WeakMap<Dataset, { key: string; scores: SkillScores }>();

function keptScores(data: Dataset, fitting: FitSettings): SkillScores | undefined {
  const entry = kept.get(data);
  return entry?.key === JSON.stringify(fitting) ? entry.scores : undefined;
}

export const secondsToScore = (data: Dataset, fitting: FitSettings, models: number): number =>
  fitSeconds(data, [fitting], 2 * SKILL_FOLDS * models);

export type Scored = SkillModel & {
  readonly scores?: SkillScores;
  /** How a Q-matrix file was joined to the items. */
  readonly notices?: readonly string[];
};

/** All share the folds of `origin`. `report` receives every model, with the scores that there are so far. */
export async function scoreAll(
  models: readonly SkillModel[],
  origin: Dataset,
  fitting: FitSettings,
  runner: TaskRunner,
  report: (fraction: number, soFar: Scored[]) => void = () => {},
): Promise<Scored[]> {
  const soFar = (): Scored[] =>
    models.map((model) => ({ ...model, scores: keptScores(model.data, fitting) }));
  const skillModels = models.filter(({ data }) => !keptScores(data, fitting));
  if (skillModels.length === 0) return soFar();
  await compareSkillModels(
    { ...fitting, skillModels, foldsBy: origin },
    runner,
    (fraction, rows) => {
      rows.forEach(
        (scores, at) =>
          scores && kept.set(skillModels[at].data, { key: JSON.stringify(fitting), scores }),
      );
      report(fraction, soFar());
    },
  );
  return soFar();
}

/** The scores of the skills in use, of those before the last edit, and of those before the first. */
export function useEditScores(fitting: FitSettings): CostlyJob<Scored[]> {
  const edits = useUpload((store) => store.edits);
  const { work, seconds } = useMemo(() => {
    const last = edits?.at(-1);
    if (!last) return { work: null, seconds: 0 };
    const origin = originOf(last.after, edits);
    const uploads = new Set([last.after, origin === last.after ? origin : last.before, origin]);
    const models = [...uploads].map(({ data }) => ({ name: '', data }));
    return {
      work: (runner: TaskRunner) => scoreAll(models, origin.data, fitting, runner),
      seconds: secondsToScore(origin.data, fitting, 1),
    };
  }, [edits, fitting]);
  return useCostlyJob(work, seconds);
}
