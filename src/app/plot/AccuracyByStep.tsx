import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { Band } from '../../core/analysis/evaluation/curves.ts';
import { REFERENCE_LINE, series, TRUTH_LINE } from './colours.ts';
import type { FigureProps } from './Figure.tsx';
import { Plot } from './Plot.tsx';
import type { Table } from './table.ts';
import { axis, band, logAxis } from './traces.ts';

export interface AccuracyCurve {
  readonly name: string;
  readonly byStep: readonly Band[];
  /** Draws it as the truth or as a baseline, and not as one of the fitted models. */
  readonly role?: 'truth' | 'baseline';
}

interface Props extends Omit<FigureProps, 'title' | 'table'> {
  readonly curves: readonly AccuracyCurve[];
  readonly title?: string;
  readonly height?: number;
}

/** With more fitted models than this, their bands would hide the lines. */
const MAX_BANDS = 3;
/** With more steps than this, a log axis keeps the early ones apart. */
const MAX_LINEAR_STEPS = 40;

const stepsLabel = ({ first, last }: Band): string =>
  first === last ? `${first}` : `${first} to ${last}`;

function tracesOf(curves: readonly AccuracyCurve[]): Data[] {
  const fitted = curves.filter((curve) => !curve.role);
  return curves.flatMap((curve): Data[] => {
    const { name, byStep, role } = curve;
    const x = byStep.map(({ first, last }) => (first + last) / 2);
    const line = {
      name,
      x,
      y: byStep.map(({ share }) => share),
      text: byStep.map((step) => `Answer ${stepsLabel(step)} (${step.count} scored)`),
      hovertemplate: '%{text}: %{y:.1%}',
      mode: role && x.length > 1 ? 'lines' : 'lines+markers',
    } as const;
    if (role) return [{ ...line, line: role === 'truth' ? TRUTH_LINE : REFERENCE_LINE }];
    const { colour, symbol, dash } = series(fitted.indexOf(curve));
    return [
      ...(fitted.length <= MAX_BANDS ? [band(x, byStep, colour)] : []),
      { ...line, line: { color: colour, dash }, marker: { symbol, size: 6 } },
    ];
  });
}

/** Held-out accuracy on students' first, second, third… answers: Xu & Mostow 2014, Figure 2. */
export function AccuracyByStep({
  curves,
  title = 'Accuracy by step',
  ...figure
}: Props): ReactElement {
  const { traces, layout } = useMemo(() => {
    const steps = Math.max(0, ...curves.map(({ byStep }) => byStep.at(-1)?.last ?? 0));
    const step = 'Step (1 is a student’s first scored answer)';
    return {
      traces: tracesOf(curves),
      layout: {
        xaxis:
          steps > MAX_LINEAR_STEPS
            ? logAxis(step, 0.9, 1.05 * steps)
            : axis(step, { dtick: steps > 12 ? 5 : 1 }),
        yaxis: axis('Answers predicted correctly', { tickformat: '.0%' }),
      },
    };
  }, [curves]);
  const table = (): Table => ({
    columns: ['Model', 'Step', 'Answers', 'Accuracy', 'Interval from', 'Interval to'],
    rows: curves.flatMap(({ name, byStep }) =>
      byStep.map((step) => [name, stepsLabel(step), step.count, step.share, step.low, step.high]),
    ),
  });
  return (
    <Plot
      id="accuracy-by-step"
      title={title}
      traces={traces}
      layout={layout}
      table={table}
      {...figure}
    />
  );
}
