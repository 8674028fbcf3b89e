import type { ReactElement } from 'react';
import type { CostlyJob } from '../../../cost/consent.ts';
import { useSetting } from '../../../state/settings.ts';
import { Card, Results } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { count, decimal, sentences } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { settings } from '../settings.ts';
import type { Searched } from './work.ts';

function outcomeOf({ changes, wrong, gain }: Searched): string {
  const [before, after] = [wrong[0], wrong[changes.length]];
  if (changes.length === 0) {
    return before === 0
      ? 'It suggests no change, and none is needed.'
      : 'It suggests no change: these answers do not show the mistake clearly enough. Try more students, or slower learning.';
  }
  return sentences(
    after === 0
      ? `${count(changes.length, 'change')}, and the Q-matrix is the true one.`
      : `It began with ${count(before, 'wrong cell')} and ends with ${after}.`,
    gain &&
      `On students that it did not see, RMSE goes from ${decimal(gain.rmseBefore, 4)} to ${decimal(gain.rmseAfter, 4)}.`,
  );
}

/** The search's changes as they come, each marked against the truth that it cannot see. */
export function Search({ job }: { readonly job: CostlyJob<Searched> }): ReactElement {
  const asked = useSetting(settings.search);
  const { changes = [], wrong = [] } = job.value ?? {};
  return (
    <Card id="search" title="Can the answers find the mistake?">
      <Control of={settings.search} />
      {asked && (
        <>
          <Results stale={job.stale}>
            {changes.map(({ description, evidence }, at) => {
              const mended = wrong[at] - wrong[at + 1];
              return (
                <Notice key={at} tone={mended > 0 ? 'info' : 'warning'}>
                  <strong>{description}.</strong> {evidence}{' '}
                  <em>
                    {mended > 0
                      ? `This mends ${count(mended, 'wrong cell')}.`
                      : 'This is no nearer the truth.'}
                  </em>
                </Notice>
              );
            })}
          </Results>
          <JobStatus job={job} doing="Searching">
            {job.value && outcomeOf(job.value)}
          </JobStatus>
        </>
      )}
    </Card>
  );
}
