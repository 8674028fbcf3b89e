import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { EmPath, Plane, Surface as Heights } from '../../../core/analysis/coetzee/surface.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import type { Work } from '../../../worker/job.ts';
import { HEAT_SCALE, series, SURFACE, tint } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot, type PlotProps } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { useMayChange } from '../../state/access.ts';
import { changeSettings, useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { ClassControls, TruthControls } from '../../studies/controls.tsx';
import { QUANTITIES } from '../../studies/fields.ts';
import { Fold, Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { count, sentences, significant, whole } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { AxisControls } from './AxisControls.tsx';
import { colourKey, landmarks, squareLayout, useSquare } from './plane.ts';
import { settings } from './settings.ts';
import { describeClimb, describeEnd, topOf } from './surface-sentences.ts';

const PATH = series(1).colour;

export function SurfaceControls(): ReactElement {
  return (
    <>
      <Group title="The surface">
        <AxisControls />
        <Control of={settings.startX} />
        <Control of={settings.startY} />
      </Group>
      <TruthControls />
      <ClassControls>
        <Control of={settings.students} />
      </ClassControls>
      <Fold id="simulation" title="Simulation">
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}

function pathTraces({ points }: EmPath): Data[] {
  const [x, y] = [points.map((point) => point.x), points.map((point) => point.y)];
  const common = { type: 'scatter', hoverinfo: 'skip' } as const;
  const outline = { color: SURFACE, width: 1.5 };
  return [
    { ...common, mode: 'lines', x, y, line: { color: SURFACE, width: 5 }, showlegend: false },
    {
      ...common,
      mode: 'lines+markers',
      name: 'EM',
      x,
      y,
      line: { color: PATH },
      marker: { size: 6 },
    },
    {
      ...common,
      mode: 'markers',
      showlegend: false,
      x: [x[0]],
      y: [y[0]],
      marker: { color: PATH, size: 13, line: outline },
    },
  ];
}

function surfacePlot(plane: Plane, surface: Heights, path?: EmPath) {
  const { axis: values, logLikelihoods: heights } = surface;
  const top = topOf(surface, path);
  // Near a summit √(2 × fall) counts standard errors, and it spaces the contours evenly.
  const z = heights.map((row) => row.map((height) => Math.sqrt(2 * (top - height))));
  // The scale is at least two standard errors deep, so that a flat surface looks flat.
  const deepest = Math.max(2, ...z.map((row) => Math.max(...row)));
  const ticks = [0, 0.25, 0.5, 0.75].map((share) => share * deepest);
  const traces = [
    {
      type: 'contour',
      x: values,
      y: values,
      z,
      colorscale: HEAT_SCALE,
      reversescale: true,
      zmin: 0,
      zmax: deepest,
      contours: { start: 0, end: deepest, size: deepest / 18 },
      line: { color: tint(SURFACE, 0.4), width: 0.5 },
      customdata: heights,
      hovertemplate: '%{x:.2f}, %{y:.2f}: %{customdata:,.1f}<extra></extra>',
      colorbar: {
        ...colourKey('Log-likelihood below the summit'),
        tickvals: ticks,
        ticktext: ticks.map((tick) => significant(tick ** 2 / 2, 2)),
      },
    },
    ...(path ? pathTraces(path) : []),
    ...landmarks(plane),
  ] as Data[];
  return {
    title: `Likelihood of one simulated class of ${whole(plane.students)}`,
    traces,
    layout: squareLayout(plane),
    sentence: sentences(
      path && describeEnd(surface, path),
      'Click to start EM elsewhere; the other two parameters stay at their true values.',
    ),
    table: () => ({
      columns: [QUANTITIES[plane.x].label, QUANTITIES[plane.y].label, 'Log-likelihood'],
      rows: heights.flatMap((row, j) => row.map((height, i) => [values[i], values[j], height])),
    }),
  };
}

function climbPlot(path: EmPath) {
  const heights = path.points.map((point) => point.logLikelihood);
  const traces: Data[] = [
    {
      type: 'scatter',
      mode: 'lines+markers',
      name: 'EM',
      x: [...heights.keys()],
      y: heights,
      line: { color: PATH },
      marker: { size: 6 },
    },
  ];
  return {
    traces,
    layout: { xaxis: axis('Iteration'), yaxis: axis('Log-likelihood', { tickformat: ',' }) },
    sentence: describeClimb(path),
  };
}

export function Surface(): ReactElement {
  const square = useSquare();
  const seed = useSetting(settings.seed);
  const startX = useSetting(settings.startX);
  const startY = useSetting(settings.startY);
  const movable = useMayChange()(settings.startX, settings.startY);
  const plane = useMemo(() => ({ ...square, seed }), [square, seed]);
  const ground = useJob(
    useMemo(
      (): Work<{ plane: Plane; heights: Heights }> => async (runner, report) => ({
        plane,
        heights: await runner.run('likelihoodSurface', plane, report),
      }),
      [plane],
    ),
  );
  const climb = useJob(
    useMemo(
      () => async (runner: TaskRunner) => ({
        plane,
        ...(await runner.run('emPath', { ...plane, from: [startX, startY] })),
      }),
      [plane, startX, startY],
    ),
  );
  const shown = ground.value;
  const path = climb.value?.plane === shown?.plane ? climb.value : undefined;
  const map = useMemo(() => shown && surfacePlot(shown.plane, shown.heights, path), [shown, path]);
  const ascent = useMemo(() => climb.value && climbPlot(climb.value), [climb.value]);
  const startAt: PlotProps['onPoint'] = ({ x, y }) => {
    if (movable)
      changeSettings(settings, {
        startX: Number(Number(x).toFixed(3)),
        startY: Number(Number(y).toFixed(3)),
      });
  };
  return (
    <>
      <JobStatus job={ground.status === 'done' ? climb : ground} doing="Computing the likelihood">
        {shown && `Computed the likelihood at ${count(shown.heights.axis.length ** 2, 'point')}.`}
      </JobStatus>
      <Results stale={ground.stale || climb.stale}>
        <Figures>
          {map && <Plot id="likelihood" {...map} height={24} onPoint={startAt} />}
          {map && ascent && <Plot id="em-path" {...ascent} title="EM’s climb" height={24} />}
        </Figures>
      </Results>
    </>
  );
}
