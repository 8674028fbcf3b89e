import type { Data } from 'plotly.js';
import { INK, series, tint } from '../../../plot/colours.ts';
import type { PlotProps } from '../../../plot/Plot.tsx';
import { axis } from '../../../plot/traces.ts';
import { percent } from '../../../ui/format.ts';
import { SKILLS, type Blame } from './blame.ts';

const SPACING = 0.24;

/** For each rule, a bar from each skill's belief before to its belief after. */
export function blamePlot(
  { before, rules }: Blame,
  upright: boolean,
): Pick<PlotProps, 'traces' | 'layout'> {
  const place = (along: (number | null)[], value: (number | null)[]): object =>
    upright ? { x: along, y: value } : { x: value, y: along, orientation: 'h' };
  const centres = SKILLS.map((_, k) => rules.map((_rule, at) => at + (k - 1) * SPACING));
  const moves = SKILLS.flatMap((name, k): Data[] => {
    const { colour, symbol } = series(k);
    const after = rules.map((rule) => rule.after[k]);
    const rises = after.map((value) => value > before[k] + 1e-9);
    const sides = upright
      ? (['top center', 'bottom center'] as const)
      : (['middle right', 'middle left'] as const);
    return [
      {
        mode: 'lines',
        ...place(
          centres[k].flatMap((at) => [at, at, null]),
          after.flatMap((value) => [before[k], value, null]),
        ),
        line: { color: tint(colour, 0.45), width: 5 },
        hoverinfo: 'skip',
        showlegend: false,
      },
      {
        name,
        mode: 'text+markers',
        ...place(centres[k], after),
        text: after.map((value) => percent(value)),
        textposition: rises.map((up) => sides[up ? 0 : 1]) as never,
        hovertemplate: '%{text}',
        cliponaxis: false,
        marker: { color: colour, symbol, size: 12 },
      },
    ];
  });
  const marks: Data = {
    name: 'Before',
    mode: 'markers',
    ...place(
      centres.flat(),
      before.flatMap((value) => rules.map(() => value)),
    ),
    marker: { symbol: upright ? 'line-ew' : 'line-ns', size: 14, line: { color: INK, width: 2 } },
    hoverinfo: 'skip',
  };
  const names = {
    tickvals: [...rules.keys()],
    ticktext: rules.map(({ name }) => name.replace(' (', '\n(')),
    tickangle: 0,
    showgrid: false,
    range: upright ? [-0.55, rules.length - 0.45] : [rules.length - 0.45, -0.55],
  };
  const chance = axis('Chance the skill is known', {
    range: upright ? [-0.1, 1.1] : [-0.25, 1.25],
    tickvals: [0, 0.5, 1],
    tickformat: '.0%',
  });
  const axes = upright
    ? { xaxis: axis('Update rule', names), yaxis: chance }
    : { xaxis: chance, yaxis: names };
  return { traces: [marks, ...moves], layout: axes };
}
