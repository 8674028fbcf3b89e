/** Every model on two real data sets, under 5-fold cross-validation by student, on one thread. */
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { hasShared, sharedData } from '../../test/support/shared.ts';
import { duration, type Row } from '../case.ts';

const SETS = [['algebra/small.csv'], ['rotation/responses.csv', 'rotation/qmatrix.csv']];
const models = catalogue.map(({ id }) => ({ model: id }));

export default async function* comparison(): AsyncGenerator<Row> {
  for (const [path, qMatrix] of SETS) {
    if (!hasShared) {
      yield { work: path, ours: 'not run: no reference data' };
      continue;
    }
    const { rows } = await compareModels(
      { data: await sharedData(path, qMatrix), models },
      inlineRunner,
    );
    for (const { settings, scores, error } of rows) {
      const figures = scores && [
        duration(scores.seconds),
        `accuracy ${scores.metrics.accuracy?.toFixed(3)}`,
        `AUC ${scores.metrics.auc?.toFixed(3)}`,
        `log-likelihood ${scores.metrics.logLikelihood.toFixed(1)}`,
      ];
      yield {
        work: `${path}: ${settings.model}`,
        ours: figures?.join(', ') ?? `refused: ${error}`,
      };
    }
    const seconds = rows.reduce((sum, { scores }) => sum + (scores?.seconds ?? 0), 0);
    yield { work: `${path}: all ${rows.length} models`, ours: duration(seconds) };
  }
}
