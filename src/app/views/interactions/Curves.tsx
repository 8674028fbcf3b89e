import type { LayoutAxis } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { KtName } from '../../../core/hmm/values.ts';
import { allErrors, errorsAtSizes, ownErrors } from '../../../core/analysis/coetzee/charts.ts';
import { MUTED, series, SURFACE } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { useSetting, useSettings } from '../../state/settings.ts';
import {
  AnalyticMethod,
  ClassControls,
  ProtocolControls,
  TruthControls,
} from '../../studies/controls.tsx';
import {
  errorAxis,
  errorTraces,
  ANALYTIC_KEY,
  UNRELIABLE_KEY,
  parameterLook,
} from '../../studies/error-traces.ts';
import { usePopulation } from '../../studies/fields.ts';
import type { ErrorPoint, Panel } from '../../studies/panels.ts';
import { describePeak, describeSizes } from '../../studies/sentences.ts';
import { useChart } from '../../studies/use-chart.ts';
import { Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { count, sentences, whole } from '../../ui/format.ts';
import { settings } from './settings.ts';

type Kind = typeof settings.chart.default;

const { chart, varied, intervals, students, secondStudents, thirdStudents } = settings;
const DESIGN = { chart, varied, intervals, students, secondStudents, thirdStudents };

export function CurvesControls(): ReactElement {
  const kind = useSetting(chart);
  return (
    <>
      <Group title="The curves">
        <Control of={chart} />
        {kind !== 'own' && <Control of={varied} look="buttons" />}
        <Control of={settings.log} />
      </Group>
      <TruthControls />
      <ClassControls>
        <Control of={students} />
        {kind === 'sizes' && <Control of={secondStudents} />}
        {kind === 'sizes' && <Control of={thirdStudents} />}
      </ClassControls>
      <ProtocolControls>
        <Control of={intervals} />
        <Control of={settings.replicates} />
        <Control of={settings.largeReplicates} />
      </ProtocolControls>
    </>
  );
}

const rootOfSize = (point: ErrorPoint): number => Math.sqrt(point.students);

interface PanelProps {
  readonly panel: Panel;
  readonly kind: Kind;
  readonly name: KtName;
  readonly yaxis: Partial<LayoutAxis>;
}

function CurvesPlot({ panel, kind, name, yaxis }: PanelProps): ReactElement {
  const plot = useMemo(() => {
    const [first] = panel.curves[0].points;
    const traces = panel.curves.flatMap((curve, i) =>
      kind === 'sizes'
        ? errorTraces(
            curve.points,
            { ...series(i), name: `n = ${whole(curve.points[0].students)}` },
            rootOfSize(curve.points[0]),
          )
        : errorTraces(curve.points, parameterLook(curve)),
    );
    const noisy = kind !== 'own' && (name === 'guess' || name === 'slip');
    const x = 1 - first.truth[name === 'guess' ? 'slip' : 'guess'];
    const line = {
      type: 'line',
      yref: 'paper',
      x0: x,
      x1: x,
      y0: 0,
      y1: 1,
      line: { color: MUTED, width: 1 },
    } as const;
    const label = {
      text: 'guess + slip = 1',
      x,
      yref: 'paper',
      y: 1,
      yanchor: 'top',
      xanchor: x > 0.5 ? 'right' : 'left',
      showarrow: false,
      bgcolor: SURFACE,
      font: { color: MUTED, size: 11 },
    } as const;
    const subject = {
      own: 'Each parameter’s error',
      all: `Errors as ${name} varies`,
      sizes: `Error in ${name} times √n`,
    }[kind];
    const top = yaxis.type === 'log' ? Infinity : Number(yaxis.range?.[1]);
    const above = panel.curves
      .flatMap((curve) => curve.points)
      .filter((point) => (point.simulated ?? 0) * rootOfSize(point) > top).length;
    const offPlot = above > 0 && `Off the top: ${count(above, 'point')} where it is unreliable.`;
    return {
      title: `${subject}, with ${panel.label}`,
      traces: [...traces, ANALYTIC_KEY, UNRELIABLE_KEY],
      layout: {
        xaxis: axis(kind === 'own' ? 'True value of the parameter' : `True ${name}`, {
          range: [-0.02, 1.02],
        }),
        yaxis,
        shapes: noisy ? [line] : [],
        annotations: noisy ? [label] : [],
      },
      sentence:
        kind === 'sizes'
          ? sentences(describeSizes(panel), offPlot)
          : describePeak(panel, kind === 'own' ? undefined : name),
    };
  }, [panel, kind, name, yaxis]);
  return <Plot id="error-curves" {...plot} height={25} />;
}

export function Curves(): ReactElement {
  const population = usePopulation();
  const design = useSettings(DESIGN);
  const log = useSetting(settings.log);
  const wanted = useMemo(() => {
    const { chart: kind, varied: name } = design;
    const cohort = { ...population, students: design.students };
    const sizes = [design.students, design.secondStudents, design.thirdStudents];
    const build = {
      own: () => ownErrors(cohort, design.intervals),
      all: () => allErrors(cohort, name, design.intervals),
      sizes: () => errorsAtSizes(population, sizes, name, design.intervals),
    };
    return { ...build[kind](), kind, name };
  }, [population, design]);
  const { drawn, panels, stale, status } = useChart(wanted, useSetting(settings.replicates));
  const scaled = drawn?.kind === 'sizes';
  // On a linear axis each panel has its own scale, or the paper's curves would lie flat.
  const axes = useMemo(
    () =>
      panels.map((panel) =>
        scaled
          ? errorAxis('Standard deviation × √n', panels, log, rootOfSize)
          : errorAxis(
              `Standard deviation ${log || panels.length === 1 ? 'of the estimate' : '(scales differ)'}`,
              log ? panels : [panel],
              log,
            ),
      ),
    [panels, scaled, log],
  );
  return (
    <>
      {status}
      <Results stale={stale}>
        <Figures>
          {drawn &&
            panels.map((panel, i) => (
              <CurvesPlot
                key={panel.protocol}
                panel={panel}
                kind={drawn.kind}
                name={drawn.name}
                yaxis={axes[i]}
              />
            ))}
        </Figures>
      </Results>
      <AnalyticMethod />
    </>
  );
}
