import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import {
  fewStudentsNote,
  gapFrom,
  type Gap,
} from '../../../../core/analysis/evaluation/verdicts.ts';
import { ACCENT, INK, MUTED, tint } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { useSetting } from '../../../state/settings.ts';
import { Control } from '../../../ui/Control.tsx';
import { count, sentences } from '../../../ui/format.ts';
import type { Scored } from '../compare/work.ts';
import { metricNamed, type Metric } from '../metrics.ts';
import { settings } from '../settings.ts';
import type { Rung } from './ladder.ts';

export type ScoredRung = Scored & Pick<Rung, 'phrase'>;

/** A rung's difference from the one before it, which was `from` away from the first. */
interface Step extends Gap, Pick<ScoredRung, 'name' | 'phrase'> {
  readonly from: number;
}

function stepsOf(rungs: readonly ScoredRung[], { value }: Metric): Step[] {
  return rungs.slice(1).flatMap(({ name, phrase, scores }, at) => {
    const [first, before] = [rungs[0].scores, rungs[at].scores];
    const gap = gapFrom(before, scores, value);
    const from = (before.metrics[value] ?? 0) - (first.metrics[value] ?? 0);
    return gap ? { ...gap, name, phrase, from } : [];
  });
}

const isSure = ({ low, high }: Gap): boolean => low > 0 || high < 0;

/** A waterfall: each bar starts where the last one ended. */
function barsOf(steps: readonly Step[], { write, sign }: Metric): Data[] {
  const x = steps.map(({ estimate }) => estimate);
  const bars = {
    type: 'bar',
    orientation: 'h',
    x,
    y: steps.map(({ name }) => name),
    base: steps.map(({ from }) => from),
    customdata: steps.map((s) => `${write(s.estimate)} (${write(s.low)} to ${write(s.high)})`),
    hovertemplate: '%{y}: %{customdata}<extra></extra>',
    error_x: errorBars(x, steps, INK),
    marker: {
      color: steps.map((step) =>
        isSure(step) && sign * step.estimate > 0 ? tint(ACCENT, 0.6) : tint(MUTED, 0.4),
      ),
    },
  } as const;
  return [bars];
}

function sentenceOf(rungs: readonly ScoredRung[], steps: readonly Step[], metric: Metric): string {
  const [first, last] = [rungs[0].scores, rungs[rungs.length - 1].scores];
  const [from, to] = [first, last].map(({ metrics }) => metric.write(metrics[metric.value]));
  const start = `On ${count(first.answers, 'held-out answer')}, the ${metric.phrase}`;
  if (rungs.length === 1) return `${start} of ${rungs[0].phrase} is ${from}.`;
  if (steps.length === 0) return `These answers cannot give ${metric.phrase}.`;
  const clauses = steps.map((step) => {
    const size = metric.writeGap(Math.abs(step.estimate));
    const change = metric.sign * step.estimate > 0 ? 'gains' : 'loses';
    return `${step.phrase} ${isSure(step) ? `${change} ${size}` : 'makes no sure difference'}`;
  });
  return sentences(
    `${start} goes from ${from} to ${to}.`,
    `Adding ${clauses.join('; ')}.`,
    fewStudentsNote(first, [], metric.value),
    'Lines are 95% intervals for each gain, from resampling students.',
  );
}

export function Gains({ rungs }: { readonly rungs: readonly ScoredRung[] }): ReactElement {
  const metric = metricNamed(useSetting(settings.metric));
  const { steps, ...plot } = useMemo(() => {
    const found = stepsOf(rungs, metric);
    const better = metric.sign > 0 ? 'right' : 'left';
    const layout: Partial<Layout> = {
      showlegend: false,
      bargap: 0.4,
      xaxis: axis(`Change in ${metric.phrase}\nfrom KT (${better} is better)`, {
        tickformat: metric.tickformat,
        zeroline: true,
      }),
      yaxis: { type: 'category', autorange: 'reversed', showgrid: false },
    };
    return { steps: found, traces: barsOf(found, metric), layout };
  }, [rungs, metric]);
  return (
    <Plot
      id="gains"
      {...plot}
      title="What does each ingredient buy?"
      controls={<Control of={settings.metric} />}
      sentence={sentenceOf(rungs, steps, metric)}
      height={18}
      table={() => ({
        columns: ['Ingredient', `Change in ${metric.phrase}`, 'Interval from', 'Interval to'],
        rows: steps.map(({ name, estimate, low, high }) => [name, estimate, low, high]),
      })}
    />
  );
}
