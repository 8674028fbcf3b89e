import { useMemo, type ReactElement } from 'react';
import { canSimulate, costOf, type Experiment } from '../../core/analysis/coetzee/design.ts';
import { runSweep } from '../../core/analysis/coetzee/sweep.ts';
import type { TaskRunner } from '../../core/run/tasks.ts';
import type { Work } from '../../worker/job.ts';
import { UNASKED_SECONDS, useOffer } from '../cost/consent.ts';
import { CORES } from '../cost/estimate.ts';
import { OfferNotice } from '../cost/OfferNotice.tsx';
import { useSetting } from '../state/settings.ts';
import { useJob, type JobView } from '../state/use-job.ts';
import { count, duration, whole } from '../ui/format.ts';
import { JobStatus } from '../ui/JobStatus.tsx';
import { Notice } from '../ui/Notice.tsx';
import { simulationSettings } from './fields.ts';

export type Summarise<Summary> = (
  estimates: Float64Array,
  experiment: Experiment,
  runner: TaskRunner,
) => Summary | Promise<Summary>;

export interface Swept<Summary> {
  readonly experiments: readonly Experiment[];
  /** By experiment. Absent for one that is unfinished or was left out. */
  readonly summaries: readonly (Summary | undefined)[];
  readonly seconds: number;
}

/** The experiments that fit in the budget: the cheapest first, and equal ones from coarse to fine. */
function choose(experiments: readonly Experiment[], budget: number): number[] {
  const coarseness = (place: number): number => {
    const stream = experiments[place].stream ?? place;
    return stream === 0 ? Infinity : stream & -stream;
  };
  const cost = experiments.map((experiment) => costOf([experiment]));
  let spent = 0;
  return [...experiments.keys()]
    .filter((place) => canSimulate(experiments[place]))
    .toSorted(
      (a, b) =>
        Math.round(Math.log2(cost[a])) - Math.round(Math.log2(cost[b])) ||
        coarseness(b) - coarseness(a) ||
        0,
    )
    .filter((place) => (spent += cost[place]) <= budget);
}

/** Streams a sweep's results. Work past UNASKED_SECONDS waits for a button in `status`. */
export function useSweep<Summary>(
  experiments: readonly Experiment[],
  summarise: Summarise<Summary>,
): { job: JobView<Swept<Summary>>; status: ReactElement } {
  const seed = useSetting(simulationSettings.seed);
  const possible = experiments.filter(canSimulate);
  const offer = useOffer(experiments, costOf(possible) / CORES);
  const budget = offer ? UNASKED_SECONDS * CORES : Infinity;
  const chosen = useMemo(() => choose(experiments, budget), [experiments, budget]);
  const job = useJob(
    useMemo(
      (): Work<Swept<Summary>> => async (runner, report) => {
        const began = performance.now();
        const swept = (found: readonly (Summary | undefined)[]): Swept<Summary> => {
          const summaries = experiments.map((): Summary | undefined => undefined);
          chosen.forEach((place, i) => (summaries[place] = found[i]));
          return { experiments, summaries, seconds: (performance.now() - began) / 1000 };
        };
        return swept(
          await runSweep(
            chosen.map((place) => ({ stream: place, ...experiments[place] })),
            seed,
            (estimates, experiment) => summarise(estimates, experiment, runner),
            runner,
            (fraction, soFar) => report(fraction, soFar.some(Boolean) ? swept(soFar) : undefined),
          ),
        );
      },
      [experiments, chosen, seed, summarise],
    ),
  );
  const fits = chosen.reduce((sum, place) => sum + experiments[place].replicates, 0);
  const refused = experiments.length - possible.length;
  const status = (
    <>
      <JobStatus job={job} doing={`Simulating and fitting ${count(fits, 'class', 'classes')}`}>
        {job.value &&
          fits > 0 &&
          `Simulated and fitted ${count(fits, 'class', 'classes')} in ${duration(job.value.seconds)}.`}
      </JobStatus>
      {offer && (
        <OfferNotice
          offer={offer}
          what={
            chosen.length > 0
              ? `${whole(chosen.length)} of ${count(possible.length, 'simulation')} shown. Running them all`
              : 'Simulating this'
          }
        />
      )}
      {refused > 0 && (
        <Notice>
          {possible.length > 0
            ? `${whole(refused)} of ${count(experiments.length, 'simulation')} would be too large to run.`
            : 'This is too large to simulate.'}
        </Notice>
      )}
    </>
  );
  return { job, status };
}
