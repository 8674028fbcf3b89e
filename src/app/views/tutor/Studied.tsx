import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { useJob } from '../../state/use-job.ts';
import { Results } from '../../ui/containers.tsx';
import { JobStatus } from '../../ui/JobStatus.tsx';
import { isPlain } from './requests.ts';
import type { TabProps, TutorValues } from './settings.ts';

/** One tab's numbers. */
export interface Study<Result> {
  /** On the page's own thread. Undefined where that would hold up a slider. */
  now(values: TutorValues): Result | undefined;
  later(values: TutorValues, runner: TaskRunner): Promise<Result>;
}

/** Up to this cap, exact outcomes take less time than a redraw. */
export const QUICK_CAP = 60;

export const isQuick = (values: TutorValues): boolean =>
  isPlain(values) && values.tutor !== 'fitted' && values.most <= QUICK_CAP;

interface Props<Result> extends TabProps {
  readonly study: Study<Result>;
  readonly doing: string;
  /** Gets the values that the result is for, which a stale one does not share with the controls. */
  readonly children: (result: Result, values: TutorValues) => ReactNode;
}

/** Shows a study's result: at once where it is quick, and otherwise from a worker. */
export function Studied<Result>({ values, study, doing, children }: Props<Result>): ReactElement {
  const now = useMemo(() => study.now(values), [study, values]);
  const job = useJob(
    useMemo(
      () =>
        now
          ? null
          : async (runner: TaskRunner) => ({ values, result: await study.later(values, runner) }),
      [now, study, values],
    ),
  );
  const shown = now ? { values, result: now } : job.value;
  return (
    <>
      {!now && <JobStatus job={job} doing={doing} />}
      <Results stale={!now && job.stale}>{shown && children(shown.result, shown.values)}</Results>
    </>
  );
}
