/** A chart's analytic and simulated errors, side by side. */
import type { KtName } from '../../core/hmm/values.ts';
import { sdAt, trustedFrom, type Precision } from '../../core/analysis/coetzee/analytic.ts';
import type { Chart } from '../../core/analysis/coetzee/charts.ts';
import type { Cohort, Experiment, Protocol } from '../../core/analysis/coetzee/design.ts';
import type { Spread } from '../../core/analysis/coetzee/spread.ts';
import { byProtocol } from './protocols.ts';

export interface ErrorPoint extends Cohort {
  readonly x: number;
  /** Infinite where no class could determine the parameter, and NaN where it is 0 or 1. */
  readonly analytic: number;
  /** Whether the analytic figure holds here. */
  readonly trusted: boolean;
  readonly simulated?: number;
  /** Behind `simulated`, and 0 without it. */
  readonly replicates: number;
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
  /** How many simulations the chart has, and how many of them have finished. */
  readonly simulations: number;
  readonly finished: number;
}

export interface Analysed<Drawn extends Chart> {
  readonly chart: Drawn;
  readonly precisions: readonly Precision[];
}

export function panelsOf(
  { chart, precisions }: Analysed<Chart>,
  experiments: readonly Experiment[],
  spreads?: readonly (Spread | undefined)[],
): Panel[] {
  return byProtocol(experiments, spreads).map(({ summaries, ...panel }) => ({
    ...panel,
    simulations: summaries.length,
    finished: summaries.filter(Boolean).length,
    curves: chart.curves.map(({ parameter, points }) => ({
      parameter,
      points: points.map((place): ErrorPoint => {
        const point = chart.points[place];
        const { unitSd } = precisions[place];
        return {
          ...point,
          analytic: sdAt(point, unitSd)[parameter],
          trusted: point.students >= trustedFrom(point.truth, unitSd).students,
          replicates: summaries[place] ? experiments[place].replicates : 0,
          simulated: summaries[place]?.sd[parameter],
        };
      }),
    })),
  }));
}
