/** Runs experiments in batches on a Runner. Each replicate has a random stream of its own. */
import pMap from 'p-map';
import { checkNumber } from '../../text/errors.ts';
import { clamp } from '../../math/clamp.ts';
import { SEED_RULE } from '../../math/random.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { checkExperiment, costOf, type Experiment } from './design.ts';
import type { Batch, fitBatches } from './replicates.ts';

type Tasks = { fitBatches: typeof fitBatches };

/**
 * The least and most that a task should cost, in seconds. The first are short, so that a small sweep
 * is shared among workers, and later ones long, so that a large one spends little on messages.
 */
const TASK_SECONDS = [0.01, 0.08] as const;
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
  const finish = async (pieces: readonly Piece[]): Promise<void> => {
    const batches = pieces.map(({ batch }) => batch);
    const fitted = await withTasks<Tasks>(runner).run('fitBatches', batches);
    const placed = pieces.map(async ({ place, batch, progress }, i) => {
      progress.estimates.set(fitted[i], 4 * batch.first);
      progress.left -= batch.replicates;
      if (progress.left > 0) return;
      summaries[place] = await summarise(progress.estimates, experiments[place]);
    });
    await Promise.all(placed);
    done += costOf(batches);
    report(Math.min(done / total, 1), [...summaries]);
  };
  await pMap(tasksOf(experiments, seed, total), finish, { concurrency: LANES });
  return summaries.filter((summary) => summary !== undefined);
}

/** Cuts large experiments and joins small ones. Tasks shorten towards the end, to finish together. */
function* tasksOf(
  experiments: readonly Experiment[],
  seed: number,
  total: number,
): Generator<Piece[]> {
  let pieces: Piece[] = [];
  let issued = 0;
  let filled = 0;
  for (const [place, experiment] of experiments.entries()) {
    const { replicates, stream = place } = experiment;
    const each = costOf([experiment]) / replicates;
    const progress = { estimates: new Float64Array(4 * replicates), left: replicates };
    for (let first = 0; first < replicates;) {
      const room = clamp((Math.min(issued, total - issued) / LANES) * 2, ...TASK_SECONDS);
      const count = clamp(Math.ceil((room - filled) / each), 1, replicates - first);
      const batch = { ...experiment, seed, stream, first, replicates: count };
      pieces.push({ place, batch, progress });
      first += count;
      filled += count * each;
      if (filled < room) continue;
      yield pieces;
      issued += filled;
      pieces = [];
      filled = 0;
    }
  }
  if (pieces.length > 0) yield pieces;
}
