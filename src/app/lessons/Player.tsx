import { ArrowLeft, ArrowRight } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { clamp } from '../../core/math/clamp.ts';
import { takeCue, useStepKeys } from '../shell/presenter-keys.ts';
import { viewBeside } from '../shell/presenter.ts';
import { goTo, useAddress } from '../state/address.ts';
import { room } from '../state/room.ts';
import { useSetting } from '../state/settings.ts';
import { RUNNING_ORDER } from './class-plan.ts';
import { Cover } from './homework/Cover.tsx';
import { DataNotice } from './homework/DataNotice.tsx';
import { useLessonData } from './homework/lesson-data.ts';
import { leave, sceneFor, stepAddress, withoutLesson } from './navigation.ts';
import { Panel } from './Panel.tsx';
import { begin, changeProgress, progressOf, useProgress } from './progress.ts';
import type { Script } from './script.ts';
import { StepBody } from './StepBody.tsx';
import { showRestOfFigure } from './use-spotlight.ts';

function showStep(script: Script, step: number): void {
  const scene = sceneFor(script.steps[Math.max(step, 1) - 1], progressOf(script.id)?.seed);
  goTo(stepAddress(script, step, scene));
}

/** Past either end of a lesson, a presenter goes on in the running order. */
function showBeside(script: Script, by: number): void {
  const at = RUNNING_ORDER.indexOf(script);
  const next = at < 0 ? undefined : RUNNING_ORDER[at + by];
  if (next) showStep(next, by > 0 ? 1 : next.steps.length);
  else if (at > 0) goTo(withoutLesson(viewBeside('lessons', 1) ?? 'lessons'));
  else leave('lessons');
}

/** Plays any lesson. Step 0 is an assignment's cover. */
export function Player(props: { readonly script: Script; readonly step: number }): ReactElement {
  const { script } = props;
  const { id, steps, assignment } = script;
  const progress = useProgress(({ lessons }) => lessons[id]);
  const presenting = useSetting(room.present);
  const hasData = useLessonData(script);
  const first = assignment ? 0 : 1;
  const unnamed = assignment && progress?.seed === undefined;
  const step = unnamed ? 0 : clamp(props.step, first, steps.length);
  const last = step === steps.length;

  useEffect(() => {
    if (step > 0) changeProgress(id, { step, ...(last && !assignment && { finished: true }) });
  }, [id, step, last, assignment]);

  function move(by: number): void {
    if (unnamed && by > 0) begin(id, 'The class');
    if (step + by >= first && step + by <= steps.length) showStep(script, step + by);
    else if (presenting) showBeside(script, by);
    else leave('lessons');
  }
  const current = steps[Math.max(step, 1) - 1];
  // Elsewhere the view's own cues, such as Reveal, could give a prediction away.
  const cues = step > 0 && current.free ? 'body' : ':is(.lesson, .notice)';
  useStepKeys((by) => (by > 0 && (takeCue(cues) || showRestOfFigure())) || move(by));

  const goesOn = presenting && RUNNING_ORDER.includes(script);
  return (
    <Panel
      title={script.title}
      closeLabel="Close the lesson"
      onClose={() => leave(useAddress.getState().view)}
      page={step}
      progress={[step, steps.length]}
      tall={!current.part || current.part.phase === 'Predict'}
      foot={
        step > 0 && (
          <>
            <button
              type="button"
              className="button"
              disabled={step === first && !goesOn}
              onClick={() => move(-1)}
            >
              <ArrowLeft /> Back
            </button>
            <button
              type="button"
              className={last && assignment && !progress?.finished ? 'button' : 'button primary'}
              onClick={() => move(1)}
            >
              {last && !goesOn ? 'Finish' : 'Next'} <ArrowRight />
            </button>
          </>
        )
      }
    >
      {!hasData && <DataNotice script={script} />}
      {step === 0 ? (
        <Cover script={script} onStart={() => showStep(script, progressOf(id)?.step ?? 1)} />
      ) : (
        <StepBody script={script} at={step} progress={progress} hasData={hasData} />
      )}
    </Panel>
  );
}
