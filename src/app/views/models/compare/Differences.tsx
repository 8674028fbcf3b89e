import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { scoreInterval } from '../../../../core/evaluation/bootstrap.ts';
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
  readonly baseline?: boolean;
  readonly estimate: number;
  readonly low: number;
  readonly high: number;
}

const isClear = ({ low, high }: Difference): boolean => low > 0 || high < 0;
const VERDICTS = ['clearly better', 'too close to call', 'clearly worse'] as const;
const MOST_NAMED = 3;

function verdictOn(entry: Difference, { sign }: Metric): (typeof VERDICTS)[number] {
  return VERDICTS[isClear(entry) ? (sign * entry.estimate > 0 ? 0 : 2) : 1];
}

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
  const clauses = VERDICTS.flatMap((verdict) =>
    clause(
      verdict,
      others.filter((entry) => verdictOn(entry, metric) === verdict),
    ),
  );
  return `Against ${reference.name} on held-out ${metric.phrase}, ${clauses.join('; ')}. Bars are 95% intervals from resampling students.`;
}

/** A clear difference is filled, and any other is open. The baseline is a grey square. */
function tracesOf(differences: readonly Difference[], { write }: Metric): Data[] {
  return differences.map((entry, row) => {
    const { name, baseline, estimate, low, high } = entry;
    const clear = isClear(entry);
    const color = clear && !baseline ? ACCENT : MUTED;
    return {
      mode: 'markers',
      x: [estimate],
      y: [row],
      text: `${name}: ${write(estimate)} (${write(low)} to ${write(high)})`,
      hovertemplate: '%{text}<extra></extra>',
      error_x: errorBars([estimate], [entry], color),
      marker: {
        color,
        symbol: `${baseline ? 'square' : 'circle'}${clear ? '' : '-open'}`,
        size: 9,
        line: { width: clear ? 0 : 2 },
      },
    };
  });
}

function layoutOf(
  differences: readonly Difference[],
  metric: Metric,
  truth = false,
): Partial<Layout> {
  const better = metric.sign > 0 ? 'right' : 'left';
  const line = truth ? TRUTH_LINE : REFERENCE_LINE;
  return {
    showlegend: false,
    xaxis: axis(`Difference in ${metric.phrase}\n(${better} is better)`, {
      tickformat: metric.tickformat,
    }),
    yaxis: {
      tickvals: [...differences.keys()],
      ticktext: differences.map(({ name, baseline }) => (baseline ? 'Baseline: majority' : name)),
      range: [differences.length - 0.5, -0.5],
    },
    shapes: [{ type: 'line', x0: 0, x1: 0, yref: 'paper', y0: 0, y1: 1, line, layer: 'below' }],
  };
}

/** Each model's paired difference from a reference, best first. */
export function Differences(props: Props): ReactElement {
  const { title, rows, reference, truth, metric, controls } = props;
  const { differences, ...plot } = useMemo(() => {
    const found = rank(rows, metric).flatMap(({ name, baseline, scores }) => {
      const interval = scoreInterval(metric.value, scores, reference.scores);
      return interval ? { name, baseline, ...interval } : [];
    });
    return {
      differences: found,
      traces: tracesOf(found, metric),
      layout: layoutOf(found, metric, truth),
    };
  }, [rows, reference, truth, metric]);
  return (
    <Plot
      {...plot}
      title={title}
      controls={controls}
      sentence={sentenceOf(differences, props)}
      height={Math.max(18, 5 + 1.5 * differences.length)}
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
