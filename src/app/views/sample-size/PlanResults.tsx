import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import {
  marginFor,
  studentsFor,
  type Check,
  type FullGoal,
  type Plan,
} from '../../../core/analysis/planning/goal.ts';
import type { Quantity } from '../../../core/inference/specs.ts';
import { INK, REFERENCE_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { logAxis } from '../../plot/traces.ts';
import { lookOf } from '../../studies/error-traces.ts';
import { Card, Stats, type Stat } from '../../ui/containers.tsx';
import { count, percent, sentences, significant, whole } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';

interface Props {
  readonly title: string;
  readonly plan: Plan;
  readonly goal: FullGoal<string>;
  readonly spec: Quantity;
  /** Where the parameter has several values: what there is one for. */
  readonly per?: string;
  /** The size of the class that the user has, and the margin that it can count on. */
  readonly students: number;
  readonly classMargin?: number;
  /** Why there is no `classMargin`. */
  readonly noMargin?: string;
  /** One more headline. */
  readonly extra?: Stat;
}

/** A margin this wide says nothing about a probability. Other ranges scale it. */
const USELESS_MARGIN = 0.5;

export function writeMargin(
  margin: number | undefined,
  [low, high]: Quantity['range'] = [0, 1],
): string {
  if (margin === undefined) return '–';
  return margin < USELESS_MARGIN * (high - low) ? `± ${significant(margin, 2)}` : 'No limit';
}

export function writeStudents({ students }: Plan): string {
  return students === null ? 'No answer' : whole(students);
}

function compare(students: number, needed: number, byLaw: number): string {
  const spare = students - needed;
  const standing =
    spare < 0 ? `is ${whole(-spare)} short of` : spare > 0 ? `is ${whole(spare)} over` : 'matches';
  return sentences(
    `A class of ${whole(students)} ${standing} the plan.`,
    needed > byLaw
      ? `The 1/√n law asks for ${whole(byLaw)}, but that could not be shown to be enough.`
      : 'By the 1/√n law, halving a margin takes four times the students.',
  );
}

function marginPlot(
  plan: Plan,
  goal: Props['goal'],
  spec: Quantity,
  students: number,
  classMargin?: number,
) {
  const { unitSd, students: needed } = plan;
  if (needed === null) return undefined;
  const at = (n: number): number => marginFor(unitSd, n, goal.confidence);
  const ends = [Math.max(0.8, Math.min(students, needed) / 10), 10 * Math.max(students, needed)];
  const { colour, name } = lookOf(spec);
  const line = { type: 'scatter', mode: 'lines', x: ends, hoverinfo: 'skip' } as const;
  const mark = (label: string, n: number, y: number, symbol: string, color: string): Data => ({
    type: 'scatter',
    mode: 'markers',
    name: label,
    x: [n],
    y: [y],
    marker: { color, symbol, size: 13 },
    hovertemplate: '%{x:,} students: ± %{y:.2r}',
  });
  const traces: Data[] = [
    { ...line, name: `${name}, by the 1/√n law`, y: ends.map(at), line: { color: colour } },
    { ...line, name: 'Goal', y: [goal.margin, goal.margin], line: REFERENCE_LINE },
    mark('Needed', needed, goal.margin, 'square', colour),
    ...(classMargin ? [mark('Your class', students, classMargin, 'circle-open', INK)] : []),
  ];
  const highest = Math.max(at(ends[0]), 1.5 * goal.margin, 1.5 * (classMargin ?? 0));
  const layout: Partial<Layout> = {
    xaxis: logAxis('Students', ends[0], ends[1]),
    yaxis: logAxis('Margin (±)', Math.max(at(ends[1]), highest / 1e5), highest),
  };
  return { traces, layout, sentence: compare(students, needed, studentsFor(unitSd, goal)) };
}

function checkStat({ students, classes, share, low, high }: Check, needed: number): Stat {
  const scaled = students === needed ? '' : ` of ${whole(students)}, scaled by the 1/√n law,`;
  return {
    label: 'Check by simulation',
    value: percent(share, 1),
    note: `of ${whole(classes)} classes${scaled} were within the margin (${percent(low, 1)} to ${percent(high, 1)})`,
  };
}

export function PlanResults(props: Props): ReactElement {
  const { title, plan, goal, spec, students, classMargin, extra } = props;
  const { per, noMargin = 'too large to simulate' } = props;
  const plot = useMemo(
    () => marginPlot(plan, goal, spec, students, classMargin),
    [plan, goal, spec, students, classMargin],
  );
  const often = `${significant(100 * goal.confidence, 4)}% of the time`;
  const stats: Stat[] = [
    {
      label: 'Students needed',
      value: writeStudents(plan),
      note: `for ${goal.parameter} ± ${goal.margin}, ${often}${per ? ` for each ${per} alone` : ''}`,
    },
  ];
  if (plan.students !== null) {
    const own = {
      label: `Margin with ${count(students, 'student')}`,
      value: writeMargin(classMargin, spec.range),
      note: classMargin === undefined ? noMargin : often,
    };
    const check = plan.check && checkStat(plan.check, plan.students);
    stats.push(...[own, check, extra].filter((stat) => stat !== undefined));
  }
  return (
    <>
      <Card id="plan" title={title}>
        <Stats stats={stats} />
        {plan.warnings.map((warning) => (
          <Notice key={warning} tone="warning">
            {warning}
          </Notice>
        ))}
      </Card>
      {plot && (
        <Plot
          id="plan-margin"
          {...plot}
          title={`The margin of ${goal.parameter} against class size`}
          height={16}
          wide
        />
      )}
    </>
  );
}
