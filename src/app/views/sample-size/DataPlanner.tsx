import { useMemo, useState, type ReactElement } from 'react';
import type { Dataset } from '../../../core/data/dataset.ts';
import { combineSkills } from '../../../core/data/qmatrix.ts';
import type { Goal } from '../../../core/studies/planner.ts';
import { resampleSeconds, type Resampled } from '../../../core/studies/resample-skill.ts';
import { planFromResamples } from '../../../core/studies/resampling.ts';
import type { Work } from '../../../worker/job.ts';
import { useCostlyJob } from '../../cost/consent.ts';
import { useUpload } from '../../data/store.ts';
import { Figures } from '../../plot/Figure.tsx';
import { addressOf } from '../../state/address.ts';
import { useSetting } from '../../state/settings.ts';
import { Results } from '../../ui/containers.tsx';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { decimal } from '../../ui/format.ts';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Link } from '../../ui/Link.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { PlanResults } from './PlanResults.tsx';
import { settings } from './settings.ts';

interface Props {
  readonly goal: Required<Goal>;
}

function ResampledPlan({ data, goal }: Props & { readonly data: Dataset }): ReactElement {
  const { skills } = useMemo(() => combineSkills(data.q), [data]);
  // A skill's name comes from the upload, so it stays out of the link.
  const [picked, pick] = useState<string>();
  const skill = skills.find((name) => name === picked) ?? skills[0];
  const seed = useSetting(settings.seed);
  const { parameter } = goal;
  const job = useCostlyJob(
    useMemo(
      (): Work<Resampled> => (runner, report) =>
        runner.run('resampleSkill', { data, skill, parameter, seed }, report),
      [data, skill, parameter, seed],
    ),
    useMemo(() => resampleSeconds(data, skill), [data, skill]),
  );
  const plan = job.value && planFromResamples(job.value, goal);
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
        Drew your students again and again, with replacement, and fitted each draw.
      </JobStatus>
      {plan && (
        <Results stale={job.stale}>
          <Figures>
            <PlanResults
              title={`The plan for ${plan.skill}`}
              plan={plan}
              goal={goal}
              students={plan.available}
              extra={
                plan.students === null
                  ? undefined
                  : {
                      label: `Fitted ${parameter}`,
                      value: decimal(plan.fitted[parameter], 3),
                      note: 'by maximum likelihood',
                    }
              }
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
