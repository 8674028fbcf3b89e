import type { ReactElement } from 'react';
import type { CostlyJob } from '../../../cost/consent.ts';
import { count, list } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import type { Standings } from './work.ts';

interface Props {
  readonly job: CostlyJob<Standings>;
  /** How many models were asked for. */
  readonly models: number;
}

/** How a comparison stands, and why any model was left out of it. */
export function ComparisonStatus({ job, models }: Props): ReactElement {
  if (models === 0) return <Notice>Choose at least one model to compare.</Notice>;
  const current = job.stale ? undefined : job.value;
  const { refused = [], faults = [], waiting = models } = current ?? {};
  const progress = waiting > 0 ? `Fitting ${count(waiting, 'more model')}` : 'Finishing';
  return (
    <>
      <JobStatus
        job={job}
        doing={job.offer ? 'This comparison' : progress}
        partial={current && waiting > 0 && `${models - waiting} of ${count(models, 'model')}`}
      >
        {current &&
          `Compared ${count(current.scored.length, 'model')} on ${count(current.data.correct.length, 'answer')} by ${count(current.data.students.length, 'student')}.`}
      </JobStatus>
      {faults.map((fault) => (
        <Notice key={fault} tone="error">
          {fault}
        </Notice>
      ))}
      {[...new Set(refused.map(({ error }) => error))].map((reason) => (
        <Notice key={reason} tone="warning">
          {list(refused.filter(({ error }) => error === reason).map(({ name }) => name))} cannot
          handle these data. {reason}
        </Notice>
      ))}
    </>
  );
}
