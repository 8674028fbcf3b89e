import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { Scores } from '../../../../core/analysis/evaluation/score.ts';
import {
  fewStudentsNote,
  gapFrom,
  VERDICTS,
  type Gap,
} from '../../../../core/analysis/evaluation/verdicts.ts';
import { ACCENT, MUTED, REFERENCE_LINE, TRUTH_LINE } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { count, list, sentences } from '../../../ui/format.ts';
import { rank, type Metric } from '../metrics.ts';
import type { Scored } from './work.ts';

interface Props {
  readonly title: string;
  readonly rows: readonly Scored<Scores>[];
  readonly reference: Scored<Scores>;
  /** Set where the reference is the truth, and not one of the rows. */
  readonly truth?: boolean;
  readonly metric: Metric;
  /** How many models have no score yet. */
  readonly waiting: number;
  readonly controls: ReactNode;
}

interface Difference extends Gap {
  readonly id: string;
  readonly name: string;
  readonly baseline?: boolean;
}

const isClear = ({ low, high }: Difference): boolean => low > 0 || high < 0;
const MOST_NAMED = 3;

/** `A and B are clearly worse (by 12.0 and 30.5)`. */
function clauseOf(members: readonly Difference[], metric: Metric): string {
  const sizes = members.map(({ estimate }) => metric.writeGap(Math.abs(estimate)));
  const [who, by] =
    members.length > MOST_NAMED
      ? [count(members.length, 'model'), [...new Set([sizes[0], sizes.at(-1)])].join(' to ')]
      : [list(members.map(({ name }) => name)), list(sizes)];
  const { verdict } = members[0];
  const size = verdict === 'too close to call' ? `${by} apart` : `by ${by}`;
  return `${who} ${members.length === 1 ? 'is' : 'are'} ${verdict} (${size})`;
}

function sentenceOf(differences: readonly Difference[], props: Props): string {
  const { rows, reference, metric, waiting } = props;
  const unfinished =
    waiting > 0 &&
    `Unfinished: ${count(waiting, 'more model has', 'more models have')} not been scored.`;
  if (differences.length === 0) return `These answers cannot give ${metric.phrase}.`;
  const others = differences
    .filter(({ id }) => id !== reference.id)
    .toSorted((x, y) => Math.abs(x.estimate) - Math.abs(y.estimate));
  if (others.length === 0) return unfinished || 'Add another model to see a difference.';
  const clauses = VERDICTS.map((verdict) => others.filter((entry) => entry.verdict === verdict))
    .filter((members) => members.length > 0)
    .map((members) => clauseOf(members, metric));
  const { answers, students } = reference.scores;
  return sentences(
    unfinished,
    `Against ${reference.name}, in ${metric.phrase} on ${count(answers, 'held-out answer')} by ${count(students, 'student')}: ${clauses.join('; ')}.`,
    fewStudentsNote(reference.scores, rows, metric.value),
    'Bars are 95% intervals from resampling students.',
  );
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

/** A long name is broken up, so that it leaves room for the plot on a phone. */
const linesOf = (name: string): string[] => name.match(/\S.{0,23}(?=\s|$)|\S{24}/gu) ?? [name];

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
      ticktext: differences.map(({ name, baseline }) =>
        baseline ? 'Baseline: majority' : linesOf(name).join('\n'),
      ),
      range: [differences.length - 0.5, -0.5],
    },
    shapes: [{ type: 'line', x0: 0, x1: 0, yref: 'paper', y0: 0, y1: 1, line, layer: 'below' }],
  };
}

/** Each model's paired difference from a reference, best first. */
export function Differences(props: Props): ReactElement {
  const { title, rows, reference, truth, metric, controls } = props;
  const { differences, ...plot } = useMemo(() => {
    const found = rank(rows, metric).flatMap(({ id, name, baseline, scores }) => {
      const gap = gapFrom(reference.scores, scores, metric.value);
      return gap ? { id, name, baseline, ...gap } : [];
    });
    return {
      differences: found,
      traces: tracesOf(found, metric),
      layout: layoutOf(found, metric, truth),
    };
  }, [rows, reference, truth, metric]);
  const lines = Math.max(...rows.map(({ name }) => linesOf(name).length));
  return (
    <Plot
      id="differences"
      {...plot}
      title={title}
      controls={controls}
      sentence={sentenceOf(differences, props)}
      height={Math.max(18, 5 + (0.5 + lines) * differences.length)}
      table={() => ({
        columns: [
          'Model',
          `${metric.label} less that of ${reference.name}`,
          'Interval from',
          'Interval to',
          'Verdict',
        ],
        rows: differences.map(({ id, name, estimate, low, high, verdict }) => [
          name,
          estimate,
          low,
          high,
          id === reference.id ? null : verdict,
        ]),
      })}
    />
  );
}
