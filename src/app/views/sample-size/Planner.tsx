import { useMemo, type ReactElement } from 'react';
import { clamp } from '../../../core/math/clamp.ts';
import { byName, KT_NAMES } from '../../../core/models/kt/engine/values.ts';
import { approximationWarnings, precisionOf } from '../../../core/studies/analytic.ts';
import {
  costOf,
  STUDENTS_RULE,
  type Experiment,
  type Population,
} from '../../../core/studies/design.ts';
import { coverageOf, marginFor, planStudents, type Goal } from '../../../core/studies/planner.ts';
import { columnsOf } from '../../../core/studies/spread.ts';
import type { Work } from '../../../worker/job.ts';
import { Figures } from '../../plot/Figure.tsx';
import { useSetting, useSettings } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { AnalyticMethod } from '../../studies/controls.tsx';
import { QUANTITIES, usePopulation } from '../../studies/fields.ts';
import { useSweep } from '../../studies/use-sweep.tsx';
import { Card, Results, type Stat } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { percent, significant, whole } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { DataPlanner } from './DataPlanner.tsx';
import { PlanResults, writeMargin } from './PlanResults.tsx';
import { RANGE_ENDS, rangeSettings, settings } from './settings.ts';

const GOAL = {
  parameter: settings.parameter,
  margin: settings.margin,
  confidence: settings.confidence,
};
/** The check runs as many replicates as fit in this many seconds, within limits. */
const CHECK_SECONDS = 3;

interface Props {
  readonly title: string;
  readonly population: Population;
  readonly goal: Required<Goal>;
  readonly stale?: boolean;
}

function checkOf(population: Population, students: number | null): Experiment[] {
  if (students === null || students > STUDENTS_RULE.max) return [];
  const each = costOf([{ ...population, students, replicates: 1 }]);
  return [
    {
      ...population,
      students,
      replicates: 100 * clamp(Math.floor(CHECK_SECONDS / each / 100), 2, 200),
    },
  ];
}

function checkStat(estimates: readonly number[] | undefined, truth: number, margin: number): Stat {
  const label = 'Check by simulation';
  if (!estimates) return { label, value: '–', note: 'no result yet' };
  const { share, low, high } = coverageOf(estimates, truth, margin);
  const note = `of ${whole(estimates.length)} classes were within the margin (${percent(low, 1)} to ${percent(high, 1)})`;
  return { label, value: percent(share, 1), note };
}

function AnalyticPlan({ title, population, goal, stale = false }: Props): ReactElement {
  const students = useSetting(settings.students);
  const { plan, rows } = useMemo(() => {
    const plans = byName((parameter) => planStudents({ ...population, ...goal, parameter }));
    const own = plans[goal.parameter];
    const rough =
      approximationWarnings({ ...population, students }, precisionOf(population).unitSd).length > 0;
    const caution = `The margin for a class of ${whole(students)} is only rough, since the 1/√n law needs more students. Spread of estimates simulates it.`;
    return {
      plan: rough && own.warnings.length === 0 ? { ...own, warnings: [caution] } : own,
      rows: KT_NAMES.map((name) => [
        QUANTITIES[name].label,
        significant(population.truth[name]),
        whole(plans[name].students),
        writeMargin(marginFor(plans[name].unitSd, students, goal.confidence)),
      ]),
    };
  }, [population, goal, students]);
  const experiments = useMemo(
    () => checkOf(population, plan.students),
    [population, plan.students],
  );
  const { job, status } = useSweep(experiments, columnsOf);
  const estimates = job.stale ? undefined : job.value?.summaries[0]?.[goal.parameter];
  const check = checkStat(estimates, population.truth[goal.parameter], goal.margin);
  return (
    <>
      {status}
      <Results stale={stale}>
        <Figures>
          <PlanResults
            {...{ title, plan, goal, students }}
            extra={experiments.length > 0 ? check : undefined}
          />
          <Card title="The same goal for each parameter">
            <DataTable
              label="The plan for each parameter"
              columns={['Parameter', 'Value', 'Students needed', `Margin with ${whole(students)}`]}
              rows={rows}
              textColumns={1}
            />
          </Card>
        </Figures>
      </Results>
      <AnalyticMethod />
    </>
  );
}

function WorstCasePlan({ population, goal }: Omit<Props, 'title'>): ReactElement {
  const ends = useSettings(rangeSettings);
  const { steps, fewestSteps } = population;
  const { parameter } = goal;
  const job = useJob(
    useMemo((): Work<Population> => {
      const ranges = byName(
        (name) => [ends[RANGE_ENDS[name][0]], ends[RANGE_ENDS[name][1]]] as const,
      );
      const lengths = { steps, fewestSteps };
      return async (runner) => ({
        ...lengths,
        truth: await runner.run('worstCase', { ...lengths, ranges, parameter }),
      });
    }, [ends, steps, fewestSteps, parameter]),
  );
  if (!job.value || job.status === 'failed')
    return <JobStatus job={job} doing="Searching the ranges" />;
  const { truth } = job.value;
  const values = KT_NAMES.map((name) => `${name} ${significant(truth[name], 2)}`).join(', ');
  return (
    <AnalyticPlan
      title={`The plan for the worst case: ${values}`}
      population={job.value}
      goal={goal}
      stale={job.stale}
    />
  );
}

export function Planner(): ReactElement {
  const source = useSetting(settings.source);
  const population = usePopulation();
  const goal = useSettings(GOAL);
  if (source === 'data') return <DataPlanner goal={goal} />;
  if (source === 'ranges') return <WorstCasePlan population={population} goal={goal} />;
  return <AnalyticPlan title="The plan" population={population} goal={goal} />;
}
