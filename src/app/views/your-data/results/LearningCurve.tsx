import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import { ACCENT, INK, MUTED } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { count, percent } from '../../../ui/format.ts';

function sentenceFor({ curve }: SkillSummary): string {
  const [first, last] = [curve[0], curve[curve.length - 1]];
  if (curve.length === 1)
    return `${percent(first.observed)} of ${count(first.students, 'first answer')} are right, and too few students go on for a curve.`;
  const inside = curve.filter(({ fitted, low, high }) => fitted >= low && fitted <= high).length;
  return `Right answers go from ${percent(first.observed)} at the first opportunity to ${percent(last.observed)} at number ${curve.length} (${count(last.students, 'student')}), and the fit is inside the 95% interval at ${inside} of ${curve.length} points.`;
}

export function LearningCurve({ skill }: { readonly skill: SkillSummary }): ReactElement {
  const { curve } = skill;
  const { traces, layout } = useMemo(() => {
    const x = curve.map((_, t) => t + 1);
    const observed = curve.map((point) => point.observed);
    const lines: Data[] = [
      {
        name: 'Observed',
        mode: 'markers',
        x,
        y: observed,
        text: curve.map(({ students }) => count(students, 'student')),
        hovertemplate: '%{y:.0%} of %{text}',
        error_y: errorBars(observed, curve, MUTED),
        marker: { color: INK, size: 7 },
      },
      {
        name: 'Fitted',
        mode: x.length > 1 ? 'lines' : 'markers',
        x,
        y: curve.map(({ fitted }) => fitted),
        hovertemplate: '%{y:.0%}',
        line: { color: ACCENT },
      },
    ];
    const axes = {
      xaxis: axis('Opportunity to practise the skill', {
        range: [0.5, x.length + 0.5],
        dtick: x.length > 20 ? 5 : x.length > 10 ? 2 : 1,
      }),
      yaxis: axis('Right answers', { range: [0, 1.04], dtick: 0.25, tickformat: '.0%' }),
    };
    return { traces: lines, layout: axes };
  }, [curve]);
  return (
    <Plot
      title={`Learning curve: ${skill.name}`}
      traces={traces}
      layout={layout}
      height={14}
      wide
      sentence={sentenceFor(skill)}
      table={() => ({
        columns: ['Opportunity', 'Students', 'Observed', 'Interval from', 'Interval to', 'Fitted'],
        rows: curve.map((p, t) => [t + 1, p.students, p.observed, p.low, p.high, p.fitted]),
      })}
    />
  );
}
