import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { playStudent, workSteps } from '../../../core/hmm/worked-steps.ts';
import { changeSettings } from '../../state/settings.ts';
import { AreaPicture } from './AreaPicture.tsx';
import { Arithmetic } from './Arithmetic.tsx';
import { BeliefPlot } from './BeliefPlot.tsx';
import { answersIn } from './beliefs.ts';
import { settings, truthOf, type TabProps } from './settings.ts';
import { StateDiagram } from './StateDiagram.tsx';
import { AnswerButtons, PlayButtons } from './toolbars.tsx';
import { usePlayback } from './use-playback.ts';

export function YourAnswers({ values }: TabProps): ReactElement {
  const answers = answersIn(values.answers);
  const flip = (index: number): void =>
    changeSettings(settings, {
      answers: answers.with(index, 1 - answers[index]).join(''),
      focus: index + 1,
    });
  return (
    <OneStudent
      values={values}
      answers={answers}
      onFlip={flip}
      buttons={<AnswerButtons answers={values.answers} />}
    />
  );
}

export function SimulatedStudent({ values }: TabProps): ReactElement {
  const playback = usePlayback(values.steps);
  const { answers, known } = playStudent(
    truthOf(values),
    playback.shown,
    values.seed,
    values.student,
  );
  return (
    <OneStudent
      values={playback.playing ? { ...values, focus: 0 } : values}
      answers={answers}
      known={values.reveal ? known : undefined}
      buttons={<PlayButtons values={values} playback={playback} />}
    />
  );
}

interface Props extends TabProps, Pick<ComponentProps<typeof BeliefPlot>, 'known' | 'onFlip'> {
  readonly answers: readonly number[];
  readonly buttons: ReactNode;
}

function OneStudent({ values, answers, buttons, known, onFlip }: Props): ReactElement {
  const steps = workSteps(values, answers);
  const focus = Math.max(0, Math.min(values.focus || Infinity, steps.length) - 1);
  const given = steps.at(focus);
  const step = given ?? workSteps(values, [1])[0];
  return (
    <div className="one-student">
      <BeliefPlot
        values={values}
        steps={steps}
        focus={focus}
        known={known}
        onFlip={onFlip}
        controls={buttons}
      />
      <AreaPicture values={values} step={step} focus={focus} answers={steps.length} />
      <StateDiagram
        values={values}
        belief={given?.after ?? values.prior}
        answers={given ? focus + 1 : 0}
        correct={given?.correct}
      />
      <Arithmetic
        values={values}
        step={step}
        symbols={values.symbols}
        title={`${given ? `Answer ${focus + 1}` : 'A right first answer'}, in numbers`}
      />
    </div>
  );
}
