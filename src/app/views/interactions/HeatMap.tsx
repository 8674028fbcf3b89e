import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { KtName } from '../../../core/models/kt/engine/values.ts';
import {
  analyse,
  LARGEST_TRUSTED_SD,
  precisionOf,
  type Precision,
} from '../../../core/studies/analytic.ts';
import { EXACT_STEPS } from '../../../core/studies/information.ts';
import type { Work } from '../../../worker/job.ts';
import { HEAT_SCALE, SURFACE } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { logAxis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { AnalyticMethod, ClassControls, TruthControls } from '../../studies/controls.tsx';
import { QUANTITIES } from '../../studies/fields.ts';
import { Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { count, percent, significant } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Correlations } from './Correlations.tsx';
import { colourKey, landmarks, squareLayout, useSquare, type Square } from './plane.ts';
import { settings } from './settings.ts';

interface Mapped {
  readonly square: Square;
  readonly axis: number[];
  /** Row by row. */
  readonly cells: readonly Precision[];
}

/** The colours end here, where an estimate of a probability says nothing. */
const HOPELESS_SD = 0.5;

function mapOver(square: Square): Work<Mapped> {
  const { truth, steps, fewestSteps, x, y } = square;
  const side = steps > EXACT_STEPS ? 25 : 50;
  const axis = Array.from({ length: side }, (_, i) => (i + 0.5) / side);
  const populations = axis.flatMap((up) =>
    axis.map((across) => ({ steps, fewestSteps, truth: { ...truth, [x]: across, [y]: up } })),
  );
  return async (runner, report) => ({
    square,
    axis,
    cells: await analyse(populations, runner, report),
  });
}

export function HeatMapControls(): ReactElement {
  return (
    <>
      <Group title="The map">
        <Control of={settings.parameter} look="buttons" />
        <Control of={settings.x} look="buttons" />
        <Control of={settings.y} look="buttons" />
      </Group>
      <TruthControls />
      <ClassControls>
        <Control of={settings.students} />
      </ClassControls>
    </>
  );
}

function plotOf({ square, axis, cells }: Mapped, parameter: KtName) {
  const sdOf = ({ unitSd }: Precision): number => unitSd[parameter] / Math.sqrt(square.students);
  const sds = cells.map(sdOf);
  const rows = <Cell,>(cell: (sd: number) => Cell): Cell[][] =>
    axis.map((_, row) => sds.slice(row * axis.length, (row + 1) * axis.length).map(cell));
  const least = Math.min(HOPELESS_SD / 10, ...sds);
  const z = rows((sd) => Math.log10(Math.min(sd, HOPELESS_SD)));
  const { tickvals = [], ticktext } = logAxis('', least, HOPELESS_SD);
  const limit = Math.log10(LARGEST_TRUSTED_SD);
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
      customdata: rows((sd) => (sd < HOPELESS_SD ? significant(sd) : `over ${HOPELESS_SD}`)),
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
      z,
      contours: { start: limit, end: limit, coloring: 'none' },
      line: { color: SURFACE, dash: 'dot', width: 1.5 },
      showlegend: false,
      hoverinfo: 'skip',
    },
    ...landmarks(square),
  ] as Data[];
  const here = sdOf(precisionOf(square));
  const beyond = sds.filter((sd) => sd > LARGEST_TRUSTED_SD).length / sds.length;
  const opening =
    here < HOPELESS_SD
      ? `the standard deviation is ${significant(here, 2)}`
      : `${parameter} cannot be estimated`;
  return {
    title: `Error in ${parameter} with ${count(square.students, 'student')}`,
    traces,
    layout: squareLayout(square),
    sentence: `At the true values ${opening}. It passes ${LARGEST_TRUSTED_SD} (dotted) on ${percent(beyond)} of the map, where this analytic figure stops holding.`,
    table: () => ({
      columns: [QUANTITIES[square.x].label, QUANTITIES[square.y].label, 'Standard deviation'],
      rows: sds.map((sd, cell) => [
        axis[cell % axis.length],
        axis[Math.floor(cell / axis.length)],
        Number.isFinite(sd) ? sd : null,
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
          {plot && <Plot {...plot} height={24} />}
          {plot && <Correlations population={square} />}
        </Figures>
      </Results>
      <AnalyticMethod />
    </>
  );
}
