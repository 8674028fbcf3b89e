import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { GridCell, GridRequest } from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import { publishedAccuracy } from '../../../core/analysis/xu-mostow/published.ts';
import { ACCENT, INK, tint } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import type { Table } from '../../plot/table.ts';
import { axis } from '../../plot/traces.ts';
import { count, points, sentences, whole } from '../../ui/format.ts';
import { useSize } from '../../ui/use-size.ts';
import { unfinished, type Grid } from './grid.ts';

/** Light enough for small type in ink to be read on every cell. */
const SHADES = [
  [0, tint(ACCENT, 0.04)],
  [1, tint(ACCENT, 0.42)],
];

/** The pixels that a column needs for its figures side by side, one to a line, and by initials. */
const WIDE_COLUMN = 165;
const NARROW_COLUMN = 85;
const LEAST_COLUMN = 42;

/** In rem. */
const rowHeight = (width: number): number =>
  width < LEAST_COLUMN ? 2.2 : width < WIDE_COLUMN ? 4.4 : 3.6;

function referencesOf({ model }: GridRequest, cell: GridCell, width: number): string {
  if (cell.classes < cell.planned) return `${cell.classes} of ${cell.planned}\nclasses`;
  const paper = publishedAccuracy(model, cell.students, cell.steps);
  const [published, ceiling, always] = [paper, cell.ceiling, cell.alwaysMastered].map((share) =>
    share === undefined ? 'NA' : points(share),
  );
  if (width < NARROW_COLUMN) return `P ${published}\nC ${ceiling}\nA ${always}`;
  const gap = width < WIDE_COLUMN ? '\n' : ' · ';
  return `paper ${published}\nceiling ${ceiling}${gap}always ${always}`;
}

function traceOf({ request, cells }: Grid, width: number): Data {
  const { students, steps } = request;
  const byCell = <Value,>(value: (cell: GridCell) => Value): (Value | null)[][] =>
    students.map((n) =>
      steps.map((t) => {
        const cell = cells.find((other) => other.students === n && other.steps === t);
        return cell ? value(cell) : null;
      }),
    );
  const heat = {
    type: 'heatmap',
    x: steps.map(whole),
    y: students.map(whole),
    z: byCell((cell) => cell.fitted),
    text: byCell((cell) => referencesOf(request, cell, width)).map((row) =>
      row.map((text) => text ?? ''),
    ),
    zmin: Math.min(0.75, ...cells.map((cell) => cell.fitted)),
    zmax: 1,
    colorscale: SHADES,
    showscale: false,
    xgap: 3,
    ygap: 3,
    hoverongaps: false,
    textfont: { size: 11, color: INK },
    texttemplate:
      width < LEAST_COLUMN
        ? '%{z:.0%}'
        : `<span style="font-size:${width < NARROW_COLUMN ? 100 : 130}%"><b>%{z:.1%}</b></span><br>%{text}`,
    hovertemplate: 'N = %{y}, T = %{x}: %{z:.2%}<extra></extra>',
  };
  // Plotly's types lack a heat map's rows of text.
  return heat as unknown as Data;
}

function sentenceOf(grid: Grid, width: number): string {
  const { cells } = grid;
  const better = cells.filter((cell) => cell.fitted > cell.alwaysMastered).length;
  const key =
    width < LEAST_COLUMN
      ? 'The figure’s table has the other numbers.'
      : 'P is the paper, C the ceiling and A “always mastered”.';
  const worst = Math.max(...cells.map((cell) => cell.ceiling - cell.fitted));
  const standing = worst > 0 ? `at worst ${points(worst)} points` : 'never';
  return sentences(
    unfinished(grid),
    `The fit beats always answering “mastered” in ${better} of ${count(cells.length, 'cell')}, and is ${standing} below the ceiling, which uses the true parameters. The paper’s figures are for its own settings.`,
    width < NARROW_COLUMN && key,
  );
}

/** Xu & Mostow 2014, Table 7 or 8. */
export function AccuracyMap({ grid }: { readonly grid: Grid }): ReactElement {
  const [frame, size] = useSize<HTMLDivElement>();
  const { model, students, steps } = grid.request;
  const width = (size.width - 120) / steps.length;
  const plot = useMemo(() => {
    const side = { type: 'category', showgrid: false, showline: false, ticks: '' } as const;
    return {
      traces: [traceOf(grid, width)],
      layout: {
        xaxis: axis('Answers from each student (T)', side),
        yaxis: axis('Students (N)', { ...side, autorange: 'reversed' }),
      },
    };
  }, [grid, width]);
  const table = (): Table => ({
    columns: [
      'Students',
      'Answers each',
      'Classes',
      'Accuracy',
      'Paper',
      'Ceiling',
      'Always mastered',
    ],
    rows: grid.cells
      .toSorted((x, y) => x.students - y.students || x.steps - y.steps)
      .map((cell) => [
        cell.students,
        cell.steps,
        cell.classes,
        cell.fitted,
        publishedAccuracy(model, cell.students, cell.steps) ?? null,
        cell.ceiling,
        cell.alwaysMastered,
      ]),
  });
  return (
    <div ref={frame}>
      <Plot
        {...plot}
        title={`How often ${model.toUpperCase()} tells rightly whether a skill is mastered (Table ${model === 'ho-kt' ? 7 : 8})`}
        sentence={sentenceOf(grid, width)}
        table={table}
        height={3.5 + Math.max(2, students.length) * rowHeight(width)}
      />
    </div>
  );
}
