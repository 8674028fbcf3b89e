import type { Data, Layout, PlotData } from 'plotly.js';

export type Cell = string | number | null;

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** Each figure's numbers, by its element, so that a question can be tied to one of them. */
export const FIGURE_TABLES = new WeakMap<Element, (() => Table) | undefined>();

function cellsOf(values: unknown): Cell[] {
  return Array.from((values ?? []) as ArrayLike<Cell>);
}

/** A plot's numbers, one row to a point. Traces that cannot be hovered are decoration, and left out. */
export function tableOf(traces: readonly Data[], layout: Partial<Layout>): Table {
  const drawn = (traces as Partial<PlotData>[]).filter((trace) => trace.hoverinfo !== 'skip');
  const points = drawn.flatMap((trace): Cell[][] => {
    const [name, xs, ys] = [trace.name ?? null, cellsOf(trace.x), cellsOf(trace.y)];
    if (trace.z) {
      return (trace.z as unknown[]).flatMap((row, j) =>
        cellsOf(row).map((z, i) => [name, null, xs[i] ?? i, ys[j] ?? j, z]),
      );
    }
    const labels = Array.isArray(trace.text) ? trace.text : [];
    const [error, centres] = trace.error_y ? [trace.error_y, ys] : [trace.error_x, xs];
    const bars = error && 'array' in error ? error : undefined;
    const [above, below] = [cellsOf(bars?.array), cellsOf(bars?.arrayminus ?? bars?.array)];
    return ys.map((y, i) => {
      const centre = Number(centres[i]);
      const ends = bars ? [centre - Number(below[i]), centre + Number(above[i])] : [];
      return [name, labels[i] ?? null, xs[i] ?? i, y, null, ...ends];
    });
  });
  const zTitle = drawn.find((trace) => trace.z)?.colorbar?.title?.text ?? 'Value';
  const [xTitle, yTitle] = [layout.xaxis?.title?.text ?? 'x', layout.yaxis?.title?.text ?? 'y'];
  const names = ['Series', 'Point', xTitle, yTitle, zTitle, 'Interval from', 'Interval to'];
  const used = [...names.keys()].filter((at) => points.some((row) => (row[at] ?? null) !== null));
  return {
    columns: used.map((at) => names[at]),
    rows: points.map((row) => used.map((at) => row[at] ?? null)),
  };
}
