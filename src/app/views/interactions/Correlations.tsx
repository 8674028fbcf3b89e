import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { KT_NAMES } from '../../../core/hmm/values.ts';
import { precisionOf, whyUntrusted } from '../../../core/analysis/coetzee/analytic.ts';
import type { Cohort } from '../../../core/analysis/coetzee/design.ts';
import { INK, series, tint } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { QUANTITIES } from '../../studies/fields.ts';
import { decimal, sentences } from '../../ui/format.ts';

const LABELS = KT_NAMES.map((name) => QUANTITIES[name].label);
const PAIRS = KT_NAMES.flatMap((first, j) =>
  KT_NAMES.slice(j + 1).map((second) => ({ first, second })),
);
const LAYOUT = {
  xaxis: axis('Estimate of', { type: 'category', showgrid: false, showline: false }),
  yaxis: axis('Against estimate of', {
    type: 'category',
    showgrid: false,
    showline: false,
    autorange: 'reversed',
  }),
};
const DIVERGING = [
  [0, tint(series(0).colour, 0.6)],
  [0.5, tint(series(0).colour, 0.02)],
  [0.5, tint(series(1).colour, 0.02)],
  [1, tint(series(1).colour, 0.6)],
];

export function Correlations({ cohort }: { readonly cohort: Cohort }): ReactElement {
  const plot = useMemo(() => {
    const { correlation, unitSd } = precisionOf(cohort);
    const doubt = whyUntrusted(cohort, unitSd);
    const z = KT_NAMES.map((row) => KT_NAMES.map((column) => correlation?.[row][column] ?? null));
    const traces = [
      {
        type: 'heatmap',
        x: LABELS,
        y: LABELS,
        // With none to show, a plain grid of dashes stands in, and stays out of the data table.
        z: z.map((row) => row.map((value) => value ?? 0)),
        zmin: -1,
        zmax: 1,
        xgap: 3,
        ygap: 3,
        colorscale: DIVERGING,
        text: z.map((row) => row.map((value) => decimal(value))),
        texttemplate: '%{text}',
        textfont: { color: INK, size: 14 },
        ...(correlation
          ? { hovertemplate: '%{y} and %{x}: %{text}<extra></extra>' }
          : { hoverinfo: 'skip' }),
        showscale: false,
        colorbar: { title: { text: 'Correlation' } },
      },
    ] as unknown as Data[];
    if (!correlation) return { traces, sentence: `There are none to show, because ${doubt}.` };
    const [{ first, second, value }] = PAIRS.map((pair) => ({
      ...pair,
      value: correlation[pair.first][pair.second],
    })).toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value));
    const sentence = `${QUANTITIES[first].label} and ${second} are tied most closely (${decimal(value)}): a sample that puts ${first} too high tends to put ${second} too ${value < 0 ? 'low' : 'high'}.`;
    const caution = doubt && `That is for larger classes: in this one ${doubt}.`;
    return { traces, sentence: sentences(sentence, caution) };
  }, [cohort]);
  return (
    <Plot
      id="correlations"
      {...plot}
      layout={LAYOUT}
      title="Correlations between the estimates"
      height={24}
    />
  );
}
