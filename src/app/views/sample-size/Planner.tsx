import { useMemo, type ReactElement } from 'react';
import { byName, KT_NAMES, type KtName } from '../../../core/hmm/values.ts';
import type { ByParameter, Cohort } from '../../../core/analysis/coetzee/design.ts';
import type { FullGoal, Plan } from '../../../core/analysis/planning/goal.ts';
import { planSeconds } from '../../../core/analysis/planning/one-skill.ts';
import type { ValueRanges } from '../../../core/analysis/planning/worst-case.ts';
import type { Work } from '../../../worker/job.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { CORES } from '../../cost/estimate.ts';
import { Figures } from '../../plot/Figure.tsx';
import { useSetting, useSettings } from '../../state/settings.ts';
import { AnalyticMethod } from '../../studies/controls.tsx';
import { QUANTITIES, usePopulation } from '../../studies/fields.ts';
import { Card, Results } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { significant, whole } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { DataPlanner } from './DataPlanner.tsx';
import { PlanResults, writeMargin, writeStudents } from './PlanResults.tsx';
import { RANGE_ENDS, rangeSettings, settings } from './settings.ts';

const { parameter, margin, confidence, mle, seed } = settings;
const GOAL = { parameter, margin, confidence, mle, seed };

interface Request extends Cohort, FullGoal {
  /** In place of the one set of true values. */
  readonly ranges?: ValueRanges;
}

interface Planned extends Plan {
  readonly truth: ByParameter;
  /** What the user's class can count on. */
  readonly classMargin?: number;
}

interface Plans {
  readonly request: Request;
  /** The chosen parameter's comes first, and the others as they finish. */
  readonly plans: Partial<ByParameter<Planned>>;
}

function planEach(request: Request): Work<Plans> {
  const { ranges, truth } = request;
  return async (runner, report) => {
    let plans: Plans['plans'] = {};
    const add = async (name: KtName): Promise<void> => {
      const own = { ...request, parameter: name };
      const plan = ranges
        ? await runner.run('planForRanges', { ...own, ranges })
        : { truth, ...(await runner.run('planStudents', own)) };
      const classMargin =
        plan.students === null
          ? undefined
          : await runner.run('classMargin', { ...own, truth: plan.truth });
      plans = { ...plans, [name]: { ...plan, classMargin } };
      report(Object.keys(plans).length / KT_NAMES.length, { request, plans });
    };
    await add(request.parameter);
    await Promise.all(KT_NAMES.filter((name) => name !== request.parameter).map(add));
    return { request, plans };
  };
}

function EachParameter({ request, plans }: Plans): ReactElement {
  const rows = KT_NAMES.map((name) => {
    const plan = plans[name];
    const values = request.ranges
      ? KT_NAMES.map((each) => significant(plan?.truth[each], 2)).join(', ')
      : significant(request.truth[name]);
    return [
      QUANTITIES[name].label,
      plan || !request.ranges ? values : '–',
      plan ? writeStudents(plan) : 'Not worked out yet',
      writeMargin(plan?.classMargin),
    ];
  });
  return (
    <Card id="plan-each" title="The same goal for each parameter">
      <DataTable
        label="The plan for each parameter"
        columns={[
          'Parameter',
          request.ranges ? 'Its worst prior, learn, guess, slip' : 'Value',
          'Students needed',
          `Margin with ${whole(request.students)}`,
        ]}
        rows={rows}
        textColumns={1}
      />
    </Card>
  );
}

function ModelPlanner({ goal, ranged }: { goal: FullGoal; ranged: boolean }): ReactElement {
  const population = usePopulation();
  const students = useSetting(settings.students);
  const ends = useSettings(rangeSettings);
  const [work, seconds] = useMemo(() => {
    const ranges = byName(
      (name) => [ends[RANGE_ENDS[name][0]], ends[RANGE_ENDS[name][1]]] as const,
    );
    // For ranges, the cost is forecast at their upper ends, which are usually the hardest.
    const assumed = ranged && { ranges, truth: byName((name) => ranges[name][1]) };
    const request = { ...population, ...goal, students, ...assumed };
    const each = KT_NAMES.map((name) => planSeconds({ ...request, parameter: name }));
    return [planEach(request), each.reduce((sum, one) => sum + one) / CORES] as const;
  }, [population, goal, students, ranged, ends]);
  const job = useCostlyJob(work, seconds);
  const shown = job.status === 'failed' ? undefined : job.value;
  const plan = shown?.plans[shown.request.parameter];
  const values = KT_NAMES.map((name) => `${name} ${significant(plan?.truth[name], 2)}`).join(', ');
  return (
    <>
      <JobStatus job={job} doing="Simulating classes until the goal is met">
        {plan?.check && 'Simulated and fitted classes until the goal was met.'}
      </JobStatus>
      {shown && plan && (
        <Results stale={job.stale}>
          <Figures>
            <PlanResults
              title={shown.request.ranges ? `The plan for the worst case: ${values}` : 'The plan'}
              plan={plan}
              goal={shown.request}
              spec={QUANTITIES[shown.request.parameter]}
              students={shown.request.students}
              classMargin={plan.classMargin}
            />
            <EachParameter {...shown} />
          </Figures>
        </Results>
      )}
      <AnalyticMethod />
    </>
  );
}

export function Planner(): ReactElement {
  const source = useSetting(settings.source);
  const goal = useSettings(GOAL);
  if (source === 'data') return <DataPlanner goal={goal} />;
  return <ModelPlanner goal={goal} ranged={source === 'ranges'} />;
}
