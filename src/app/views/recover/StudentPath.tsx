import type { Data } from 'plotly.js';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { ACCENT, RIGHT, TRUTH_LINE, TRUTH_MARKER, WRONG } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { stepsShown, type Inferred, type Path } from './mastery-work.ts';

interface Props {
  readonly inferred: Inferred;
  readonly skill: number;
  readonly path: Path;
  /** The whole class's, so that the steps match the picture of the class. */
  readonly paths: readonly Path[];
  readonly controls: ReactNode;
}

const ANSWERS = [
  { name: 'Wrong', marker: { color: WRONG, symbol: 'x', size: 9 } },
  { name: 'Right', marker: { color: RIGHT, symbol: 'circle', size: 9 } },
] as const;

function tracesOf({ data }: Inferred, skill: number, path: Path, steps: number[]): Data[] {
  const { q, start, item, correct } = data;
  const response = (step: number): number => start[path.student] + step - 1;
  const practised = steps.filter((step) => q.skillsOf[item[response(step)]].includes(skill));
  const mode = steps.length > 1 ? 'lines' : 'markers';
  const hovertemplate = 'Step %{x}: %{y:.0%}';
  return [
    {
      name: 'Truth',
      mode,
      marker: TRUTH_MARKER,
      x: steps,
      y: steps.map((step) => Number(step > path.truly)),
      line: { ...TRUTH_LINE, shape: 'hvh' },
      hovertemplate,
    },
    {
      name: 'Inferred',
      mode,
      marker: { color: ACCENT },
      x: steps,
      y: path.chances.slice(0, steps.length),
      line: { color: ACCENT },
      hovertemplate,
    },
    ...ANSWERS.map((look, answer): Data => {
      const x = practised.filter((step) => correct[response(step)] === answer);
      const text = x.map((step) => q.items[item[response(step)]]);
      const y = x.map((step) => path.chances[step - 1]);
      return { ...look, mode: 'markers', x, y, text, hovertemplate: 'Step %{x}: %{text}' };
    }),
  ];
}

/** One student's inferred mastery of one skill, with the answers that needed it. */
export function StudentPath({ inferred, skill, path, paths, ...figure }: Props): ReactElement {
  const student = inferred.data.students[path.student];
  const name = inferred.data.q.skills[skill];
  const plot = useMemo(() => {
    const steps = stepsShown(paths).slice(0, path.chances.length);
    return {
      traces: tracesOf(inferred, skill, path, steps),
      layout: {
        xaxis: axis('Step', { dtick: steps.length < 8 ? 1 : undefined }),
        yaxis: axis('Chance of knowing', { range: [-0.05, 1.05], tickformat: '.0%' }),
      },
    };
  }, [inferred, skill, path, paths]);
  const knew = (what: string, before: number): string => {
    if (before === path.chances.length) return `never knew ${what}`;
    return `knew ${what} from ${before === 0 ? 'the start' : `step ${before + 1}`}`;
  };
  return (
    <Plot
      id="student-path"
      {...plot}
      {...figure}
      title={`One student: ${student} on ${name}`}
      height={21}
      sentence={`${student} truly ${knew(name, path.truly)}. Judged from all their answers, later ones too, they probably ${knew('it', path.inferred)}.`}
    />
  );
}
