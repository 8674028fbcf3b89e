import { useMemo, useState, type ReactElement } from 'react';
import type { KtName } from '../../core/models/kt/engine/values.ts';
import { analyse, trustedFrom, type Precision } from '../../core/studies/analytic.ts';
import type { Chart } from '../../core/studies/charts.ts';
import type { Cohort, Experiment, Protocol } from '../../core/studies/design.ts';
import { spreadOf, type Spread } from '../../core/studies/spread.ts';
import type { Work } from '../../worker/job.ts';
import { useSetting } from '../state/settings.ts';
import { useJob } from '../state/use-job.ts';
import { simulationSettings } from './fields.ts';
import { byProtocol, useExperiments } from './protocols.ts';
import { useSweep } from './use-sweep.tsx';

export interface ErrorPoint extends Cohort {
  readonly x: number;
  readonly analytic: number;
  /** Whether the analytic figure holds here. */
  readonly trusted: boolean;
  readonly simulated?: number;
}

export interface ErrorCurve {
  readonly parameter: KtName;
  readonly points: readonly ErrorPoint[];
}

/** A chart under one protocol. */
export interface Panel {
  readonly protocol: Protocol;
  readonly label: string;
  readonly curves: readonly ErrorCurve[];
}

interface Analysed<Drawn extends Chart> {
  readonly chart: Drawn;
  readonly precisions: readonly Precision[];
}

const NO_PANELS: readonly Panel[] = [];

function panelsOf(
  { chart, precisions }: Analysed<Chart>,
  experiments: readonly Experiment[],
  spreads?: readonly (Spread | undefined)[],
): Panel[] {
  return byProtocol(experiments, spreads).map(({ summaries, ...panel }) => ({
    ...panel,
    curves: chart.curves.map(({ parameter, points }) => ({
      parameter,
      points: points.map((place): ErrorPoint => {
        const point = chart.points[place];
        const { unitSd } = precisions[place];
        return {
          ...point,
          analytic: unitSd[parameter] / Math.sqrt(point.students),
          trusted: point.students >= trustedFrom(point.truth, unitSd).students,
          simulated: summaries[place]?.sd[parameter],
        };
      }),
    })),
  }));
}

/** A chart's analytic curves, which follow the sliders, with simulated points streaming in. */
export function useChart<Drawn extends Chart>(
  chart: Drawn,
  replicates: number,
): { drawn?: Drawn; panels: readonly Panel[]; stale: boolean; status: ReactElement } {
  const analysis = useJob(
    useMemo(
      (): Work<Analysed<Drawn>> => async (runner) => ({
        chart,
        precisions: await analyse(chart.points, runner),
      }),
      [chart],
    ),
  );
  const largeReplicates = useSetting(simulationSettings.largeReplicates);
  const experiments = useExperiments(chart.points, replicates, largeReplicates);
  const { job, status } = useSweep(experiments, spreadOf);
  const { value: analysed, stale } = analysis;
  // Points from other settings are dropped, so that they are never seen over the new curves.
  const spreads = job.stale || stale ? undefined : job.value?.summaries;
  const newest = useMemo(
    () => analysed && { analysed, panels: panelsOf(analysed, experiments, spreads) },
    [analysed, experiments, spreads],
  );
  // Until new curves arrive the old picture stays whole, which spares the plots one redraw.
  const [shown, show] = useState(newest);
  if (newest !== shown && !(stale && analysed === shown?.analysed)) show(newest);
  return { drawn: shown?.analysed.chart, panels: shown?.panels ?? NO_PANELS, stale, status };
}
