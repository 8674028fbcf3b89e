import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { marginFor, type Goal, type Plan } from '../../../core/studies/planner.ts';
import { INK, REFERENCE_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { logAxis } from '../../plot/traces.ts';
import { parameterLook } from '../../studies/error-traces.ts';
import { Card, Stats, type Stat } from '../../ui/containers.tsx';
import { count, significant, whole } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';

interface Props {
  readonly title: string;
  readonly plan: Plan;
  readonly goal: Required<Goal>;
  /** The size of the class that the user has. */
  readonly students: number;
  /** A third headline, such as the check by simulation. */
  readonly extra?: Stat;
}

/** A margin this wide says nothing about a probability. */
const USELESS_MARGIN = 0.5;

export function writeMargin(margin: number): string {
  return margin < USELESS_MARGIN ? `± ${significant(margin, 2)}` : 'No limit';
}

function marginPlot(unitSd: number, needed: number, goal: Required<Goal>, students: number) {
  const at = (n: number): number => marginFor(unitSd, n, goal.confidence);
  const ends = [Math.max(1, Math.min(students, needed) / 10), 10 * Math.max(students, needed)];
  const { colour, name } = parameterLook(goal);
  const mark = (label: string, n: number, symbol: string, color: string): Data => ({
    type: 'scatter',
    mode: 'markers',
    name: label,
    x: [n],
    y: [at(n)],
    marker: { color, symbol, size: 13 },
    hovertemplate: '%{x:,} students: ± %{y:.2r}',
  });
  const traces: Data[] = [
    {
      type: 'scatter',
      mode: 'lines',
      name,
      x: ends,
      y: ends.map(at),
      line: { color: colour },
      hoverinfo: 'skip',
    },
    {
      type: 'scatter',
      mode: 'lines',
      name: 'Goal',
      x: ends,
      y: [goal.margin, goal.margin],
      line: REFERENCE_LINE,
      hoverinfo: 'skip',
    },
    mark('Needed', needed, 'square', colour),
    mark('Your class', students, 'circle-open', INK),
  ];
  const layout: Partial<Layout> = {
    xaxis: logAxis('Students', ends[0], ends[1]),
    yaxis: logAxis('Margin (±)', at(ends[1]), Math.max(at(ends[0]), 1.5 * goal.margin)),
  };
  const sentence =
    students >= needed
      ? `A class of ${whole(students)} meets the goal, with ${count(students - needed, 'student')} to spare.`
      : `A class of ${whole(students)} is ${count(needed - students, 'student')} short of the goal; halving a margin takes four times the students.`;
  return { traces, layout, sentence };
}

export function PlanResults({ title, plan, goal, students, extra }: Props): ReactElement {
  const { unitSd, students: needed } = plan;
  const plot = useMemo(
    () => (needed === null ? undefined : marginPlot(unitSd, needed, goal, students)),
    [unitSd, needed, goal, students],
  );
  const stats: Stat[] = [
    {
      label: 'Students needed',
      value: needed === null ? 'No answer' : whole(needed),
      note: `for ${goal.parameter} ± ${goal.margin}, ${significant(100 * goal.confidence, 4)}% of the time`,
    },
    {
      label: `Margin with ${count(students, 'student')}`,
      value: needed === null ? '–' : writeMargin(marginFor(unitSd, students, goal.confidence)),
      note: 'by the 1/√n law',
    },
    ...(extra ? [extra] : []),
  ];
  return (
    <>
      <Card title={title}>
        <Stats stats={stats} />
        {plan.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
      </Card>
      {plot && (
        <Plot
          {...plot}
          title={`The margin of ${goal.parameter} against class size`}
          height={16}
          wide
        />
      )}
    </>
  );
}
