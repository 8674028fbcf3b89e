import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { CurvePoint, Curves } from '../../../../core/analysis/report/learning-curves.ts';
import { ACCENT, INK, MUTED, series, tint } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import type { Table } from '../../../plot/table.ts';
import { axis, errorBars } from '../../../plot/traces.ts';
import { count, list, percent, points, sentences } from '../../../ui/format.ts';

export interface NamedCurves extends Curves {
  readonly name: string;
}

/** The numbers of some curves, with those of each of `groups`. */
export function curveTable(all: readonly NamedCurves[], groups: readonly string[]): Table {
  return {
    columns: [
      'Skill',
      'Group',
      'Opportunity',
      'Students',
      'Answers',
      'Error rate',
      'Interval from',
      'Interval to',
      'Predicted',
    ],
    rows: all.flatMap(({ name, curve, byGroup }) =>
      ['Everyone', ...groups].flatMap((group, at) =>
        (byGroup[at - 1] ?? curve).map((p, t) => [
          name,
          group,
          t + 1,
          p.students,
          p.answers,
          p.observed,
          p.low,
          p.high,
          p.fitted,
        ]),
      ),
    ),
  };
}

function sentenceFor({ curve, byGroup }: Curves, groups: readonly string[]): string {
  const [first, last] = [curve.at(0), curve.at(-1)];
  if (!first || !last) return 'Nobody has tried this skill.';
  if (first === last)
    return `${percent(first.observed)} of ${count(first.answers, 'first answer')} are wrong, and too few students go on for a curve.`;
  const gaps = curve.map(({ observed, fitted }) => Math.abs(observed - fitted));
  const widest = gaps.indexOf(Math.max(...gaps));
  const starts = groups.flatMap((name, at) =>
    byGroup[at][0] ? `${percent(byGroup[at][0].observed)} for ${name}` : [],
  );
  return sentences(
    `Errors go from ${percent(first.observed)} at the first opportunity to ${percent(last.observed)} at number ${curve.length} (${count(last.students, 'student')}).`,
    starts.length > 0
      ? `They start at ${list(starts)}.`
      : `The model is furthest off at number ${widest + 1}, by ${points(gaps[widest])} points.`,
  );
}

const opportunities = (curve: readonly CurvePoint[]): number[] => curve.map((_, t) => t + 1);

function observedTrace(name: string, curve: readonly CurvePoint[], colour: string): Data {
  return {
    name,
    mode: 'lines+markers',
    x: opportunities(curve),
    y: curve.map(({ observed }) => observed),
    text: curve.map(({ students }) => count(students, 'student')),
    hovertemplate: '%{y:.0%} wrong, %{text}',
    line: { color: colour, width: 1.5 },
  };
}

interface Props {
  readonly curves: NamedCurves;
  /** Empty unless the curve is split by group. */
  readonly groups: readonly string[];
  readonly controls?: ReactNode;
}

/** Error rates by opportunity, over a strip of how many students each point rests on. */
export function LearningCurve({ curves, groups, controls }: Props): ReactElement {
  const plot = useMemo(() => {
    const { curve, byGroup } = curves;
    const x = opportunities(curve);
    const errors = curve.map(({ observed }) => observed);
    // One student's answers on several skills are not independent, so their sum gets no interval.
    const independent = curve.every(({ students, answers }) => students === answers);
    const everyone = {
      ...observedTrace('Observed', curve, INK),
      marker: { size: 6 },
      error_y: independent ? errorBars(errors, curve, tint(MUTED, 0.6)) : undefined,
    };
    const apart = groups.map((name, at) => ({
      ...observedTrace(name, byGroup[at], series(at + 1).colour),
      marker: { size: 6, symbol: series(at + 1).symbol },
    }));
    const traces = [
      ...(groups.length > 0 ? apart : [everyone]),
      {
        name: 'Predicted',
        mode: x.length > 1 ? 'lines' : 'markers',
        x,
        y: curve.map(({ fitted }) => fitted),
        hovertemplate: '%{y:.0%}',
        line: { color: ACCENT },
      },
      {
        name: 'Students',
        type: 'bar',
        x,
        y: curve.map(({ students }) => students),
        yaxis: 'y2',
        showlegend: false,
        marker: { color: tint(MUTED, 0.35) },
      },
    ] as Data[];
    const layout: Partial<Layout> = {
      xaxis: axis('Opportunity to practise the skill', {
        range: [0.5, x.length + 0.5],
        dtick: x.length > 20 ? 5 : x.length > 10 ? 2 : 1,
        anchor: 'y2',
      }),
      yaxis: axis('Error rate', { rangemode: 'tozero', tickformat: '.0%', domain: [0.3, 1] }),
      yaxis2: axis('Students', { tickvals: [0, curve[0]?.students ?? 0], domain: [0, 0.18] }),
    };
    return { traces, layout };
  }, [curves, groups]);
  return (
    <Plot
      {...plot}
      id="learning-curve"
      title={`Learning curve: ${curves.name}`}
      height={groups.length > 0 ? 20 : 17}
      controls={controls}
      sentence={sentenceFor(curves, groups)}
      table={() => curveTable([curves], groups)}
    />
  );
}
