/** Every study behind the Sample size and Interactions views, on one thread. */
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { byName } from '../../src/core/hmm/values.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { precisionOf } from '../../src/core/analysis/coetzee/analytic.ts';
import {
  allErrors,
  errorsAtSizes,
  errorsBySize,
  ownErrors,
} from '../../src/core/analysis/coetzee/charts.ts';
import { BASELINE, HARD_CASE, PROTOCOLS } from '../../src/core/analysis/coetzee/design.ts';
import { fitReplicates } from '../../src/core/analysis/coetzee/replicates.ts';
import { planFromData } from '../../src/core/analysis/planning/resampling.ts';
import { emPath, likelihoodSurface } from '../../src/core/analysis/coetzee/surface.ts';
import { spreadOf } from '../../src/core/analysis/coetzee/spread.ts';
import { runSweep } from '../../src/core/analysis/coetzee/sweep.ts';
import { assessTutors } from '../../src/core/analysis/tutor/error-cost.ts';
import { worstCase } from '../../src/core/analysis/planning/worst-case.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { duration, secondsOf, type Row } from '../case.ts';

const baseline = { truth: BASELINE, students: 1000, steps: 5 };

async function* figures(): AsyncGenerator<Row> {
  const designs = [
    ['Figure 1', [baseline], 10_000],
    ['Figure 2', ownErrors(baseline, 100).points, 1000],
    ['Figure 3', allErrors(baseline, 'slip', 100).points, 1000],
    ['Figure 4', errorsBySize({ truth: HARD_CASE, steps: 5 }, 2 ** 21).points, 1000],
    ['Figure 5', errorsAtSizes(baseline, [1e3, 1e4, 1e5], 'learn', 100).points, 1000],
  ] as const;
  for (const [name, points, replicates] of designs) {
    for (const protocol of PROTOCOLS) {
      const experiments = points.map((point) => ({
        ...point,
        protocol,
        replicates: point.students > 1e4 ? 100 : replicates,
      }));
      const fits = experiments.reduce((sum, experiment) => sum + experiment.replicates, 0);
      const began = performance.now();
      await runSweep(experiments, 1, spreadOf, inlineRunner);
      yield {
        work: `${name}, ${protocol}: ${fits.toLocaleString('en')} fits`,
        ours: duration((performance.now() - began) / 1000),
      };
    }
  }
}

function tasksAt(steps: number): Record<string, () => unknown> {
  const cohort = { ...baseline, steps, seed: 1 };
  const batch = { ...cohort, stream: 0, first: 0, replicates: 20 };
  const plane = { ...cohort, x: 'prior', y: 'guess' } as const;
  const estimates = fitReplicates(batch);
  const { data } = simulate({ ...cohort, model: 'kt', q: identityQ(['skill']) });
  return {
    'Fisher information': () => precisionOf(cohort),
    'Twenty converged replicates': () => fitReplicates(batch),
    'Worst case over ranges': () =>
      worstCase({ steps, parameter: 'learn', ranges: byName(() => [0.1, 0.3]) }),
    'A plan by resampling': () =>
      planFromData({ data, parameter: 'learn', margin: 0.02 }, inlineRunner),
    'A tutor’s costs': () => assessTutors({ ...cohort, estimates, threshold: 0.95, most: 30 }),
    'Likelihood surface': () => likelihoodSurface(plane),
    'EM’s path': () => emPath({ ...plane, from: [0.8, 0.8] }),
  };
}

export default async function* (): AsyncGenerator<Row> {
  yield* figures();
  for (const steps of [5, 100]) {
    for (const [name, work] of Object.entries(tasksAt(steps))) {
      yield {
        work: `${name}, 1,000 students × ${steps} answers`,
        ours: duration(await secondsOf(work, 0.2)),
      };
    }
  }
}
