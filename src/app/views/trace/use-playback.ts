import { useEffect, useState } from 'react';
import { changeSettings, useSetting } from '../../state/settings.ts';
import { settings } from './settings.ts';

const MILLISECONDS_PER_ANSWER = 750;

export interface Playback {
  /** How many of the simulated answers have been given. */
  readonly shown: number;
  readonly playing: boolean;
  /** Whether the answers are yet to be played. */
  readonly fresh: boolean;
  readonly toggle: () => void;
  /** Gives one more answer, or starts again after the last. */
  readonly step: () => void;
}

/** Plays simulated answers one at a time. Only where it stops goes into the link and the history. */
export function usePlayback(steps: number): Playback {
  const resting = useSetting(settings.shown);
  const [moving, setMoving] = useState<number>();
  const [played, setPlayed] = useState(false);
  if (moving !== undefined && !played) setPlayed(true);
  const shown = Math.min(moving ?? resting, steps);

  useEffect(() => {
    if (moving === undefined) return undefined;
    const timer = setTimeout(() => {
      setMoving(moving + 1 < steps ? moving + 1 : undefined);
      if (moving + 1 >= steps) restAt(steps, steps);
    }, MILLISECONDS_PER_ANSWER);
    return () => clearTimeout(timer);
  }, [moving, steps]);

  function stopAt(answers: number): void {
    setMoving(undefined);
    restAt(answers, steps);
  }
  return {
    shown,
    playing: moving !== undefined,
    fresh: moving === undefined && (!played || shown === 0),
    toggle: () => (moving === undefined ? setMoving(shown % steps) : stopAt(shown)),
    step: () => stopAt(shown < steps ? shown + 1 : 0),
  };
}

function restAt(answers: number, steps: number): void {
  changeSettings(settings, { shown: answers < steps ? answers : settings.shown.default, focus: 0 });
}
