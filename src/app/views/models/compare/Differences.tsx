import type { Data } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { scoreInterval } from '../../../../core/evaluation/metrics.ts';
import type { Scores } from '../../../../core/evaluation/score.ts';
import { ACCENT, MUTED, REFERENCE_LINE, TRUTH_LINE } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { count, list } from '../../../ui/format.ts';
import { rank, type Metric } from '../metrics.ts';
import type { Scored } from './work.ts';

interface Props {
  readonly title: string;
  readonly rows: readonly Scored<Scores>[];
  readonly reference: Scored<Scores>;
  /** Set where the reference is the truth, and not one of the rows. */
  readonly truth?: boolean;
  readonly metric: Metric;
  readonly controls: ReactNode;
}

interface Difference {
  readonly name: string;
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

const isClear = ({ low, high }: Difference): boolean => low > 0 || high < 0;
const MOST_NAMED = 3;

function sentenceOf(differences: readonly Difference[], { reference, metric }: Props): string {
  const others = differences.filter(({ name }) => name !== reference.name);
  if (differences.length === 0) return `These answers cannot give ${metric.phrase}.`;
  if (others.length === 0) return 'Add another model to see a difference.';
  const clause = (verb: string, members: readonly Difference[]): string[] => {
    if (members.length === 0) return [];
    const names =
      members.length > MOST_NAMED
        ? count(members.length, 'model')
        : list(members.map(({ name }) => name));
    return [`${names} ${members.length === 1 ? 'is' : 'are'} ${verb}`];
  };
  const clear = others.filter(isClear);
  const clauses = [
    ...clause(
      'clearly better',
      clear.filter(({ estimate }) => metric.sign * estimate > 0),
    ),
    ...clause(
      'too close to call',
      others.filter((entry) => !isClear(entry)),
    ),
    ...clause(
      'clearly worse',
      clear.filter(({ estimate }) => metric.sign * estimate <= 0),
    ),
  ];
  return `Against ${reference.name} on held-out ${metric.phrase}, ${clauses.join('; ')}. Bars are 95% intervals from resampling students.`;
}

/** Each model's paired difference from a reference, best first. */
export function Differences(props: Props): ReactElement {
  const { title, rows, reference, truth, metric, controls } = props;
  const { differences, traces, layout } = useMemo(() => {
    const found = rank(rows, metric).flatMap(({ name, scores }) => {
      const interval = scoreInterval(metric.value, scores, reference.scores);
      return interval ? { name, ...interval } : [];
    });
    const traceOf = (clear: boolean): Data => {
      const own = found.filter((entry) => isClear(entry) === clear);
      const [x, color] = [own.map(({ estimate }) => estimate), clear ? ACCENT : MUTED];
      return {
        name: clear ? 'Clear difference' : 'No clear difference',
        mode: 'markers',
        x,
        y: own.map((entry) => found.indexOf(entry)),
        text: own.map(
          ({ name, estimate, low, high }) =>
            `${name}: ${metric.write(estimate)} (${metric.write(low)} to ${metric.write(high)})`,
        ),
        hovertemplate: '%{text}<extra></extra>',
        error_x: errorBars(x, own, color),
        marker: {
          color,
          symbol: clear ? 'circle' : 'circle-open',
          size: 9,
          line: { width: clear ? 0 : 2 },
        },
      };
    };
    const line = truth ? TRUTH_LINE : REFERENCE_LINE;
    return {
      differences: found,
      traces: [traceOf(true), traceOf(false)],
      layout: {
        showlegend: false,
        xaxis: axis(
          `Difference in ${metric.phrase}\n(${metric.sign > 0 ? 'right' : 'left'} is better)`,
          { tickformat: metric.tickformat },
        ),
        yaxis: {
          tickvals: [...found.keys()],
          ticktext: found.map(({ name }) => name),
          range: [found.length - 0.5, -0.5],
        },
        shapes: [
          {
            type: 'line',
            x0: 0,
            x1: 0,
            yref: 'paper',
            y0: 0,
            y1: 1,
            line,
            layer: 'below',
          } as const,
        ],
      },
    };
  }, [rows, reference, truth, metric]);
  return (
    <Plot
      title={title}
      traces={traces}
      layout={layout}
      controls={controls}
      sentence={sentenceOf(differences, props)}
      height={Math.max(18, 5 + 1.25 * differences.length)}
      table={() => ({
        columns: [
          'Model',
          `${metric.label} less that of ${reference.name}`,
          'Interval from',
          'Interval to',
        ],
        rows: differences.map(({ name, estimate, low, high }) => [name, estimate, low, high]),
      })}
    />
  );
}
