import type { Data } from 'plotly.js';
import type { ReactElement } from 'react';
import type { Course } from '../../../core/analysis/tutor/exact.ts';
import { PACES, type Fairness } from '../../../core/analysis/tutor/fairness.ts';
import { series } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import { Group } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { capitalised, count } from '../../ui/format.ts';
import { RuleControls, Sliders } from './controls.tsx';
import { ruleOf, rulesOf } from './requests.ts';
import { settings, type TabProps } from './settings.ts';
import { Studied, type Found } from './Studied.tsx';
import { fairnessStudy } from './studies.ts';
import { MEASURES, problems, ruleName, share, valueList } from './wording.ts';

export function WhoPaysControls(): ReactElement {
  const rule = useSetting(settings.rule);
  return (
    <>
      <RuleControls>
        {rule !== 'threshold' && <Control of={settings.threshold} />}
        <Control of={settings.most} />
      </RuleControls>
      <Group title="The students, in truth">
        <Control of={settings.slowLearn} />
        <Control of={settings.fastLearn} />
        <Control of={settings.slowShare} />
        <Sliders of={['prior', 'guess', 'slip']} />
      </Group>
    </>
  );
}

const COLOURS = { slow: series(1).colour, fast: series(2).colour };

function FairnessFigures({ found, values }: Found<Fairness>): ReactElement {
  const { shared, individual, tutor } = found;
  const modelled = values.rule === 'threshold';
  const rule = ruleName(ruleOf(values));
  const tutors = [
    { name: modelled ? 'One shared model' : capitalised(rule), courses: shared },
    { name: 'A model for each', courses: individual },
  ];
  const under = modelled ? 'Under one shared model' : `At ${rule}`;
  const bars = (
    of: (course: Course) => number,
    write: (value: number) => string,
    unit: string,
    tickformat?: string,
  ) => ({
    traces: PACES.map((pace): Data => ({
      type: 'bar',
      name: `${capitalised(pace)} learners`,
      x: tutors.map(({ name }) => name),
      y: tutors.map(({ courses }) => of(courses[pace])),
      text: tutors.map(({ courses }) => write(of(courses[pace]))),
      textposition: 'outside',
      cliponaxis: false,
      marker: { color: COLOURS[pace] },
    })),
    layout: {
      xaxis: axis('The tutor', { type: 'category' }),
      yaxis: axis(unit, { rangemode: 'nonnegative', tickformat }),
    },
  });
  const practising = tutors.flatMap(({ name, courses }, i) =>
    PACES.map((pace): Data => {
      const y = [...courses[pace].practising, courses[pace].unfinished];
      return {
        type: 'scatter',
        mode: 'lines',
        name: `${capitalised(pace)}: ${name.toLowerCase()}`,
        x: [...y.keys()],
        y,
        line: { color: COLOURS[pace], dash: i ? 'dashdot' : 'solid' },
      };
    }),
  );
  return (
    <>
      <Figures>
        <Plot
          id="fair-early"
          title="Who is stopped too early"
          {...bars(({ tooEarly }) => tooEarly, share, 'Share of the group', '.1~%')}
          sentence={`${under}, ${share(shared.slow.tooEarly)} of slow learners move on without the skill, and ${share(shared.fast.tooEarly)} of fast ones. With a model for each, it is ${share(individual.slow.tooEarly)} and ${share(individual.fast.tooEarly)}.`}
        />
        <Plot
          id="fair-extra"
          title="Who practises too long"
          {...bars(
            ({ overPractice }) => overPractice,
            problems,
            `${MEASURES.overPractice} (problems)`,
          )}
          sentence={`A model for each takes slow learners’ over-practice from ${problems(shared.slow.overPractice)} problems to ${problems(individual.slow.overPractice)}, and fast learners’ from ${problems(shared.fast.overPractice)} to ${problems(individual.fast.overPractice)}.`}
        />
        <Plot
          id="fair-unfinished"
          wide
          title="Who never finishes"
          traces={practising}
          layout={{
            xaxis: axis('Problems so far', { range: [0, values.most] }),
            yaxis: axis('Still practising', { range: [0, 1.03], tickformat: '.0%' }),
          }}
          sentence={`${under}, ${share(shared.slow.unfinished)} of slow learners are still practising after ${count(values.most, 'problem')}, and ${share(shared.fast.unfinished)} of fast ones. With a model for each, it is ${share(individual.slow.unfinished)} and ${share(individual.fast.unfinished)}.`}
        />
      </Figures>
      <p className="muted">
        {modelled && `The shared model is fitted to both groups together: ${valueList(tutor)}. `}A
        model for each knows who is slow and who is fast, and stops at{' '}
        {ruleName(rulesOf(values).threshold)}. After Doroudi & Brunskill 2019.
      </p>
    </>
  );
}

export function WhoPays({ values }: TabProps): ReactElement {
  return (
    <Studied
      values={values}
      study={fairnessStudy}
      doing="Tutoring both groups"
      Show={FairnessFigures}
    />
  );
}
