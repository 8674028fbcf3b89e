import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { ChainReport, Trace } from '../../core/inference/chain-report.ts';
import { RHAT_LIMIT } from '../../core/models/cdm/sampler/plan.ts';
import type { Estimate } from '../../core/inference/types.ts';
import { series, tint, TRUTH_LINE } from '../plot/colours.ts';
import { Plot } from '../plot/Plot.tsx';
import { axis } from '../plot/traces.ts';
import { decimal, whole } from '../ui/format.ts';

interface Props {
  readonly report: ChainReport;
  readonly trace: Trace;
  readonly estimate: Estimate;
  readonly label: string;
  readonly truth?: number;
}

function sentenceOf({ draws, chains }: ChainReport, { rhat = 1, ess }: Estimate): string {
  if (draws === 0)
    return 'The chains are leaving their scattered starts. These sweeps are not kept.';
  const subject = chains === 1 ? 'The chain’s two halves' : 'The chains';
  const verdict = rhat < RHAT_LIMIT ? 'cover the same ground' : 'still disagree';
  return `${subject} ${verdict} (R-hat ${decimal(rhat, 3)}), and are worth ${whole(ess)} independent draws.`;
}

/** One value's draws, sweep by sweep, with a line for each chain. */
export function TracePlot({
  report,
  trace,
  estimate,
  label,
  truth,
  ...figure
}: Props): ReactElement {
  const plot = useMemo(() => {
    const first = report.draws === 0 ? 0 : report.burnIn;
    const x = Array.from(trace.draws[0], (_, point) => first + (point + 1) * report.traceStep);
    const traces = trace.draws.map((draws, chain): Data => ({
      name: chain === 0 ? 'Chain 1' : `${chain + 1}`,
      mode: 'lines',
      x,
      y: [...draws],
      line: { color: tint(series(chain).colour, 0.75), width: 1 },
      showlegend: report.chains <= 5,
      hovertemplate: 'Sweep %{x:,}: %{y:.3f}',
    }));
    if (truth !== undefined) {
      const ends = [first, x[x.length - 1]];
      const line = { ...TRUTH_LINE, width: 2 };
      traces.push({
        name: 'Truth',
        mode: 'lines',
        x: ends,
        y: [truth, truth],
        line,
        hoverinfo: 'skip',
      });
    }
    return { traces, layout: { xaxis: axis('Sweep', { tickformat: ',' }), yaxis: axis(label) } };
  }, [report, trace, label, truth]);
  return (
    <Plot
      id="chains"
      {...plot}
      {...figure}
      title={`Traces: ${label.toLowerCase()} of ${trace.of}`}
      sentence={sentenceOf(report, estimate)}
    />
  );
}
