import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { KtName } from '../../../core/hmm/values.ts';
import {
  analyse,
  sdAt,
  trustedFrom,
  type Precision,
} from '../../../core/analysis/coetzee/analytic.ts';
import type { Cohort } from '../../../core/analysis/coetzee/design.ts';
import { EXACT_STEPS } from '../../../core/analysis/coetzee/information.ts';
import type { Work } from '../../../worker/job.ts';
import { HEAT_SCALE, MUTED } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { logAxis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { AnalyticMethod, ClassControls, TruthControls } from '../../studies/controls.tsx';
import { QUANTITIES } from '../../studies/fields.ts';
import { describeMap } from '../../studies/sentences.ts';
import { Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { count, significant } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { AxisControls } from './AxisControls.tsx';
import { Correlations } from './Correlations.tsx';
import { colourKey, landmarks, squareLayout, useSquare, type Square } from './plane.ts';
import { settings } from './settings.ts';

interface Mapped {
  readonly square: Square;
  readonly axis: number[];
  /** Row by row. */
  readonly cells: readonly (Cohort & Precision)[];
}

/** The colours end here, where an estimate of a probability says nothing. */
const HOPELESS_SD = 0.5;

function mapOver(square: Square): Work<Mapped> {
  const { truth, steps, x, y } = square;
  const side = steps > EXACT_STEPS ? 25 : 50;
  const axis = Array.from({ length: side }, (_, i) => (i + 0.5) / side);
  const cohorts = axis.flatMap((up) =>
    axis.map((across) => ({ ...square, truth: { ...truth, [x]: across, [y]: up } })),
  );
  return async (runner, report) => {
    const precisions = await analyse(cohorts, runner, report);
    return { square, axis, cells: cohorts.map((cohort, i) => ({ ...cohort, ...precisions[i] })) };
  };
}

export function HeatMapControls(): ReactElement {
  return (
    <>
      <Group title="The map">
        <Control of={settings.parameter} look="buttons" />
        <AxisControls />
      </Group>
      <TruthControls />
      <ClassControls>
        <Control of={settings.students} />
      </ClassControls>
    </>
  );
}

function plotOf({ square, axis, cells }: Mapped, parameter: KtName) {
  const sds = cells.map((cell) => sdAt(cell, cell.unitSd)[parameter]);
  // The class size from which each cell's figure holds, as a multiple of this class's.
  const shortfalls = cells.map(
    (cell) => trustedFrom(cell.truth, cell.unitSd).students / cell.students,
  );
  const rows = <Cell,>(cell: (sd: number, shortfall: number) => Cell): Cell[][] =>
    axis.map((_, row) =>
      axis.map((__, column) => row * axis.length + column).map((i) => cell(sds[i], shortfalls[i])),
    );
  const least = Math.min(HOPELESS_SD / 10, ...sds.filter((sd) => sd > 0));
  // A parameter held at 0 or 1 has no analytic error anywhere.
  const blank = sds.some(Number.isNaN);
  const z = rows((sd) => (blank ? null : Math.log10(Math.min(sd, HOPELESS_SD))));
  const { tickvals = [], ticktext } = logAxis('', least, HOPELESS_SD);
  const traces = [
    {
      type: 'heatmap',
      x: axis,
      y: axis,
      z,
      zmin: Math.log10(least),
      zmax: Math.log10(HOPELESS_SD),
      zsmooth: 'best',
      colorscale: HEAT_SCALE,
      customdata: rows((sd, shortfall) =>
        sd >= HOPELESS_SD
          ? `over ${HOPELESS_SD}`
          : `${significant(sd)}${shortfall > 1 ? ', unreliable' : ''}`,
      ),
      hovertemplate: '%{x:.2f}, %{y:.2f}: sd %{customdata}<extra></extra>',
      colorbar: {
        ...colourKey('Standard deviation'),
        tickvals: (tickvals as number[]).map(Math.log10),
        ticktext,
      },
    },
    {
      type: 'contour',
      x: axis,
      y: axis,
      z: rows((_, shortfall) => Math.log10(Math.min(shortfall, 1e9))),
      contours: { start: 0, end: 0, coloring: 'none' },
      line: { color: MUTED, dash: 'dot', width: 1.5 },
      showlegend: false,
      hoverinfo: 'skip',
    },
    ...landmarks(square),
  ] as Data[];
  const untrusted = shortfalls.filter((shortfall) => shortfall > 1).length / cells.length;
  return {
    title: `Error in ${parameter} with ${count(square.students, 'student')}`,
    traces,
    layout: squareLayout(square),
    sentence: describeMap(square, parameter, untrusted),
    table: () => ({
      columns: [
        QUANTITIES[square.x].label,
        QUANTITIES[square.y].label,
        'Standard deviation',
        'Reliable',
      ],
      rows: sds.map((sd, cell) => [
        axis[cell % axis.length],
        axis[Math.floor(cell / axis.length)],
        Number.isFinite(sd) ? sd : null,
        shortfalls[cell] > 1 ? 'no' : 'yes',
      ]),
    }),
  };
}

export function HeatMap(): ReactElement {
  const square = useSquare();
  const parameter = useSetting(settings.parameter);
  const job = useJob(useMemo(() => mapOver(square), [square]));
  const mapped = job.value;
  const plot = useMemo(() => mapped && plotOf(mapped, parameter), [mapped, parameter]);
  return (
    <>
      <JobStatus job={job} doing="Computing the Fisher information">
        {mapped && `Computed the error at ${count(mapped.cells.length, 'set')} of values.`}
      </JobStatus>
      <Results stale={job.stale}>
        <Figures>
          {plot && <Plot id="heat-map" {...plot} height={24} />}
          {plot && <Correlations cohort={square} />}
        </Figures>
      </Results>
      <AnalyticMethod />
    </>
  );
}
