import type { Data, Layout, LayoutAxis } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { mean } from 'simple-statistics';
import type { SideBySide } from '../../../core/analysis/xu-mostow/side-by-side.ts';
import { isLinked } from '../../../core/data/qmatrix.ts';
import { MUTED, RIGHT, series, TRUTH_LINE, WRONG } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { count, percent } from '../../ui/format.ts';

const TRACERS = [
  { of: 'together', name: 'HOT-DINA', line: { color: series(0).colour, width: 3 } },
  { of: 'alone', name: 'Plain KT', line: { color: series(1).colour, width: 1.5 } },
] as const;

const ANSWERS = [
  { name: 'Wrong', marker: { color: WRONG, symbol: 'x', size: 8 } },
  { name: 'Right', marker: { color: RIGHT, symbol: 'circle', size: 8 } },
] as const;

/** Where the answers are marked, above each skill's lines. */
const ANSWER_ROW = 1.2;

/** Clear of the rounding in a belief of exactly one half. */
const HALF = 0.5 + 1e-9;

const stepsOf = ({ data }: SideBySide): number[] =>
  Array.from({ length: data.start[1] }, (_, t) => t + 1);

const cellOf = ({ data }: SideBySide, student: number, step: number, skill: number): number =>
  (data.start[student] + step - 1) * data.q.skills.length + skill;

/** For each tracer, the share of these cells in which its belief is on the true side of one half. */
const sharesRight = (traced: SideBySide, cells: readonly number[]): number[] =>
  TRACERS.map(({ of }) =>
    mean(cells.map((cell) => Number(Number(traced[of][cell] > HALF) === traced.knowledge[cell]))),
  );

function panelOf(traced: SideBySide, student: number, skill: number): Data[] {
  const { q, item, correct, start } = traced.data;
  const x = stepsOf(traced);
  const response = (step: number): number => start[student] + step - 1;
  const needs = (step: number): readonly number[] => q.skillsOf[item[response(step)]];
  const panel = { yaxis: `y${skill + 2}`, showlegend: skill === 0 };
  const line = (values: ArrayLike<number>, look: Partial<Data>): Data =>
    ({
      ...panel,
      mode: 'lines',
      x,
      y: x.map((step) => values[cellOf(traced, student, step, skill)]),
      text: x.map(() => `Skill ${skill + 1}`),
      hovertemplate: 'Before step %{x}: %{y:.0%}',
      ...look,
    }) as Data;
  return [
    line(traced.knowledge, { name: 'Truth', line: { ...TRUTH_LINE, shape: 'hvh' } }),
    ...TRACERS.map(({ of, ...look }) => line(traced[of], look)),
    ...ANSWERS.map((look, answer): Data => {
      const steps = x.filter((t) => needs(t).includes(skill) && correct[response(t)] === answer);
      const y = steps.map(() => ANSWER_ROW);
      // A series with no point would be left out of the legend.
      const points = steps.length > 0 ? { x: steps, y } : { x: [null], y: [null] };
      return { ...panel, ...look, ...points, mode: 'markers', hoverinfo: 'skip' };
    }),
  ];
}

/** One student's skills, one above another. */
export function SkillLines(props: Readonly<{ traced: SideBySide; student: number }>): ReactElement {
  const { traced, student } = props;
  const plot = useMemo(() => {
    const skills = [...traced.data.q.skills.keys()];
    const steps = stepsOf(traced);
    const [together, alone] = sharesRight(
      traced,
      steps.flatMap((step) => skills.map((skill) => cellOf(traced, student, step, skill))),
    );
    const shared = isLinked(traced.data.q);
    const panels = skills.map((skill): [string, Partial<LayoutAxis>] => [
      `yaxis${skill + 2}`,
      axis(`Skill ${skill + 1}`, {
        domain: [1 - (skill + 0.94) / skills.length, 1 - skill / skills.length],
        range: [-0.1, 1.38],
        tickvals: [0, 1],
        tickformat: '.0%',
        tickfont: { color: MUTED, size: 11 },
        zeroline: false,
      }),
    ]);
    const layout: Partial<Layout> = {
      xaxis: axis('Step', { anchor: 'y5', range: [0.6, steps.length + 0.4], showgrid: false }),
      yaxis: axis('Chance of knowing', { visible: false }),
      ...Object.fromEntries(panels),
    };
    return {
      title: `How likely is it that student ${student + 1} knows each skill?`,
      sentence: `${shared ? 'Each answer is marked on every skill that its step needed. Plain KT blames them all for a wrong one, and HOT-DINA those most in doubt.' : 'Each step needs one skill, so only ability can carry news from one skill to another.'} Here HOT-DINA leans the right way ${percent(together)} of the time, and KT ${percent(alone)}.`,
      traces: skills.flatMap((skill) => panelOf(traced, student, skill)),
      layout,
    };
  }, [traced, student]);
  return <Plot id="skill-lines" {...plot} height={27} />;
}

export function ClassTally({ traced }: { readonly traced: SideBySide }): ReactElement {
  const plot = useMemo(() => {
    const { students, q } = traced.data;
    const x = stepsOf(traced);
    const shares = x.map((step) =>
      sharesRight(
        traced,
        students.flatMap((_, n) => q.skills.map((__, skill) => cellOf(traced, n, step, skill))),
      ),
    );
    const lines = TRACERS.map((_, at) => shares.map((both) => both[at]));
    const [together, alone] = lines.map((line) => percent(mean(line), 1));
    return {
      title: 'The whole class: how often each leans the right way',
      sentence: `Over ${count(students.length, 'student')}, HOT-DINA tells a known skill from an unknown one ${together} of the time, and KT ${alone}. Both were given the true values. Under Against KT they must fit their own.`,
      traces: TRACERS.map(({ name, line }, at): Data => ({
        name,
        line,
        mode: 'lines',
        x,
        y: lines[at],
        hovertemplate: 'Before step %{x}: %{y:.1%}',
      })),
      layout: { xaxis: axis('Step'), yaxis: axis('Skills told rightly', { tickformat: '.0%' }) },
    };
  }, [traced]);
  return <Plot id="class-tally" {...plot} />;
}
