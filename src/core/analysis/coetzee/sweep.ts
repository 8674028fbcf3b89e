/** Runs experiments in batches on a Runner. Each replicate has a random stream of its own. */
import pMap from 'p-map';
import { checkNumber } from '../../text/errors.ts';
import { SEED_RULE } from '../../math/random.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { checkExperiment, costOf, type Experiment } from './design.ts';
import type { Batch, fitReplicates } from './replicates.ts';

type Tasks = { fitReplicates: typeof fitReplicates };

/** Short enough to share a small sweep among workers, and long enough to spend little on messages. */
const TASK_SECONDS = 0.03;
/** Tasks in flight. A few keep every worker busy, and let other jobs take their turn. */
const LANES = 16;

interface Piece {
  readonly place: number;
  readonly batch: Batch;
  /** Shared by all the pieces of one experiment. */
  readonly progress: { readonly estimates: Float64Array; left: number };
}

/**
 * Reduces each experiment's estimates (four to a replicate) with `summarise` as soon as it is
 * complete. Experiments finish roughly in order; `report` receives those finished so far.
 */
export async function runSweep<Summary>(
  experiments: readonly Experiment[],
  seed: number,
  summarise: (estimates: Float64Array, experiment: Experiment) => Summary | Promise<Summary>,
  runner: Runner,
  report: (fraction: number, soFar: (Summary | undefined)[]) => void = () => {},
): Promise<Summary[]> {
  checkNumber('The seed', seed, SEED_RULE);
  experiments.forEach(checkExperiment);
  const total = costOf(experiments);
  const summaries = experiments.map((): Summary | undefined => undefined);
  let done = 0;
  const finish = async ({ place, batch, progress }: Piece): Promise<void> => {
    const fitted = await withTasks<Tasks>(runner).run('fitReplicates', batch);
    progress.estimates.set(fitted, 4 * batch.first);
    progress.left -= batch.replicates;
    if (progress.left === 0)
      summaries[place] = await summarise(progress.estimates, experiments[place]);
    done += costOf([batch]);
    report(Math.min(done / total, 1), [...summaries]);
  };
  await pMap(piecesOf(experiments, seed), finish, { concurrency: LANES });
  return summaries.filter((summary) => summary !== undefined);
}

function* piecesOf(experiments: readonly Experiment[], seed: number): Generator<Piece> {
  for (const [place, experiment] of experiments.entries()) {
    const { replicates, stream = place } = experiment;
    const size = Math.ceil((replicates * TASK_SECONDS) / costOf([experiment]));
    const progress = { estimates: new Float64Array(4 * replicates), left: replicates };
    for (let first = 0; first < replicates; first += size) {
      const batch = {
        ...experiment,
        seed,
        stream,
        first,
        replicates: Math.min(size, replicates - first),
      };
      yield { place, batch, progress };
    }
  }
}
