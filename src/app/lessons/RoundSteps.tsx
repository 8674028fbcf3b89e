import { Check } from 'lucide-react';
import { useCallback, useId, type ReactElement } from 'react';
import { sizeOf } from '../../core/run/cost.ts';
import type { TaskRunner } from '../../core/run/tasks.ts';
import { useCostlyJob } from '../cost/consent.ts';
import { fitSeconds } from '../cost/estimate.ts';
import { useUpload } from '../data/store.ts';
import { useAddress } from '../state/address.ts';
import { Control } from '../ui/Control.tsx';
import { JobStatus } from '../ui/JobStatus.tsx';
import { settings as models } from '../views/models/index.ts';
import { controlsBetween, type Round } from './lesson.ts';
import { Prose } from './Prose.tsx';
import { useSpotlight, useUnfolded } from './use-spotlight.ts';

interface Props {
  readonly round: Round;
  /** The option that the learner chose. */
  readonly predicted: number | undefined;
}

export function Predict({
  round,
  predicted,
  onPredict,
}: Props & { readonly onPredict: (option: number) => void }): ReactElement {
  const name = useId();
  useSpotlight(round.setUpFigure ?? round.figure, true);
  return (
    <>
      <Prose text={round.setUp} />
      <fieldset className="lesson-options">
        <legend>{round.question}</legend>
        {round.options.map((option, at) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={predicted === at}
              onChange={() => onPredict(at)}
            />
            {option}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export function TryIt({
  round,
  predicted,
  onShow,
}: Props & { readonly onShow: () => void }): ReactElement {
  const inScene = useAddress(({ view }) => view === round.after.view);
  useSpotlight(round.figure, false);
  useUnfolded(round.fold);
  return (
    <>
      <Prose text={round.task} />
      {inScene &&
        controlsBetween(round.before, round.after).map((setting) => (
          <Control key={setting.key} of={setting} />
        ))}
      {predicted !== undefined && (
        <p className="muted">You predicted: {round.options[predicted]}</p>
      )}
      <button type="button" className="button" onClick={onShow}>
        Do it for me
      </button>
    </>
  );
}

export function Explain({ round, predicted }: Props): ReactElement {
  const data = useUpload(({ upload }) => upload?.data);
  const fits = round.scores?.map((model) => ({ model }));
  const job = useCostlyJob(
    useCallback(async (runner: TaskRunner) => round.explain(runner), [round]),
    data && fits ? fitSeconds(sizeOf(data), fits, models.folds.default) : 0,
  );
  useSpotlight(round.figure, false);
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
