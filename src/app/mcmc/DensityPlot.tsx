import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { Trace } from '../../core/inference/chain-report.ts';
import type { BoundedPrior } from '../../core/inference/chain-report.ts';
import { tabulatePrior } from '../../core/models/cdm/sampler/priors.ts';
import type { Estimate } from '../../core/inference/types.ts';
import type { ParameterSpec } from '../../core/inference/parameters.ts';
import { parameterColour, REFERENCE_LINE, tint, TRUTH_MARKER } from '../plot/colours.ts';
import { Plot } from '../plot/Plot.tsx';
import type { Table } from '../plot/table.ts';
import { axis } from '../plot/traces.ts';
import { list, percent } from '../ui/format.ts';
import { densityAt } from './density.ts';
import { priorText } from './wording.ts';

export interface Ridge {
  readonly trace: Trace;
  readonly estimate: Estimate;
  readonly truth?: number;
}

interface Props {
  /** Some values of one parameter. */
  readonly ridges: readonly Ridge[];
  readonly prior: BoundedPrior;
  readonly spec: ParameterSpec;
}

const POINTS = 120;
/** A long name keeps this many characters at each end. */
const NAME_END = 8;
/** The share of the gap between two rows that the taller curve of a row takes. */
const RIDGE_HEIGHT = 0.85;

function curvesOf(ridges: readonly Ridge[], prior: BoundedPrior) {
  const table = tabulatePrior(prior);
  const seen = ridges.flatMap(({ estimate: { low, high, sd = 0 } }) => [low - sd, high + sd]);
  const from = Math.max(prior.low, Math.min(table.quantile(0.001), ...seen));
  const to = Math.min(prior.high, Math.max(table.quantile(0.999), ...seen));
  const x = Array.from({ length: POINTS }, (_, i) => from + ((i + 0.5) * (to - from)) / POINTS);
  return {
    x,
    priorSd: table.sd,
    before: x.map((value) => table.density(value)),
    after: ridges.map(({ trace, estimate }) => densityAt(x, trace.draws, estimate.sd ?? 0, prior)),
  };
}

type Curves = ReturnType<typeof curvesOf>;

function tracesOf(ridges: readonly Ridge[], { x, before, after }: Curves, colour: string): Data[] {
  const curves = after.flatMap((density, row): Data[] => {
    const scale = RIDGE_HEIGHT / Math.max(...density, ...before);
    const lift = (value: number): number => scale * value - row;
    const shared = { mode: 'lines', hoverinfo: 'skip', showlegend: row === 0 } as const;
    return [
      {
        ...shared,
        name: 'Posterior',
        x: [x[0], ...x, x[POINTS - 1]],
        y: [0, ...density, 0].map(lift),
        fill: 'toself',
        fillcolor: tint(colour, 0.3),
        line: { color: colour, width: 1.5 },
      },
      { ...shared, name: 'Prior', x, y: before.map(lift), line: REFERENCE_LINE },
    ];
  });
  if (ridges[0].truth === undefined) return curves;
  const truth: Data = {
    name: 'Truth',
    mode: 'markers',
    x: ridges.map((ridge) => ridge.truth ?? null),
    y: ridges.map((_, row) => -row),
    marker: TRUTH_MARKER,
    cliponaxis: false,
    hovertemplate: '%{x:.3f}',
  };
  return [...curves, truth];
}

function sentenceOf(ridges: readonly Ridge[], prior: BoundedPrior, priorSd: number): string {
  const shares = ridges.map(({ estimate }) => (estimate.sd ?? 0) / priorSd);
  const [least, most] = [Math.min(...shares), Math.max(...shares)].map((share) => percent(share));
  const vague = ridges.filter(({ estimate }) => estimate.undetermined).map(({ trace }) => trace.of);
  const subject = ridges.length > 1 ? 'These posteriors are' : 'The posterior is';
  const width = least === most ? least : `${least} to ${most}`;
  const flagged = vague.length > 0 ? ` The answers say little about ${list(vague)}.` : '';
  return `${subject} ${width} as wide as the prior, ${priorText(prior)}.${flagged}`;
}

/** Posteriors over their prior, a row to a value. Within a row, the two share a vertical scale. */
export function DensityPlot({ ridges, prior, spec, ...figure }: Props): ReactElement {
  const { label, colour } = spec;
  const plot = useMemo(() => {
    const curves = curvesOf(ridges, prior);
    const names = ridges.map(({ trace }) => trace.of);
    return {
      sentence: sentenceOf(ridges, prior, curves.priorSd),
      traces: tracesOf(ridges, curves, parameterColour({ colour })),
      layout: {
        xaxis: axis(label),
        yaxis: axis('Density', {
          tickvals: names.map((_, row) => -row),
          ticktext: names.map((name) =>
            name.length > 2 * NAME_END + 1
              ? `${name.slice(0, NAME_END)}…${name.slice(-NAME_END)}`
              : name,
          ),
          range: [0.85 - names.length, 1],
        }),
      },
      table: (): Table => ({
        columns: [label, 'Prior', ...names],
        rows: curves.x.map((x, i) => [x, curves.before[i], ...curves.after.map((row) => row[i])]),
      }),
    };
  }, [ridges, prior, label, colour]);
  return (
    <Plot
      id="posteriors"
      {...plot}
      {...figure}
      title={`Posteriors over the prior: ${label.toLowerCase()}`}
    />
  );
}
