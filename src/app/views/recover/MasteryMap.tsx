import type { Data } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { HEAT_SCALE, SURFACE, TRUTH_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import type { Table } from '../../plot/table.ts';
import { axis } from '../../plot/traces.ts';
import { count, percent } from '../../ui/format.ts';
import { longestOf, pathsShown, stepsShown, type Path } from './mastery-work.ts';

interface Props {
  /** In order of true mastery. */
  readonly paths: readonly Path[];
  readonly skill: string;
  readonly students: readonly string[];
  readonly controls: ReactNode;
  readonly onStudent: (name: string) => void;
}

function tracesOf(
  rows: readonly Path[],
  steps: readonly number[],
  students: readonly string[],
): Data[] {
  const corners = rows.flatMap(({ truly }, row) => [
    ...(truly === rows[row - 1]?.truly ? [] : [[truly + 0.5, row + 0.5]]),
    ...(truly === rows[row + 1]?.truly ? [] : [[truly + 0.5, row + 1.5]]),
  ]);
  const edge = {
    mode: 'lines',
    x: corners.map(([x]) => x),
    y: corners.map(([, y]) => y),
    hoverinfo: 'skip',
  } as const;
  return [
    {
      type: 'heatmap',
      name: '',
      x: [...steps],
      y: rows.map((_, row) => row + 1),
      z: rows.map(({ chances }) => steps.map((step) => chances[step - 1] ?? null)),
      customdata: rows.map(({ student }) => steps.map(() => students[student])),
      zmin: 0,
      zmax: 1,
      colorscale: HEAT_SCALE,
      colorbar: {
        title: { text: 'Inferred chance of knowing', side: 'right', font: { size: 13 } },
        tickformat: '.0%',
      },
      hovertemplate: '%{customdata}, step %{x}: %{z:.0%}',
    },
    { ...edge, line: { color: SURFACE, width: 4 }, showlegend: false },
    { ...edge, name: 'Truth: known to the right of this line', line: TRUTH_LINE, showlegend: true },
  ];
}

/** Every student's inferred mastery of one skill over time, under the line where it truly came. */
export function MasteryMap({ paths, skill, students, onStudent, ...figure }: Props): ReactElement {
  const { rows, ...plot } = useMemo(() => {
    const drawn = pathsShown(paths);
    const steps = stepsShown(paths);
    const close = paths.filter(({ truly, inferred }) => Math.abs(truly - inferred) <= 1).length;
    const total = longestOf(paths);
    const stopped = paths.some(({ chances }) => chances.length < total);
    const later = stopped
      ? ' A row ends where its student stopped.'
      : steps.length < total
        ? ` All know it from here to step ${total}.`
        : '';
    return {
      rows: drawn,
      sentence: `The inferred moment of mastery is within one step of the true one for ${percent(close / paths.length)} of ${count(paths.length, 'student')}.${later}`,
      traces: tracesOf(drawn, steps, students),
      layout: {
        xaxis: axis('Step', {
          range: [0.4, steps.length + 0.6],
          showgrid: false,
          dtick: steps.length < 8 ? 1 : undefined,
        }),
        yaxis: axis('Students, earliest master first', {
          range: [drawn.length + 0.5, 0.5],
          showticklabels: false,
          ticks: '',
          showgrid: false,
        }),
        margin: { l: 34 },
        showlegend: true,
      },
      table: (): Table => ({
        columns: ['Student', 'Steps before truly known', 'Steps before inferred known'],
        rows: paths.map(({ student, truly, inferred }) => [students[student], truly, inferred]),
      }),
    };
  }, [paths, students]);
  return (
    <Plot
      id="mastery-map"
      {...plot}
      {...figure}
      title={`True against inferred mastery of ${skill}`}
      height={21}
      onPoint={({ y }) => onStudent(students[rows[Number(y) - 1].student])}
    />
  );
}
