import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { KT_NAMES, toVector } from '../../../core/hmm/values.ts';
import { precisionOf, whyUndetermined } from '../../../core/analysis/coetzee/analytic.ts';
import type { Population } from '../../../core/analysis/coetzee/design.ts';
import type { TutorOutcome } from '../../../core/analysis/tutor/error-cost.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { series, TRUTH_LINE } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { axis, logAxis } from '../../plot/traces.ts';
import { useJob } from '../../state/use-job.ts';
import { ClassControls, ProtocolControls } from '../../studies/controls.tsx';
import { usePopulation } from '../../studies/fields.ts';
import { byProtocol, useExperiments, type ProtocolResults } from '../../studies/protocols.ts';
import { useSweep } from '../../studies/use-sweep.tsx';
import { Group, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { count, decimal, whole } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { Sliders } from './controls.tsx';
import { settings, type TabProps, type TutorValues } from './settings.ts';
import { share } from './wording.ts';

const SIZES = [5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000];
/** The sentences compare an ordinary class with a large study. */
const QUOTED = [30, 1000];

interface Measure {
  readonly title: string;
  readonly unit: string;
  readonly tickformat?: string;
  readonly of: (outcome: TutorOutcome) => number;
  readonly write: (value: number) => string;
  /** Completes "A tutor trained on 30 students …". */
  readonly claim: (value: string) => string;
}

const SHARE = { tickformat: '.1~%', write: share };

function measures({ earlyWeight, extraWeight, most }: TutorValues): Measure[] {
  return [
    {
      title: 'The tutor’s total cost',
      unit: 'Cost per student',
      of: ({ tooEarly, overPractice }) => earlyWeight * tooEarly + extraWeight * overPractice,
      write: decimal,
      claim: (value) => `costs ${value} per student`,
    },
    {
      ...SHARE,
      title: 'Loss in prediction',
      unit: 'Typical gap (RMS)',
      of: ({ predictionGap }) => predictionGap,
      claim: (value) => `misjudges the chance of a right answer by ${value}`,
    },
    {
      ...SHARE,
      title: 'Mastery declared too early',
      unit: 'Share of students',
      of: ({ tooEarly }) => tooEarly,
      claim: (value) => `moves ${value} of students on without the skill`,
    },
    {
      title: `Over-practice, in up to ${count(most, 'problem')}`,
      unit: 'Problems per student',
      of: ({ overPractice }) => overPractice,
      write: decimal,
      claim: (value) => `sets ${value} problems after the skill is known`,
    },
  ];
}

export function CostControls(): ReactElement {
  return (
    <>
      <Group title="The tutor">
        <Control of={settings.threshold} />
        <Control of={settings.earlyWeight} />
        <Control of={settings.extraWeight} />
      </Group>
      <Group title="The students, in truth">
        <Sliders of={KT_NAMES} />
      </Group>
      <ClassControls />
      <ProtocolControls>
        <Control of={settings.replicates} />
        <Control of={settings.most} />
      </ProtocolControls>
    </>
  );
}

function plotOf(measure: Measure, results: ProtocolResults<TutorOutcome>[], ideal: TutorOutcome) {
  const { title, unit, tickformat, of, write, claim } = measure;
  const traces: Data[] = results.map(({ label, summaries }, i) => ({
    type: 'scatter',
    mode: 'lines+markers',
    name: `With ${label}`,
    x: SIZES,
    y: summaries.map((outcome) => (outcome ? of(outcome) : null)),
    line: { color: series(i).colour },
    marker: { symbol: series(i).symbol },
  }));
  traces.push({
    type: 'scatter',
    mode: 'lines',
    name: 'With the true values',
    x: SIZES,
    y: SIZES.map(() => of(ideal)),
    line: TRUTH_LINE,
  });
  const [small, large] = QUOTED.map((size) => results[0].summaries[SIZES.indexOf(size)]);
  const middle = large ? `${write(of(large))} after ${whole(QUOTED[1])} students and ` : '';
  const sentence = small
    ? `With ${results[0].label}, a tutor trained on ${QUOTED[0]} students ${claim(write(of(small)))}, against ${middle}${write(of(ideal))} with the true values.`
    : `A tutor with the true values ${claim(write(of(ideal)))}.`;
  const layout = {
    xaxis: logAxis(
      'Students that the tutor was trained on',
      SIZES[0] / 1.3,
      SIZES[SIZES.length - 1] * 1.3,
    ),
    yaxis: axis(unit, { rangemode: 'tozero', tickformat }),
  };
  return { title, traces, layout, sentence };
}

export function Cost({ values }: TabProps): ReactElement {
  const population = usePopulation();
  const { threshold, most, seed, replicates } = values;
  const assess = useMemo(
    () => (estimates: Float64Array, taught: Population, runner: TaskRunner) =>
      runner.run('assessTutors', { ...taught, estimates, threshold, most, seed }),
    [threshold, most, seed],
  );
  const ideal = useJob(
    useMemo(
      () => (runner: TaskRunner) =>
        assess(toVector(population.truth).slice(0, 4), population, runner),
      [assess, population],
    ),
  );
  const cohorts = useMemo(
    () => SIZES.map((students) => ({ ...population, students })),
    [population],
  );
  const { job, status } = useSweep(useExperiments(cohorts, replicates), assess);
  const undetermined = useMemo(
    () => Object.values(precisionOf(population).unitSd).includes(Infinity),
    [population],
  );
  const [swept, best] = [job.value, ideal.value];
  const plots = useMemo(() => {
    if (!swept || !best) return [];
    const results = byProtocol(swept.experiments, swept.summaries);
    return measures(values).map((measure) => plotOf(measure, results, best));
  }, [swept, best, values]);
  return (
    <>
      {status}
      {undetermined && (
        <Notice tone="warning">
          No class could determine all four values, because {whyUndetermined(population)}. These
          fits start at the true values, so a real tutor can do worse.
        </Notice>
      )}
      <Results stale={job.stale || ideal.stale}>
        <Figures>
          {plots.map((plot, at) => (
            <Plot key={plot.title} id={`tutor-cost-${at + 1}`} {...plot} height={16} />
          ))}
        </Figures>
      </Results>
    </>
  );
}
