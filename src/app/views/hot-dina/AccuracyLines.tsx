import type { Data, LayoutAxis } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { mean } from 'simple-statistics';
import type { GridCell } from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import { publishedAccuracy } from '../../../core/analysis/xu-mostow/published.ts';
import { MUTED, REFERENCE_LINE, series, TRUTH_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { count, percent, points, sentences, whole } from '../../ui/format.ts';
import { unfinished, type Grid } from './grid.ts';

const logAxis = (title: string, ticks: readonly number[]): Partial<LayoutAxis> =>
  axis(title, { type: 'log', tickvals: [...ticks], ticktext: ticks.map(whole) });

/** The row of the table that is closest to the paper's main design. */
const MAIN_STUDENTS = 100;

export function AccuracyByAnswers({ grid }: { readonly grid: Grid }): ReactElement {
  const plot = useMemo(() => {
    const { model, steps } = grid.request;
    const distance = (cell: GridCell): number => Math.abs(cell.students - MAIN_STUDENTS);
    const [{ students }] = grid.cells.toSorted((x, y) => distance(x) - distance(y));
    const row = grid.cells.filter((cell) => cell.students === students);
    const line = (name: string, value: (cell: GridCell) => number | undefined, look: Data): Data =>
      ({
        name,
        x: row.map((cell) => cell.steps),
        y: row.map((cell) => value(cell) ?? null),
        hovertemplate: 'T = %{x}: %{y:.1%}',
        ...look,
      }) as Data;
    const mode = row.length > 1 ? 'lines' : 'lines+markers';
    const [first] = row;
    return {
      title: `More answers: accuracy with ${count(students, 'student')}`,
      sentence: sentences(
        unfinished(grid),
        `With ${count(first.steps, 'answer')} each, the fit is right ${percent(first.fitted, 1)} of the time, against a ceiling of ${percent(first.ceiling, 1)} and ${percent(first.alwaysMastered, 1)} for always answering “mastered”.`,
        first.fitted > first.ceiling &&
          'The ceiling is an average, which a few classes can pass by luck.',
      ),
      traces: [
        line('Fitted', (cell) => cell.fitted, {
          mode: 'lines+markers',
          line: { color: series(0).colour },
        }),
        line('Ceiling', (cell) => cell.ceiling, { mode, line: TRUTH_LINE }),
        line('Always mastered', (cell) => cell.alwaysMastered, { mode, line: REFERENCE_LINE }),
        line('Paper', (cell) => publishedAccuracy(model, students, cell.steps), {
          mode: 'markers',
          marker: { color: MUTED, symbol: 'x' },
        }),
      ],
      layout: {
        xaxis: logAxis('Answers from each student (T)', steps),
        yaxis: axis('Mastery told rightly', { tickformat: '.0%' }),
      },
    };
  }, [grid]);
  return <Plot {...plot} />;
}

const shortfall = (cell: GridCell): number => cell.ceiling - cell.fitted;

export function GapByStudents({ grid }: { readonly grid: Grid }): ReactElement {
  const plot = useMemo(() => {
    const { students, steps } = grid.request;
    const sizes = grid.cells.map((cell) => cell.students);
    const ends = [...new Set([Math.min(...sizes), Math.max(...sizes)])];
    const rows = ends.map((n) => grid.cells.filter((cell) => cell.students === n));
    // Short classes fall further short, so unfinished rows are compared on the columns that both have.
    const inBoth = (cell: GridCell): boolean =>
      rows.every((row) => row.some((other) => other.steps === cell.steps));
    const gaps = rows
      .map((row) => row.filter(inBoth))
      .filter((row) => row.length > 0)
      .map((row) => {
        const gap = mean(row.map(shortfall));
        const side = gap < 0 ? 'above the ceiling, by luck,' : 'below the ceiling';
        return `${points(Math.abs(gap))} points ${side} with ${count(row[0].students, 'student')}`;
      });
    return {
      title: 'More students: distance from the ceiling',
      sentence: sentences(
        unfinished(grid),
        gaps.length > 0 && `On average the fit is ${gaps.join(', and ')}.`,
      ),
      traces: steps.map((t, i): Data => {
        const column = grid.cells.filter((cell) => cell.steps === t);
        const { colour, symbol } = series(i);
        return {
          name: `T = ${t}`,
          mode: 'lines+markers',
          x: column.map((cell) => cell.students),
          y: column.map((cell) => 100 * shortfall(cell)),
          line: { color: colour },
          marker: { symbol },
          hovertemplate: 'N = %{x}: %{y:.2f} points',
        };
      }),
      layout: {
        xaxis: logAxis('Students (N)', students),
        yaxis: axis('Points below the ceiling', { rangemode: 'tozero' }),
      },
    };
  }, [grid]);
  return <Plot {...plot} />;
}
