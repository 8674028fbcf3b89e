/** The rows of buttons above the main picture. */
import {
  Check,
  Dices,
  Eye,
  EyeOff,
  Pause,
  Play,
  SkipBack,
  StepForward,
  Undo2,
  X,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { SEED_RULE } from '../../../core/math/random.ts';
import { changeSetting, changeSettings } from '../../state/settings.ts';
import { Lockable } from '../../ui/Control.tsx';
import { Action } from './Action.tsx';
import { MAX_ANSWERS, MAX_STUDENTS, settings, type TraceValues } from './settings.ts';
import type { Playback } from './use-playback.ts';

export function AnswerButtons({ answers }: { readonly answers: string }): ReactElement {
  const set = (next: string): void => changeSettings(settings, { answers: next, focus: 0 });
  const full = answers.length >= MAX_ANSWERS;
  return (
    <Lockable of={settings.answers}>
      <div className="row toolbar">
        <Action
          shortcut="R"
          className="answer right"
          disabled={full}
          onClick={() => set(`${answers}1`)}
        >
          <Check /> Right
        </Action>
        <Action
          shortcut="W"
          className="answer wrong"
          disabled={full}
          onClick={() => set(`${answers}0`)}
        >
          <X /> Wrong
        </Action>
        <Action
          shortcut="U"
          className="quiet"
          disabled={!answers}
          onClick={() => set(answers.slice(0, -1))}
        >
          <Undo2 /> Undo
        </Action>
        <Action shortcut="C" className="quiet" disabled={!answers} onClick={() => set('')}>
          Clear
        </Action>
        {full && <span className="muted">{MAX_ANSWERS} answers is the most.</span>}
      </div>
    </Lockable>
  );
}

export function PlayButtons(props: {
  readonly values: TraceValues;
  readonly playback: Playback;
}): ReactElement {
  const { tab, reveal, steps, student, seed } = props.values;
  const { shown, playing, fresh, toggle, step } = props.playback;
  const [who, next] =
    tab === 'class'
      ? [settings.seed, (seed + 1) % SEED_RULE.max]
      : [settings.student, (student % MAX_STUDENTS) + 1];
  return (
    <div className="row toolbar player">
      <Lockable of={settings.shown}>
        <div className="row">
          <Action
            shortcut="G"
            className="primary play"
            data-cue={fresh && !reveal}
            onClick={toggle}
          >
            {playing ? <Pause /> : <Play />} {playing ? 'Pause' : 'Play'}
          </Action>
          <Action shortcut="S" className="play" onClick={step}>
            {shown < steps ? <StepForward /> : <SkipBack />} {shown < steps ? 'Step' : 'Rewind'}
          </Action>
        </div>
      </Lockable>
      <Lockable of={who}>
        <Action shortcut="N" onClick={() => changeSetting(who, next)}>
          <Dices /> New {tab}
        </Action>
      </Lockable>
      <Lockable of={settings.reveal}>
        <Action
          shortcut="T"
          className="reveal"
          data-cue={!reveal}
          onClick={() => changeSetting(settings.reveal, !reveal)}
        >
          {reveal ? <EyeOff /> : <Eye />} {reveal ? 'Hide' : 'Reveal'} the truth
        </Action>
      </Lockable>
    </div>
  );
}
