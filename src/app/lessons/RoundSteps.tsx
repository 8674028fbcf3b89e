import { Check } from 'lucide-react';
import { useCallback, type ReactElement } from 'react';
import type { TaskRunner } from '../../core/run/tasks.ts';
import { useCostlyJob } from '../cost/consent.ts';
import { fitSeconds } from '../cost/estimate.ts';
import { useUpload } from '../data/store.ts';
import { useAddress } from '../state/address.ts';
import { room } from '../state/room.ts';
import { useSetting } from '../state/settings.ts';
import { Control } from '../ui/Control.tsx';
import { JobStatus } from '../ui/JobStatus.tsx';
import { settings as models } from '../views/models/index.ts';
import { controlsBetween, type Round } from './lesson.ts';
import { Prose } from './Prose.tsx';
import { useChanged } from './use-changed.ts';
import { useUnfolded } from './use-spotlight.ts';

interface Props {
  readonly round: Round;
  /** The option that the learner chose. */
  readonly predicted: number | undefined;
}

export function TryIt({
  round,
  predicted,
  onShow,
}: Props & { readonly onShow: () => void }): ReactElement {
  const inScene = useAddress(({ view }) => view === round.after.view);
  const done = useChanged(round.after)?.length === 0;
  // On a projector the open controls would cover the figure.
  useUnfolded(useSetting(room.present) ? undefined : round.fold);
  return (
    <>
      {inScene &&
        controlsBetween(round.before, round.after).map((setting) => (
          <Control key={setting.key} of={setting} />
        ))}
      {predicted !== undefined && (
        <p className="muted">You predicted: {round.options[predicted]}</p>
      )}
      <button type="button" className="button" data-cue={!done} onClick={onShow}>
        {done && <Check />} Do it for me
      </button>
    </>
  );
}

export function Explain({ round, predicted }: Props): ReactElement {
  const data = useUpload(({ upload }) => upload?.data);
  const fits = round.scores?.map((model) => ({ model }));
  const job = useCostlyJob(
    useCallback(async (runner: TaskRunner) => round.explain(runner), [round]),
    data && fits ? fitSeconds(data, fits, models.folds.default) : 0,
  );
  if (!job.value || job.stale) return <JobStatus job={job} doing="Working it out" />;
  const { answer, text } = job.value;
  return (
    <>
      <p className="lesson-answer">
        <Check />
        <span>
          <strong>{round.options[answer]}</strong>
          {predicted === answer && <small>Just as you predicted.</small>}
          {predicted !== answer && predicted !== undefined && (
            <small>You predicted: {round.options[predicted]}</small>
          )}
        </span>
      </p>
      <Prose text={text} />
    </>
  );
}
