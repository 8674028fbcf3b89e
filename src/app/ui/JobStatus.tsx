import type { ReactElement, ReactNode } from 'react';
import type { CostlyJob } from '../cost/consent.ts';
import { OfferNotice } from '../cost/OfferNotice.tsx';
import { Notice } from './Notice.tsx';

interface Props {
  readonly job: CostlyJob<unknown>;
  /** What is going on, such as "Fitting". */
  readonly doing: string;
  /** How far the result on show has got, such as "1 of 20 splits". It is said if the job is cancelled. */
  readonly partial?: string | false;
  /** What to say once it is done. */
  readonly children?: ReactNode;
}

/** One line of steady height: progress with Cancel, then the outcome or the error. */
export function JobStatus({ job, doing, partial, children }: Props): ReactElement {
  if (job.offer) return <OfferNotice offer={job.offer} what={doing} />;
  const again = (
    <button type="button" className="button small" onClick={() => job.restart()}>
      Run again
    </button>
  );
  return (
    <div className="job" data-status={job.status}>
      {job.status === 'running' && (
        <div className="job-running">
          <span>{doing}…</span>
          <progress aria-label={doing} value={job.fraction > 0 ? job.fraction : undefined} />
          <button type="button" className="button small" onClick={() => job.cancel()}>
            Cancel
          </button>
        </div>
      )}
      <output>
        {job.status === 'done' && children}
        {job.status === 'cancelled' && 'Cancelled before it finished.'}
        {job.status === 'cancelled' &&
          !job.stale &&
          partial &&
          ` The results cover only ${partial}.`}
      </output>
      {job.status === 'cancelled' && again}
      {job.status === 'failed' && (
        <Notice tone="error">
          {job.error} {again}
        </Notice>
      )}
    </div>
  );
}
