/** How analytic and simulated errors are drawn, wherever they appear. */
import type { Data, LayoutAxis } from 'plotly.js';
import type { Quantity } from '../../core/inference/specs.ts';
import { MUTED, parameterColour, parameterSymbol, tint, type series } from '../plot/colours.ts';
import { axis, logAxis } from '../plot/traces.ts';
import { QUANTITIES } from './fields.ts';
import type { ErrorCurve, ErrorPoint, Panel } from './panels.ts';

export interface Look extends Pick<ReturnType<typeof series>, 'colour' | 'symbol'> {
  readonly name: string;
}

/** A spread this small is an estimate stuck on 0 or 1, which a log axis cannot show. */
const LEAST_SD = 1e-7;
/** No spread of probabilities can be larger. */
const LARGEST_SD = 0.5;

export function lookOf(quantity: Quantity): Look {
  return {
    name: quantity.label,
    colour: parameterColour(quantity),
    symbol: parameterSymbol(quantity),
  };
}

export function parameterLook({ parameter }: Pick<ErrorCurve, 'parameter'>): Look {
  return lookOf(QUANTITIES[parameter]);
}

type Drawn = Pick<ErrorPoint, 'x' | 'analytic' | 'trusted' | 'simulated'>;

/** A solid line where the analytic figure holds, a dotted one where it does not, and the points. */
export function errorTraces(
  points: readonly Drawn[],
  { name, colour, symbol }: Look,
  scale = 1,
): Data[] {
  const x = points.map((point) => point.x);
  const heights = (pick: (point: Drawn) => number | undefined): (number | null)[] =>
    points.map((point) => {
      const sd = pick(point) ?? NaN;
      return Number.isFinite(sd) ? scale * (sd < LEAST_SD ? 0 : sd) : null;
    });
  const common = {
    type: 'scatter',
    x,
    hovertemplate: '%{x:,}: %{y:.3r}',
  } as const;
  return [
    {
      ...common,
      name: `${name}, analytic`,
      mode: 'lines',
      y: heights((point) => point.analytic),
      line: { color: tint(colour, 0.7), dash: 'dot', width: 1.5 },
      showlegend: false,
    },
    {
      type: 'scatter',
      x,
      mode: 'lines',
      y: heights((point) => (point.trusted ? point.analytic : undefined)),
      line: { color: colour, width: 2 },
      hoverinfo: 'skip',
      showlegend: false,
    },
    {
      ...common,
      name,
      mode: 'markers',
      y: heights((point) => point.simulated),
      marker: { color: colour, symbol, size: points.length > 60 ? 5 : 8 },
    },
  ];
}

/** Legend entries that explain the two kinds of line. */
export const [ANALYTIC_KEY, UNRELIABLE_KEY]: readonly Data[] = (
  [
    ['Analytic', 'solid'],
    ['Unreliable', 'dot'],
  ] as const
).map(([name, dash]) => ({
  type: 'scatter',
  mode: 'lines',
  name,
  x: [null],
  y: [null],
  line: { color: MUTED, dash, width: 1.5 },
  hoverinfo: 'skip',
}));

/** One axis for all the panels. It frames what can be believed, and lets the rest run off the top. */
export function errorAxis(
  title: string,
  panels: readonly Panel[],
  log: boolean,
  scaleOf?: (point: ErrorPoint) => number,
): Partial<LayoutAxis> {
  const all = panels.flatMap(({ curves }) => curves.flatMap((curve) => curve.points));
  // Scaled by √n, one error that no class can narrow would flatten all the others.
  const reliable = all.filter(({ trusted }) => trusted);
  const points = scaleOf && !log && reliable.length > 0 ? reliable : all;
  const heights = (pick: (point: ErrorPoint) => number): number[] =>
    points
      .filter((point) => pick(point) > LEAST_SD)
      .map((point) => pick(point) * (scaleOf?.(point) ?? 1));
  const believed = [
    ...heights((point) => point.simulated ?? 0),
    ...heights((point) => (log || point.trusted ? Math.min(point.analytic, LARGEST_SD) : 0)),
  ];
  const high = believed.length > 0 ? Math.max(...believed) : LARGEST_SD;
  if (!log) return axis(title, { range: [0, 1.08 * high] });
  return logAxis(title, Math.max(Math.min(high / 10, ...believed), high / 1e5) / 1.5, 1.8 * high);
}
