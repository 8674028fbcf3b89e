import { useMemo, type ComponentType, type ReactElement } from 'react';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { useJob } from '../../state/use-job.ts';
import { Results } from '../../ui/containers.tsx';
import { JobStatus } from '../../ui/JobStatus.tsx';
import type { TabProps } from './settings.ts';
import type { Study } from './studies.ts';

/** A result with the values that it is for, which a stale one does not share with the controls. */
export interface Found<Result> extends TabProps {
  readonly found: Result;
}

interface Props<Result> extends TabProps {
  readonly study: Study<Result>;
  readonly doing: string;
  readonly Show: ComponentType<Found<Result>>;
}

/** Shows a study's result: at once where it is quick, and otherwise from a worker. */
export function Studied<Result>({ values, study, doing, Show }: Props<Result>): ReactElement {
  const now = useMemo(() => {
    const found = study.now(values);
    return found && { values, found };
  }, [study, values]);
  const job = useJob(
    useMemo(
      () =>
        now
          ? null
          : async (runner: TaskRunner) => ({ values, found: await study.later(values, runner) }),
      [now, study, values],
    ),
  );
  const shown = now ?? job.value;
  // While a job runs, the plots of its last result are not drawn again.
  const figures = useMemo(() => shown && <Show {...shown} />, [Show, shown]);
  return (
    <>
      <Results stale={!now && job.stale}>{figures}</Results>
      {!now && <JobStatus job={job} doing={doing} />}
    </>
  );
}
