import type { Data } from 'plotly.js';
import type { ReactElement } from 'react';
import type {
  Attrition as Courses,
  AttritionFits as Fits,
} from '../../../core/analysis/tutor/scenario.ts';
import { QUANTITIES } from '../../../core/inference/specs.ts';
import { MUTED, series, TRUTH_MARKER } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis, errorBars } from '../../plot/traces.ts';
import { count, decimal, list, percent, sentences } from '../../ui/format.ts';
import { Chart } from './Chart.tsx';
import { isPlain, ruleOf } from './requests.ts';
import type { TabProps } from './settings.ts';
import { Studied, type Found } from './Studied.tsx';
import { attritionStudy, curveOf, fitsStudy } from './studies.ts';
import { TutorNotes } from './TutorNotes.tsx';
import { isDegenerate, ruleName } from './wording.ts';

const FEWEST_PROBLEMS = 8;
const NAMES = { stay: 'If everyone stayed', leave: 'In the tutor’s log' };

function CurvePlot({ found, values }: Found<Courses>): ReactElement {
  const leave = curveOf(found.leave);
  const stay = curveOf(found.stay).slice(0, Math.max(leave.length, FEWEST_PROBLEMS));
  const last = leave.length - 1;
  const pointsOf = (shares: readonly number[]) => shares.map((y, t) => ({ x: t + 1, y }));
  return (
    <>
      <Chart
        id="attrition-curve"
        title={`The learning curve, when students leave at ${ruleName(ruleOf(values))}`}
        series={[
          {
            kind: 'bars',
            label: 'Share still practising',
            points: pointsOf(found.leave.practising.slice(0, stay.length)),
          },
          { kind: 'truth', label: NAMES.stay, points: pointsOf(stay) },
          { kind: 'series-1', label: NAMES.leave, points: pointsOf(leave) },
        ]}
        across={{ title: 'Problem', from: 0.5, to: stay.length + 0.5 }}
        up={{ title: 'Right answers', to: 1 }}
        sentence={
          last < 1
            ? 'Hardly anyone is given a second problem, so the log holds no learning curve.'
            : `If everyone stayed, right answers would go from ${percent(stay[0])} to ${percent(stay[last])} by problem ${last + 1}. The tutor’s log shows ${percent(leave[last])} there, from the ${percent(found.leave.practising[last])} of the class still practising.`
        }
      />
      <TutorNotes values={values} tutor={found.tutor} />
    </>
  );
}

function fitSentence({ stay, leave }: Fits, values: TabProps['values']): string {
  if (leave.answers === 0)
    return 'The rule stops everyone at once, so its log has no answers to fit.';
  const [full, cut] = [stay, leave].map(({ estimates }) => estimates[1]);
  const open = leave.estimates.filter(({ undetermined }) => undetermined).map(({ name }) => name);
  return sentences(
    `From the ${count(leave.answers, 'answer')} in the tutor’s log, a fit puts learn at ${decimal(cut.estimate)} (${decimal(cut.low)} to ${decimal(cut.high)}), against ${decimal(full.estimate)} if everyone stayed${isPlain(values) ? ` and ${decimal(values.learn)} in truth` : ''}.`,
    open.length > 0 && `That log cannot determine ${list(open)}.`,
    isDegenerate(leave.values) && 'Its fit is degenerate: guess + slip is 1 or more.',
  );
}

function FitPlot({ found: fits, values }: Found<Fits>): ReactElement {
  const names = fits.stay.estimates.map(({ name }) => name);
  const text = names.map((name) => QUANTITIES[name].label);
  const logs = [
    { fit: fits.stay, name: NAMES.stay, colour: MUTED, shift: -0.15, symbol: 'square' },
    {
      fit: fits.leave,
      name: 'From the tutor’s log',
      colour: series(0).colour,
      shift: 0.15,
      symbol: 'circle',
    },
  ];
  const points = (shift: number) =>
    ({
      type: 'scatter',
      mode: 'markers',
      text,
      x: names.map((_, j) => j + shift),
      hovertemplate: '%{text} %{y:.3f}',
    }) as const;
  const traces = logs
    .filter(({ fit }) => fit.answers > 0)
    .map(({ fit: { estimates }, name, colour, shift, symbol }): Data => {
      const y = estimates.map(({ estimate }) => estimate);
      return {
        ...points(shift),
        name,
        y,
        error_y: errorBars(y, estimates, colour),
        marker: { color: colour, symbol },
      };
    });
  if (isPlain(values)) {
    traces.push({
      ...points(0),
      name: 'Truth',
      y: names.map((name) => values[name]),
      marker: TRUTH_MARKER,
    });
  }
  return (
    <Plot
      id="attrition-fit"
      wide
      height={18}
      title={`What a fit to ${count(values.logged, 'student')} recovers`}
      traces={traces}
      layout={{
        xaxis: axis('Parameter', { tickvals: [...names.keys()], ticktext: text, showgrid: false }),
        yaxis: axis('Estimate (95% interval)', { rangemode: 'tozero' }),
      }}
      sentence={fitSentence(fits, values)}
    />
  );
}

export function Attrition({ values }: TabProps): ReactElement {
  return (
    <>
      <Studied values={values} study={attritionStudy} doing="Tutoring the class" Show={CurvePlot} />
      <Studied values={values} study={fitsStudy} doing="Fitting the log" Show={FitPlot} />
    </>
  );
}
