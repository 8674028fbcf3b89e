import { useEffect, type ReactElement, type ReactNode } from 'react';
import { LocalNotice } from '../shell/LocalNotice.tsx';
import { QrCode } from '../shell/QrCode.tsx';
import { goTo, linkTo, type Address } from '../state/address.ts';
import { Fold } from '../ui/containers.tsx';
import { list } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { tieOf } from './homework/assignment.ts';
import { HandInForm } from './homework/HandInForm.tsx';
import { numbersOnScreen, whenSettled, type ScreenNumber } from './homework/numbers.ts';
import { sceneFor, stepAddress } from './navigation.ts';
import { changeAnswer, type Progress } from './progress.ts';
import { Prose } from './Prose.tsx';
import { QuestionInput } from './QuestionInput.tsx';
import { Explain, TryIt } from './RoundSteps.tsx';
import { PHASES, type Script, type Step } from './script.ts';
import { useChanged } from './use-changed.ts';
import { useSpotlight } from './use-spotlight.ts';

/** Says so when the view is no longer the one that the step's words are about. */
function SceneNotice(props: { step: Step; scene: Address; onRestore: () => void }): ReactNode {
  const { step, scene, onRestore } = props;
  const task = step.part?.phase === 'Try it' ? step.part.round.after : undefined;
  const fromScene = useChanged(scene);
  const fromTask = useChanged(task ?? scene);
  // What a task asks to be changed is no surprise.
  const changed = (fromScene ?? fromTask)?.filter(
    ({ key }) => !step.free && (!task || task.params.get(key) === scene.params.get(key)),
  );
  if (changed?.length === 0) return null;
  const names = changed?.slice(0, 3).map(({ label }) => `“${label}”`);
  return (
    <Notice tone="warning">
      {names
        ? `You have changed ${list(names)}, so the view may not match this step.`
        : 'This step is about another view.'}{' '}
      <button type="button" className="button small" onClick={onRestore}>
        Restore the view
      </button>
    </Notice>
  );
}

/** Notes the numbers on screen that a step's questions are tied to. */
function noteTies({ id, questions }: Script, { asks }: Step, numbers?: ScreenNumber[]): void {
  for (const at of asks) {
    const found = numbers?.find(({ key }) => key === tieOf(questions[at]));
    if (found) changeAnswer(id, at, { shown: found.text });
  }
}

interface Props {
  readonly script: Script;
  /** Counted from 1. */
  readonly at: number;
  readonly progress?: Progress;
  readonly hasData: boolean;
}

export function StepBody({ script, at, progress, hasData }: Props): ReactElement {
  const { id, steps, questions, assignment, takeaway } = script;
  const step = steps[at - 1];
  const { part, asks, text, handOut } = step;
  const scene = sceneFor(step, progress?.seed);
  const show = (shown: Address) => () => goTo(stepAddress(script, at, shown));
  useSpotlight(step.figure, part?.phase === 'Predict');
  const inScene = useChanged(scene, true)?.length === 0 && hasData;
  const reading = inScene && asks.some((place) => tieOf(questions[place]));
  useEffect(
    () => (reading ? whenSettled((numbers) => noteTies(script, step, numbers)) : undefined),
    [script, step, reading],
  );
  function answer(place: number, given: string): void {
    if (reading && !progress?.answers[place]?.shown) noteTies(script, step, numbersOnScreen());
    changeAnswer(id, place, { given });
  }
  const prediction = progress?.answers[asks[0]]?.given;
  const predicted = prediction ? Number(prediction) : undefined;
  const last = at === steps.length;
  return (
    <>
      {part && (
        <ol className="lesson-phases">
          {PHASES.map((name) => (
            <li key={name} aria-current={name === part.phase ? 'step' : undefined}>
              {name}
            </li>
          ))}
        </ol>
      )}
      <h2>{step.title}</h2>
      {part?.phase !== 'Try it' && (
        <SceneNotice step={step} scene={scene} onRestore={show(scene)} />
      )}
      {text && (assignment ? <p className="as-typed">{text}</p> : <Prose text={text} />)}
      {(!part || part.phase === 'Predict') &&
        asks.map((place) => (
          <QuestionInput
            key={place}
            question={questions[place]}
            given={progress?.answers[place]?.given ?? ''}
            onAnswer={(given) => answer(place, given)}
          />
        ))}
      {part?.phase === 'Try it' && (
        <>
          <TryIt round={part.round} predicted={predicted} onShow={show(part.round.after)} />
          {/* Below the sliders, so that it cannot move one that is being dragged. */}
          <SceneNotice step={step} scene={scene} onRestore={show(scene)} />
        </>
      )}
      {part?.phase === 'Explain' && <Explain round={part.round} predicted={predicted} />}
      {handOut && (
        <div className="lesson-hand-out">
          <QrCode text={linkTo(handOut)} />
          <a href={linkTo(handOut)}>{linkTo(handOut)}</a>
          <LocalNotice />
        </div>
      )}
      {last && takeaway && (
        <>
          <div className="lesson-takeaway">
            <h3>To remember</h3>
            <Prose text={takeaway} />
          </div>
          <Fold id="hand-in" title="Hand in your predictions">
            <HandInForm script={script} />
          </Fold>
        </>
      )}
      {last && assignment && <HandInForm script={script} />}
    </>
  );
}
