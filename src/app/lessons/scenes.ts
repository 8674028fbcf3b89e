/** Each view's scenes, and the numbers that the view shows for them. */
import { compareModels, type ModelScores } from '../../core/analysis/evaluation/compare.ts';
import { workSteps, type WorkedStep } from '../../core/hmm/worked-steps.ts';
import type { ByParameter, Population } from '../../core/analysis/coetzee/design.ts';
import type { TaskRunner } from '../../core/run/tasks.ts';
import { useUpload } from '../data/store.ts';
import { simulatedClassOf } from '../simulation/request.ts';
import { settings as interactionsSettings } from '../views/interactions/index.ts';
import { settings as modelsSettings } from '../views/models/index.ts';
import {
  settings as recoverSettings,
  recover as recoverClass,
  type Recovery,
} from '../views/recover/index.ts';
import { settings as sampleSizeSettings } from '../views/sample-size/index.ts';
import {
  answersIn,
  beliefsOf,
  masteryTime,
  settings as traceSettings,
} from '../views/trace/index.ts';
import { scenesOf } from './lesson.ts';

export const trace = scenesOf('trace', traceSettings);
export const recover = scenesOf('recover', recoverSettings);
export const sampleSize = scenesOf('sample-size', sampleSizeSettings);
export const interactions = scenesOf('interactions', interactionsSettings);
export const models = scenesOf('models', modelsSettings);

type TraceScene = ReturnType<typeof trace>;

/** The scene's answers, worked through. */
export function stepsOf({ values }: TraceScene): WorkedStep[] {
  return workSteps(values, answersIn(values.answers));
}

export function lastStep(scene: TraceScene): WorkedStep {
  return stepsOf(scene)[scene.values.answers.length - 1];
}

/** How many answers it takes for belief to reach the threshold, or −1 if it never does. */
export function answersToMastery(scene: TraceScene): number {
  const { prior, threshold } = scene.values;
  return masteryTime(beliefsOf(prior, stepsOf(scene)), threshold);
}

export function populationOf(scene: {
  readonly values: ByParameter & { readonly steps: number };
}): Population {
  const { prior, learn, guess, slip, steps } = scene.values;
  return { truth: { prior, learn, guess, slip }, steps };
}

export function recoveryOf(
  { values }: ReturnType<typeof recover>,
  runner: TaskRunner,
): Promise<Recovery> {
  return recoverClass(simulatedClassOf(values), { method: 'em' })(runner, () => {});
}

/** The held-out scores of the listed models, on the user's own answers where the scene uses them. */
export async function scoresOf(
  { values }: ReturnType<typeof models>,
  ids: readonly string[],
  runner: TaskRunner,
): Promise<ModelScores[]> {
  const { upload } = useUpload.getState();
  const own = values.tab === 'compare' && values.source === 'upload' ? upload : undefined;
  const { data } = own ?? (await runner.run('simulate', simulatedClassOf(values).request));
  const fits = ids.map((model) => ({ model, method: 'em' as const }));
  const { rows } = await compareModels(
    { data, models: fits, seed: values.seed, resample: true },
    runner,
  );
  return rows.map(({ scores, error }) => {
    if (!scores) throw new Error(error);
    return scores;
  });
}
