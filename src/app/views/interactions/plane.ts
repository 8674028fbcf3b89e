/** What the heat map and the likelihood surface share: a square of two parameters. */
import type { ColorBar, Data, Layout } from 'plotly.js';
import { useMemo } from 'react';
import { KT_NAMES, type KtName } from '../../../core/hmm/values.ts';
import type { Cohort } from '../../../core/analysis/coetzee/design.ts';
import { INK, SURFACE, TRUTH_MARKER } from '../../plot/colours.ts';
import { axis } from '../../plot/traces.ts';
import { useSettings } from '../../state/settings.ts';
import { QUANTITIES, usePopulation } from '../../studies/fields.ts';
import { settings } from './settings.ts';

export interface Square extends Cohort {
  readonly x: KtName;
  readonly y: KtName;
}

const SQUARE = { x: settings.x, y: settings.y, students: settings.students };

/** Where a link gives both axes one parameter, the vertical one takes the next. */
export function useSquare(): Square {
  const population = usePopulation();
  const { x, y, students } = useSettings(SQUARE);
  return useMemo(
    () => ({
      ...population,
      students,
      x,
      y: y === x ? KT_NAMES[(KT_NAMES.indexOf(x) + 1) % 4] : y,
    }),
    [population, students, x, y],
  );
}

export function colourKey(text: string): Partial<ColorBar> {
  return { title: { text, side: 'right', font: { size: 13 } } };
}

export function squareLayout({ x, y }: Square): Partial<Layout> {
  const options = { range: [0, 1], showgrid: false };
  return { xaxis: axis(QUANTITIES[x].label, options), yaxis: axis(QUANTITIES[y].label, options) };
}

/** The truth, and the line guess + slip = 1 where it crosses the square. Both show on any colour. */
export function landmarks({ truth, x, y }: Square): Data[] {
  const end = (name: KtName, other: KtName, side: number): number => {
    if (name !== 'guess' && name !== 'slip') return side;
    const partner = name === 'guess' ? 'slip' : 'guess';
    if (other !== partner) return 1 - truth[partner];
    return name === 'guess' ? side : 1 - side;
  };
  const decoration = { type: 'scatter', hoverinfo: 'skip' } as const;
  const line = {
    ...decoration,
    mode: 'lines',
    x: [0, 1].map((side) => end(x, y, side)),
    y: [0, 1].map((side) => end(y, x, side)),
  } as const;
  const point = { ...decoration, mode: 'markers' as const, x: [truth[x]], y: [truth[y]] };
  const crosses = [x, y].some((name) => name === 'guess' || name === 'slip');
  const lines: Data[] = [
    { ...line, line: { color: SURFACE, width: 4 }, showlegend: false },
    { ...line, name: 'guess + slip = 1', line: { color: INK, width: 1.5 } },
  ];
  return [
    ...(crosses ? lines : []),
    { ...point, marker: { color: SURFACE, symbol: 'diamond', size: 15 }, showlegend: false },
    { ...point, name: 'True values', marker: TRUTH_MARKER },
  ];
}
