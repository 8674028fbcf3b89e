import { useMemo, useState, type ReactElement } from 'react';
import { FOLDS } from '../../../core/analysis/tutor/replay.ts';
import type { Dataset } from '../../../core/data/dataset.ts';
import { SEPARATE_Q } from '../../../core/data/qmatrix.ts';
import { simulate } from '../../../core/models/simulate.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { useUpload, type Upload } from '../../data/store.ts';
import { addressOf } from '../../state/address.ts';
import { changeSetting, useSetting } from '../../state/settings.ts';
import { useJob } from '../../state/use-job.ts';
import { Card, Group, Results } from '../../ui/containers.tsx';
import { Lockable } from '../../ui/Control.tsx';
import { FlagInput } from '../../ui/FlagInput.tsx';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { Link } from '../../ui/Link.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { HandInputs, RuleControls } from './controls.tsx';
import { Findings } from './ReplayFindings.tsx';
import { assumedOf, ruleOf } from './requests.ts';
import { settings, type TabProps } from './settings.ts';
import { DegenerateNotice } from './TutorNotes.tsx';

export function ReplayControls(): ReactElement {
  const rule = useSetting(settings.rule);
  const byHand = useSetting(settings.tutor) === 'hand';
  return (
    <>
      <RuleControls />
      {rule === 'threshold' && (
        <Group title="The tutor’s model">
          <Lockable of={settings.tutor}>
            <FlagInput
              label="Set its values by hand"
              help={`Otherwise each skill is fitted to the log. Students are dealt into ${FOLDS} groups, and each group is replayed with the fit to the others.`}
              value={byHand}
              onChange={(on) => changeSetting(settings.tutor, on ? 'hand' : 'true')}
            />
          </Lockable>
          {byHand && <HandInputs />}
        </Group>
      )}
    </>
  );
}

const example = (): Dataset =>
  simulate({ model: 'kt', q: SEPARATE_Q, students: 200, steps: 48, seed: 1 }).data;

function Replaying({ values, upload }: TabProps & { readonly upload?: Upload }): ReactElement {
  const data = useMemo(() => upload?.data ?? example(), [upload]);
  const modelled = values.rule === 'threshold';
  const fitted = modelled && values.tutor !== 'hand';
  const fit = useJob(
    useMemo(
      () =>
        fitted
          ? (runner: TaskRunner, report: (fraction: number) => void) =>
              runner.run('fitFolds', data, report)
          : null,
      [fitted, data],
    ),
  );
  const folds = fitted && !fit.stale ? fit.value : undefined;
  const waiting = fitted && !folds;
  const job = useJob(
    useMemo(() => {
      const [rule, tutor] = [ruleOf(values), folds ? undefined : assumedOf(values)];
      return waiting
        ? null
        : async (runner: TaskRunner) => ({
            rule,
            replay: await runner.run('replayFolds', { data, rule, tutor, folds }),
          });
    }, [values, data, folds, waiting]),
  );
  return (
    <>
      {waiting ? (
        <JobStatus job={fit} doing="Fitting each skill" />
      ) : (
        <JobStatus job={job} doing="Replaying">
          {upload ? (
            `Replayed on ${upload.name}.`
          ) : (
            <>
              This is a simulated log. Open your own in{' '}
              <Link to={addressOf('your-data')}>Your data</Link>, and come back.
            </>
          )}
        </JobStatus>
      )}
      {modelled && !fitted && <DegenerateNotice tutor={assumedOf(values)} />}
      <Results stale={job.stale}>{job.value && <Findings {...job.value} />}</Results>
      <Card id="replay-limits" title="What a replay cannot know">
        <ul>
          <li>
            Whether a student knew the skill. A later mistake may be a slip, and a later success a
            guess.
          </li>
          <li>
            How they would have done without the practice that followed. It may be why they kept the
            skill.
          </li>
          <li>
            What lies past the end of the log. If its own tutor moved students on, a stricter rule
            has no answers to replay, and the later answers come from those who struggled.
          </li>
        </ul>
      </Card>
    </>
  );
}

export function Replay({ values }: TabProps): ReactElement {
  const upload = useUpload((store) => store.upload);
  const [isPractice, setPractice] = useState(false);
  if (upload?.reading.kind !== 'test' || isPractice)
    return <Replaying values={values} upload={upload} />;
  return (
    <Notice>
      {upload.name} looks like one test, whose answers have no order, so there is no practice to
      replay.{' '}
      <button type="button" className="button small" onClick={() => setPractice(true)}>
        It is practice, in time order
      </button>
    </Notice>
  );
}
