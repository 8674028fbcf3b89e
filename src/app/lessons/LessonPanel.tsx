import { ArrowLeft, ArrowRight, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useStepKeys } from '../shell/presenter-keys.ts';
import { addressOf, goTo, withChanges } from '../state/address.ts';
import { room } from '../state/room.ts';
import { changeSettings, encodeSettings, useSettings } from '../state/settings.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { Lesson, Round } from './lesson.ts';
import { LESSONS, PHASES, stepAddress, stepCount, stepOf } from './library.ts';
import { Prose } from './Prose.tsx';
import { Explain, Predict, TryIt } from './RoundSteps.tsx';
import './lessons.css';

const CLOSED = { lesson: '', step: 1 };
const close = (): void => changeSettings(room, CLOSED);

function finish(): void {
  const { view, params } = addressOf('lessons');
  goTo({ view, params: withChanges(params, encodeSettings(room, CLOSED)) });
}

interface Props {
  readonly id: string;
  readonly lesson: Lesson;
  readonly step: number;
}

function Steps({ id, lesson, step }: Props): ReactElement {
  const [predictions, setPredictions] = useState<ReadonlyMap<Round, number>>(new Map());
  const { round, phase } = stepOf(lesson, step);
  const [predicted, steps] = [predictions.get(round), stepCount(lesson)];
  const move = (by: number): void => {
    if (step + by > steps) finish();
    else if (step + by >= 1) goTo(stepAddress(id, lesson, step + by));
  };
  useStepKeys(move);

  // Opening a lesson, or leaving a step, removes the control that had the focus.
  const head = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const lost = document.hasFocus() && document.activeElement === document.body;
    if (lost) head.current?.focus({ preventScroll: true });
  });

  return (
    <>
      <div className="lesson-head" ref={head} tabIndex={-1}>
        <span>{lesson.title}</span>
        <IconButton label="Close the lesson" onClick={close}>
          <X />
        </IconButton>
        <progress aria-label={`Step ${step} of ${steps}`} value={step} max={steps} />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it must scroll by keyboard */}
      <div className="lesson-scroll" aria-live="polite" tabIndex={0}>
        <div className="lesson-body stack" key={step}>
          <ol className="lesson-phases">
            {PHASES.map((name) => (
              <li key={name} aria-current={name === phase ? 'step' : undefined}>
                {name}
              </li>
            ))}
          </ol>
          <h2>{round.title}</h2>
          {phase === 'Predict' && (
            <Predict
              round={round}
              predicted={predicted}
              onPredict={(option) => setPredictions(new Map(predictions).set(round, option))}
            />
          )}
          {phase === 'Try it' && (
            <TryIt
              round={round}
              predicted={predicted}
              onShow={() => goTo(stepAddress(id, lesson, step, true))}
            />
          )}
          {phase === 'Explain' && <Explain round={round} predicted={predicted} />}
          {step === steps && (
            <div className="lesson-takeaway">
              <h3>To remember</h3>
              <Prose text={lesson.takeaway} />
            </div>
          )}
        </div>
      </div>
      <div className="lesson-foot">
        <button type="button" className="button" disabled={step === 1} onClick={() => move(-1)}>
          <ArrowLeft /> Back
        </button>
        <button type="button" className="button primary" onClick={() => move(1)}>
          {step === steps ? 'Finish' : 'Next'} <ArrowRight />
        </button>
      </div>
    </>
  );
}

/** Stands beside the view that the lesson drives. */
export default function LessonPanel(): ReactElement {
  const { lesson: id, step } = useSettings(room);
  const lesson = LESSONS.get(id);
  return (
    <aside className="lesson" aria-label="Lesson">
      {lesson ? (
        <Steps key={id} id={id} lesson={lesson} step={Math.min(step, stepCount(lesson))} />
      ) : (
        <Notice tone="warning" onDismiss={close}>
          There is no lesson called “{id}”.
        </Notice>
      )}
    </aside>
  );
}
