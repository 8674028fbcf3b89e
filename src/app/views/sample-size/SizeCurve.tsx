import type { Data, Layout, LayoutAxis } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { KtName } from '../../../core/hmm/values.ts';
import { precisionOf, trustedFrom } from '../../../core/analysis/coetzee/analytic.ts';
import { errorsBySize } from '../../../core/analysis/coetzee/charts.ts';
import { HARD_CASE } from '../../../core/analysis/coetzee/design.ts';
import { fitPowerLaw, type PowerLaw } from '../../../core/analysis/coetzee/shape.ts';
import { INK, MUTED, REFERENCE_LINE, tint } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { logAxis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import {
  AnalyticMethod,
  ClassControls,
  ProtocolControls,
  TruthControls,
} from '../../studies/controls.tsx';
import { errorAxis, errorTraces, parameterLook } from '../../studies/error-traces.ts';
import { isPaperDesign, QUANTITIES, usePopulation } from '../../studies/fields.ts';
import type { ErrorPoint, Panel } from '../../studies/panels.ts';
import { describeBySize } from '../../studies/sentences.ts';
import { useChart } from '../../studies/use-chart.ts';
import { Card, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { decimal, significant } from '../../ui/format.ts';
import { settings } from './settings.ts';

/** Coetzee 2014, Figure 4. */
const PUBLISHED_LAW: PowerLaw = { scale: 0.4215, exponent: -0.533, rSquared: 0.9963 };

const POWER_LAW_FOR = { ...settings.parameter, label: 'Draw the power law of' };

export function SizeCurveControls(): ReactElement {
  return (
    <>
      <TruthControls />
      <ClassControls />
      <Control of={POWER_LAW_FOR} look="buttons" />
      <ProtocolControls>
        <Control of={settings.largest} />
        <Control of={settings.replicates} />
        <Control of={settings.largeReplicates} />
      </ProtocolControls>
    </>
  );
}

function lawOf(points: readonly ErrorPoint[]): PowerLaw | undefined {
  return fitPowerLaw(points.map(({ students, simulated = 0 }) => [students, simulated]));
}

function lawTrace(name: string, law: PowerLaw | undefined, x: number[], line: object): Data[] {
  if (!law) return [];
  const y = x.map((n) => law.scale * n ** law.exponent);
  return [{ type: 'scatter', mode: 'lines', name, x, y, line, hoverinfo: 'skip' }];
}

interface PanelProps {
  readonly panel: Panel;
  readonly yaxis: Partial<LayoutAxis>;
  readonly parameter: KtName;
  readonly wide: boolean;
}

function SizePlot({ panel, yaxis, parameter, ...frame }: PanelProps): ReactElement {
  const plot = useMemo(() => {
    const { points } = panel.curves[0];
    const ends = [points[0].students, points[points.length - 1].students];
    const trusted = trustedFrom(points[0].truth, precisionOf(points[0]).unitSd).students;
    const published = panel.protocol === 'paper' && isPaperDesign(points[0], HARD_CASE);
    const chosen = panel.curves.find((curve) => curve.parameter === parameter)?.points ?? [];
    const simulated = chosen.filter((point) => point.simulated).map((point) => point.students);
    const traces = [
      ...panel.curves.flatMap((curve) => errorTraces(curve.points, parameterLook(curve))),

      ...lawTrace('Power law', lawOf(chosen), simulated, { color: INK, width: 1 }),
      ...lawTrace('Published', published ? PUBLISHED_LAW : undefined, ends, REFERENCE_LINE),
    ];
    const [left, right] = [ends[0] / 1.4, ends[1] * 1.4];
    const layout: Partial<Layout> = {
      xaxis: logAxis('Students', left, right),
      yaxis,
      shapes: [
        {
          type: 'rect',
          yref: 'paper',
          x0: left,
          x1: Math.min(trusted, right),
          y0: 0,
          y1: 1,
          fillcolor: tint(MUTED, 0.1),
          line: { width: 0 },
          layer: 'below',
        },
      ],
      annotations: [
        {
          text: 'Analytic lines are\nunreliable here',
          xref: 'paper',
          yref: 'paper',
          x: 0.01,
          y: 0.02,
          align: 'left',
          showarrow: false,
          font: { color: MUTED, size: 12 },
        },
      ],
    };
    return { traces, layout, sentence: describeBySize(panel) };
  }, [panel, yaxis, parameter]);
  return (
    <Plot
      id="size-curve"
      {...plot}
      title={`Error against class size, with ${panel.label}`}
      {...frame}
      height={25}
    />
  );
}

function PowerLaws({ panels }: { readonly panels: readonly Panel[] }): ReactElement {
  const row = (name: string, fits: string, all?: PowerLaw, trusted?: PowerLaw): string[] => [
    name,
    fits,
    significant(all?.scale, 4),
    decimal(all?.exponent, 3),
    decimal(all?.rSquared, 4),
    decimal(trusted?.exponent, 3),
  ];
  const rows = panels.flatMap(({ curves, label }) =>
    curves.map(({ parameter, points }) =>
      row(
        QUANTITIES[parameter].label,
        label,
        lawOf(points),
        lawOf(points.filter((point) => point.trusted)),
      ),
    ),
  );
  if (isPaperDesign(panels[0].curves[0].points[0], HARD_CASE)) {
    rows.push(row('Slip', 'as published', PUBLISHED_LAW));
  }
  const partial = panels.some(({ finished, simulations }) => finished < simulations);
  return (
    <Card
      id="power-laws"
      title={`Power laws through the simulated points${partial ? ' so far' : ''}`}
    >
      <DataTable
        label="Power laws"
        columns={['Parameter', 'Fits', 'Scale', 'Exponent of n', 'R²', 'Exponent past the shading']}
        rows={rows}
        textColumns={2}
      />
    </Card>
  );
}

export function SizeCurve(): ReactElement {
  const population = usePopulation();
  const largest = useSetting(settings.largest);
  const parameter = useSetting(settings.parameter);
  const chart = useMemo(() => errorsBySize(population, largest), [population, largest]);
  const { panels, stale, status } = useChart(chart, useSetting(settings.replicates));
  const yaxis = useMemo(
    () => errorAxis('Standard deviation of the estimate', panels, true),
    [panels],
  );
  return (
    <>
      {status}
      <Results stale={stale}>
        <Figures>
          {panels.map((panel) => (
            <SizePlot
              key={panel.protocol}
              {...{ panel, yaxis, parameter }}
              wide={panels.length === 1}
            />
          ))}
          {panels.length > 0 && <PowerLaws panels={panels} />}
        </Figures>
      </Results>
      <AnalyticMethod />
    </>
  );
}
