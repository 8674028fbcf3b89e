import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { extent, rootMeanSquare } from 'simple-statistics';
import type { Recovered } from '../../../core/analysis/evaluation/recovery.ts';
import { SHARED, type ParameterSpec } from '../../../core/inference/parameters.ts';
import { parameterColour, parameterSymbol, series, tint, TRUTH_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis, errorBars } from '../../plot/traces.ts';
import { count, decimal, list, sentences, whole } from '../../ui/format.ts';

interface Props {
  /** Parameters that share a scale. */
  readonly specs: readonly ParameterSpec[];
  readonly recovered: readonly Recovered[];
}

type Look = Pick<ReturnType<typeof series>, 'colour' | 'symbol'>;

/** More points than this for one parameter would hide each other, so the first ones stand for all. */
const MAX_POINTS = 300;
const LONGEST_LABELS = 36;
/** With more parameters than this the legend would crowd the plot out, so those of one colour share a line. */
const MOST_LINES = 10;

function linesOf(specs: readonly ParameterSpec[]): (readonly ParameterSpec[])[] {
  if (specs.length <= MOST_LINES) return specs.map((spec) => [spec]);
  const colours = [...new Set(specs.map(({ colour }) => colour))];
  return colours.map((colour) => specs.filter((spec) => spec.colour === colour));
}

/** Each parameter's own colour and marker, unless two in this plot would then look alike. */
function looksOf(specs: readonly ParameterSpec[]): Look[] {
  const own = specs.map((spec) => ({
    colour: parameterColour(spec),
    symbol: parameterSymbol(spec),
  }));
  const distinct = new Set(own.map(({ colour }) => colour)).size === own.length;
  return distinct ? own : specs.map((_, i) => series(i));
}

function traceOf(
  specs: readonly ParameterSpec[],
  { colour, symbol }: Look,
  recovered: readonly Recovered[],
): Data {
  const shared = specs.length > 1;
  const points = specs.flatMap(({ name, label }) =>
    recovered
      .filter((point) => point.name === name)
      .slice(0, MAX_POINTS)
      .map((point) => (shared ? { ...point, of: `${label}, ${point.of}` } : point)),
  );
  const crowded = points.length > 30;
  const y = points.map((point) => point.estimate);
  return {
    name: shared ? `Effects on ${specs[0].colour}` : specs[0].label,
    mode: 'markers',
    x: points.map((point) => point.truth),
    y,
    text: points.map(({ of, undetermined }) => (undetermined ? `${of} (undetermined)` : of)),
    marker: { color: colour, symbol, size: crowded ? 5 : 9 },
    error_y: errorBars(y, points, tint(colour, crowded ? 0.2 : 0.6)),
    hovertemplate: '%{text}: true %{x:.3f}, fitted %{y:.3f}',
  };
}

function sentenceOf(points: readonly Recovered[], specs: readonly ParameterSpec[]): string {
  const miss = (point: Recovered): number => Math.abs(point.estimate - point.truth);
  const covered = points.filter((point) => point.covered).length;
  const vague = points.filter((point) => point.undetermined).length;
  const worst = points.reduce((most, point) => (miss(point) > miss(most) ? point : most));
  const label = specs.find(({ name }) => name === worst.name)?.label.toLowerCase();
  return sentences(
    `${whole(covered)} of ${count(points.length, 'interval')} ${covered === 1 ? 'holds' : 'hold'} the true value (about 95% should).`,
    `The typical miss (RMSE) is ${decimal(rootMeanSquare(points.map(miss)))} and the largest ${decimal(miss(worst))}, for ${label}${worst.of === SHARED ? '' : ` of ${worst.of}`}.`,
    vague > 0 && `These data cannot determine ${count(vague, 'value')}.`,
  );
}

export function TrueAgainstFitted({ specs, recovered }: Props): ReactElement {
  const plot = useMemo(() => {
    const points = recovered.filter((point) => specs.some((spec) => spec.name === point.name));
    const values = [0, 0.5, ...points.flatMap(({ truth, estimate }) => [truth, estimate])];
    const [low, high] = extent(values);
    const room = high - low;
    const ends = [low - 0.04 * room, high + 0.1 * room];
    // A very wide interval runs off the plot, so that it does not flatten everything else.
    const [least, most] = extent([
      low,
      high,
      ...points.flatMap((point) => [point.low, point.high]),
    ]);
    const [bottom, top] = [Math.max(least, low - room), Math.min(most, high + room)];
    const margin = 0.04 * (top - bottom);
    const crowded = specs.some(
      ({ name }) => points.filter((point) => point.name === name).length > MAX_POINTS,
    );
    const lines = linesOf(specs);
    const looks = looksOf(lines.map(([first]) => first));
    const labels = list(specs.map(({ label }) => label.toLowerCase()));
    const kind = specs[0].scale === 'probability' ? 'probabilities' : 'other values';
    const diagonal: Data = {
      name: 'Truth',
      mode: 'lines',
      x: ends,
      y: ends,
      line: TRUTH_LINE,
      hoverinfo: 'skip',
    };
    return {
      id: `recovered-${specs[0].drawn ? 'students' : kind.replace(' ', '-')}`,
      title: `True against fitted: ${labels.length > LONGEST_LABELS ? kind : labels}`,
      sentence: sentences(
        sentenceOf(points, specs),
        (least < bottom || most > top) && 'Some intervals run off the plot.',
        crowded && `The first ${MAX_POINTS} of each parameter are drawn.`,
      ),
      traces: [...lines.map((line, i) => traceOf(line, looks[i], points)), diagonal],
      layout: {
        xaxis: axis('True value', { range: ends }),
        yaxis: axis('Fitted value and 95% interval', { range: [bottom - margin, top + margin] }),
      },
    };
  }, [specs, recovered]);
  return <Plot {...plot} height={24} />;
}
