/** The model that judges a search. */
import type { Dataset } from '../../data/dataset.ts';
import { isLinked } from '../../data/qmatrix.ts';
import type { Kind } from '../../data/read/kind.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { FitSettings } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import type { Runner } from '../../runner.ts';
import { compareModels } from '../evaluation/compare.ts';
import { SKILL_FOLDS } from './compare.ts';
import { USUAL_JUDGE } from './models.ts';

export interface JudgeRequest extends Omit<FitSettings, 'model'> {
  readonly data: Dataset;
  readonly kind: Kind;
  /** A judge that the user names has no rival. */
  readonly model?: string;
}

/** Whether the settings are meant for this model alone, which is as good as naming it. */
function isTailored(settings: FitSettings): boolean {
  const { model, switches } = resolveModel(settings);
  return (
    model.switches.some(({ name, choices }) => switches[name] !== choices[0].value) ||
    Object.keys({ ...settings.fixed, ...settings.bounds }).length > 0
  );
}

/** The usual judge, and after it a conjunctive one for practice on items that need several skills. */
export function possibleJudges({ data, kind, ...settings }: JudgeRequest): FitSettings[] {
  const usual = { ...settings, model: settings.model ?? USUAL_JUDGE[kind], method: 'em' as const };
  const isOpen = settings.model === undefined && !isTailored(usual);
  return isOpen && kind === 'practice' && isLinked(data.q) && data.students.length > 1
    ? [usual, { ...usual, model: 'hot-dina', switches: {} }]
    : [usual];
}

/**
 * Skills may add up or all be needed, and a judge that has this wrong changes a right Q-matrix to make
 * up for it. So cross-validation decides. HOT-DINA must beat Best-LR too, which is additive with
 * items' difficulties, or its guess and slip for each item could win alone.
 */
export async function chooseJudge(request: JudgeRequest, runner: Runner): Promise<FitSettings> {
  const { data, seed } = request;
  checkDataset(data);
  const [usual, rival] = possibleJudges(request);
  if (!rival) return usual;
  const models = [rival, usual, { model: 'best-lr' }];
  const { rows } = await compareModels({ data, models, folds: SKILL_FOLDS, seed }, runner);
  const [own, ...additive] = rows.map(({ scores }) => scores?.metrics.logLikelihood ?? -Infinity);
  return own > Math.max(...additive) ? rival : usual;
}
