import { useMemo, useState, type ReactElement } from 'react';
import { analyse } from '../../core/analysis/coetzee/analytic.ts';
import type { Chart } from '../../core/analysis/coetzee/charts.ts';
import { spreadOf } from '../../core/analysis/coetzee/spread.ts';
import type { Work } from '../../worker/job.ts';
import { useSetting } from '../state/settings.ts';
import { useJob } from '../state/use-job.ts';
import { simulationSettings } from './fields.ts';
import { panelsOf, type Analysed, type Panel } from './panels.ts';
import { useExperiments } from './protocols.ts';
import { useSweep } from './use-sweep.tsx';

const NO_PANELS: readonly Panel[] = [];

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
