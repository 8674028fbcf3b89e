import { useMemo, useState, type ReactElement } from 'react';
import type { Dataset } from '../../../core/data/dataset.ts';
import { combineSkills } from '../../../core/data/qmatrix.ts';
import type { FullGoal } from '../../../core/analysis/planning/goal.ts';
import {
  planFromData,
  resampleSeconds,
  type DataPlan,
} from '../../../core/analysis/planning/resampling.ts';
import type { Work } from '../../../worker/job.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { useUpload } from '../../data/store.ts';
import { Figures } from '../../plot/Figure.tsx';
import { addressOf } from '../../state/address.ts';
import { QUANTITIES } from '../../studies/fields.ts';
import { Results } from '../../ui/containers.tsx';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { decimal } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Link } from '../../ui/Link.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { PlanResults } from './PlanResults.tsx';

interface Props {
  readonly goal: FullGoal;
}

function ResampledPlan({ data, goal }: Props & { readonly data: Dataset }): ReactElement {
  const { skills } = useMemo(() => combineSkills(data.q), [data]);
  // A skill's name comes from the upload, so it stays out of the link.
  const [picked, pick] = useState<string>();
  const skill = skills.find((name) => name === picked) ?? skills[0];
  const job = useCostlyJob(
    useMemo(
      (): Work<{ goal: FullGoal; plan: DataPlan }> => async (runner, report) => ({
        goal,
        plan: await planFromData({ data, skill, ...goal }, runner, report),
      }),
      [data, skill, goal],
    ),
    useMemo(() => resampleSeconds(data, skill), [data, skill]),
  );
  const shown = job.status === 'failed' ? undefined : job.value;
  return (
    <>
      <ChoiceInput
        label="Skill"
        look="list"
        choices={skills.map((value) => ({ value, label: value }))}
        value={skill}
        onChange={pick}
      />
      <JobStatus job={job} doing="Resampling your students">
        {shown?.plan.check &&
          'Drew classes from your students, with replacement, and fitted each one.'}
      </JobStatus>
      {shown && (
        <Results stale={job.stale}>
          <Figures>
            <PlanResults
              {...shown}
              spec={QUANTITIES[shown.goal.parameter]}
              title={`The plan for ${shown.plan.skill}`}
              students={shown.plan.available}
              classMargin={shown.plan.availableMargin}
              extra={{
                label: `Fitted ${shown.goal.parameter}`,
                value: decimal(shown.plan.fitted[shown.goal.parameter], 3),
                note: 'from all your students',
              }}
            />
          </Figures>
        </Results>
      )}
    </>
  );
}

export function DataPlanner({ goal }: Props): ReactElement {
  const { upload } = useUpload();
  if (upload) return <ResampledPlan data={upload.data} goal={goal} />;
  return (
    <Notice>
      There are no students to resample yet. Open a file in{' '}
      <Link to={addressOf('your-data')}>Your data</Link>, and then come back here.
    </Notice>
  );
}
