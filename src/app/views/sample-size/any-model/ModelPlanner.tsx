import { useMemo, type ReactElement } from 'react';
import { reliableFrom } from '../../../../core/analysis/coetzee/analytic.ts';
import { STUDENTS_RULE } from '../../../../core/analysis/coetzee/design.ts';
import { noPlan, studentsFor, TOO_MANY } from '../../../../core/analysis/planning/goal.ts';
import {
  classesFor,
  planModel,
  valuesFor,
  whyNoLaw,
  type ModelGoal,
  type ModelPlan,
} from '../../../../core/analysis/planning/plan.ts';
import { leastCertain } from '../../../../core/analysis/planning/precision.ts';
import type { Work } from '../../../../worker/job.ts';
import { useCostlyJob } from '../../../cost/consent.ts';
import { Figures } from '../../../plot/Figure.tsx';
import { Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { percent, significant } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { PlanResults } from '../PlanResults.tsx';
import { settings } from '../settings.ts';
import { GoalControls, StudyControls } from './controls.tsx';
import { ANALYSING, ROUGH } from './frame.tsx';
import {
  classesSeconds,
  nameOf,
  specOf,
  useAnalysis,
  useGoal,
  useStudents,
  type Analysed,
  type Chosen,
} from './use-study.ts';

export function ModelPlannerControls(): ReactElement {
  return (
    <>
      <GoalControls />
      <StudyControls sized>
        <Control of={settings.mle} />
      </StudyControls>
    </>
  );
}

/** What the 1/√n law alone asks for. */
function byLaw({ values }: Analysed, goal: ModelGoal): ModelPlan {
  const wanted = valuesFor(values, goal);
  const { of, unitSd } = leastCertain(wanted);
  const students = studentsFor(unitSd, goal);
  const refusal = whyNoLaw(wanted) ?? (students > STUDENTS_RULE.max && TOO_MANY);
  return refusal ? { of, ...noPlan(refusal) } : { of, unitSd, students, warnings: [] };
}

function checkSeconds(analysed: Analysed, goal: ModelGoal): number {
  const { students } = byLaw(analysed, goal);
  if (students === null) return 0;
  const { size, classes } = classesFor(analysed.study, analysed.values, students);
  return classesSeconds(analysed, size, classes);
}

/** The result belongs to one study, and is shown with the goal as that study reads it. */
function Shown({ analysed, checked }: { analysed: Analysed; checked?: ModelPlan }): ReactElement {
  const { study, values } = analysed;
  const goal = useGoal(study);
  const students = useStudents(study);
  const plan = useMemo(() => checked ?? byLaw(analysed, goal), [checked, analysed, goal]);
  const wanted = valuesFor(values, goal);
  const [value] = valuesFor(values, { ...goal, of: plan.of });
  const reliable = students >= reliableFrom(value);
  // From the plan, since the law alone is too hopeful wherever simulation raised it.
  const scaled = goal.margin * Math.sqrt((plan.students ?? 0) / students);

  const several = wanted.length > 1;
  const kind =
    checked || plan.students === null ? 'The plan' : 'Not yet checked: the 1/√n law’s plan';
  return (
    <PlanResults
      title={`${kind} for ${nameOf(study, value)}${several ? ', the least certain' : ''}`}
      {...{ plan, goal, students }}
      per={several ? value.per : undefined}
      spec={specOf(study, goal.parameter)}
      classMargin={reliable ? scaled : undefined}
      noMargin="too few for the 1/√n law"
      extra={
        plan.allAtOnce === undefined
          ? { label: 'True value', value: significant(value.estimate) }
          : {
              label: `All ${wanted.length} at once`,
              value: percent(plan.allAtOnce, 1),
              note: `of those classes had every ${goal.parameter} within the margin`,
            }
      }
    />
  );
}

export function ModelPlanner(chosen: Chosen): ReactElement {
  const { job, finished } = useAnalysis(chosen);
  const goal = useGoal(chosen.study);
  const check = useCostlyJob(
    useMemo(
      (): Work<ModelPlan> | null =>
        finished
          ? (runner, report) => planModel({ ...finished.design, ...goal }, runner, report, finished)
          : null,
      [finished, goal],
    ),
    finished ? checkSeconds(finished, goal) : 0,
  );
  const checked = finished && !check.stale ? check.value : undefined;
  return (
    <>
      {finished ? (
        <JobStatus job={check} doing="Checking the plan on simulated classes">
          {checked?.check && 'Simulated and fitted classes until the goal was met.'}
        </JobStatus>
      ) : (
        <JobStatus job={job} doing={ANALYSING} partial={job.value && ROUGH} />
      )}
      {job.value && (
        <Results stale={job.stale || job.value?.sketch === true}>
          <Figures>
            <Shown analysed={job.value} checked={checked} />
          </Figures>
        </Results>
      )}
    </>
  );
}
