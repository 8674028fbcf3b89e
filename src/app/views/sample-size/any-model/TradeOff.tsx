import type { Data } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { reliableFrom } from '../../../../core/analysis/coetzee/analytic.ts';
import { studentsFor } from '../../../../core/analysis/planning/goal.ts';
import { errorsByLength, type AtLength } from '../../../../core/analysis/planning/lengths.ts';
import { valuesFor, whyNoLaw, type ModelGoal } from '../../../../core/analysis/planning/plan.ts';
import { leastCertain } from '../../../../core/analysis/planning/precision.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { INK, parameterColour, REFERENCE_LINE, tint } from '../../../plot/colours.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Plot } from '../../../plot/Plot.tsx';
import { logAxis } from '../../../plot/traces.ts';
import { useSetting } from '../../../state/settings.ts';
import { Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { count, percent, sentences, significant, whole } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { settings } from '../settings.ts';
import { GoalControls, StudyControls } from './controls.tsx';
import { ANALYSING, ROUGH } from './frame.tsx';
import { analysisSeconds, nameOf, specOf, useGoal, useStudents, type Chosen } from './use-study.ts';

interface Lengths extends Chosen {
  readonly lengths: readonly AtLength[];
}

/** By the 1/√n law, twice the students take this share off an error. */
const GAIN_OF_DOUBLING = 1 - Math.SQRT1_2;

export function TradeOffControls(): ReactElement {
  return (
    <>
      <GoalControls>
        <Control of={settings.studentCost} />
      </GoalControls>
      <StudyControls sized />
    </>
  );
}

function doubling(steps: number, now?: number, doubled?: number): string | false {
  if (!doubled) return false;
  if (!now) return `With ${count(steps, 'answer')} each, no number of students is enough.`;
  const gain = 1 - doubled / now;
  const effect = gain < 0.005 ? 'would not cut it' : `by ${percent(gain)}`;
  return `From ${count(steps, 'answer')} each, twice the students cut the error by ${percent(GAIN_OF_DOUBLING)}, and twice the answers ${effect}.`;
}

/** A sentence in place of the plot, where no length gives the law a size. */
function plotOf({ study, lengths }: Lengths, goal: ModelGoal, students: number, price: number) {
  const points = lengths.flatMap(({ steps, values }) => {
    const wanted = valuesFor(values, goal);
    const value = leastCertain(wanted);
    const needed = studentsFor(value.unitSd, goal);
    return whyNoLaw(wanted) ? [] : [{ steps, value, needed, cost: needed * (price + steps) }];
  });
  if (points.length === 0) return whyNoLaw(valuesFor(lengths[lengths.length - 1].values, goal));
  const best = points.reduce((least, point) => (point.cost < least.cost ? point : least));
  const colour = parameterColour(specOf(study, goal.parameter));
  const [own, x] = [Math.round(study.length), lengths.map(({ steps }) => steps)];
  const hovertemplate = '%{y:,.0f} students × %{x} answers';
  const line = { type: 'scatter', mode: 'lines', hovertemplate } as const;
  const mark = (name: string, steps: number, size: number, marker: object): Data => ({
    ...line,
    mode: 'markers',
    name,
    x: [steps],
    y: [size],
    marker: { size: 13, ...marker },
  });
  const traces: Data[] = [
    ...[1 / 4, 1, 4].map((times): Data => ({
      ...line,
      name: 'Equal cost',
      x,
      y: x.map((steps) => (times * best.cost) / (price + steps)),
      line: REFERENCE_LINE,
      showlegend: times === 1,
    })),
    ...[1 / 2, 1, 2].map((times): Data => ({
      ...line,
      name: `Equal error: ± ${significant(times * goal.margin)}`,
      x: points.map(({ steps }) => steps),
      y: points.map(({ needed }) => needed / times ** 2),
      line:
        times === 1
          ? { color: colour, width: 3 }
          : { color: tint(colour, 0.6), width: 1.5, dash: times < 1 ? 'solid' : 'dash' },
    })),
    mark('Cheapest', best.steps, best.needed, { color: colour, symbol: 'square' }),
    mark('Your class', own, students, { color: INK, symbol: 'circle-open' }),
  ];
  const sdAt = (steps: number): number | undefined =>
    points.find((point) => point.steps === steps)?.value.unitSd;
  const end = best.steps === x[x.length - 1] ? ', the most that is drawn' : '';
  return {
    traces,
    layout: {
      xaxis: logAxis('Answers each', x[0] / 1.1, x[x.length - 1] * 1.1),
      yaxis: logAxis(
        'Students',
        Math.min(best.needed / 12, students / 2),
        Math.max(best.needed * 40, students * 2),
      ),
    },
    sentence: sentences(
      `The cheapest way to ± ${goal.margin} is about ${significant(best.needed, 2)} students with ${whole(best.steps)} answers each${end}.`,
      doubling(own, sdAt(own), sdAt(2 * own)),
      best.needed < reliableFrom(best.value) &&
        'The 1/√n law is unreliable for so few students, so check that length in the Planner.',
    ),
  };
}

function Shown({ found }: { readonly found: Lengths }): ReactElement {
  const goal = useGoal(found.study);
  const students = useStudents(found.study);
  const price = useSetting(settings.studentCost);
  const plot = useMemo(() => plotOf(found, goal, students, price), [found, goal, students, price]);
  if (typeof plot !== 'object') return <Notice tone="warning">{plot}</Notice>;
  const several = valuesFor(found.study.values, goal).length > 1;
  const subject = `${several ? 'the least certain ' : ''}${nameOf(found.study, { name: goal.parameter, of: goal.of })}`;
  const order = found.design.steps ? '' : ', with steps drawn at random';
  return (
    <Figures>
      <Plot
        id="trade-off"
        {...plot}
        title={`Students against answers each, for ${subject}${order}`}
        height={25}
        wide
      />
    </Figures>
  );
}

export function TradeOff({ design, study }: Chosen): ReactElement {
  const seed = useSetting(settings.seed);
  const job = useCostlyJob(
    useMemo(
      (): Work<Lengths> => async (runner, report) => ({
        design,
        study,
        lengths: await errorsByLength(design, seed, runner, (fraction, lengths) =>
          report(fraction, { design, study, lengths }),
        ),
      }),
      [design, study, seed],
    ),
    analysisSeconds(study, 4),
  );
  return (
    <>
      <JobStatus job={job} doing={ANALYSING} partial={job.value && ROUGH}>
        Worked out the 1/√n law for {count(job.value?.lengths.length ?? 0, 'length')}.
      </JobStatus>
      {job.value && (
        <Results stale={job.stale}>
          <Shown found={job.value} />
        </Results>
      )}
    </>
  );
}
