import { useEffect, useEffectEvent } from 'react';
import { room } from '../state/room.ts';
import { useSetting } from '../state/settings.ts';

/** In presenter mode, hears each key that is pressed outside a dialog and with no modifier. */
export function usePresenterKeys(hear: (event: KeyboardEvent, focused: Element) => void): void {
  const presenting = useSetting(room.present);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { target, defaultPrevented, altKey, ctrlKey, metaKey } = event;
    if (defaultPrevented || altKey || ctrlKey || metaKey) return;
    if (target instanceof Element && !target.closest('dialog')) hear(event, target);
  });
  useEffect(() => {
    if (!presenting) return undefined;
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, [presenting]);
}

/** A presentation remote sends one pair or the other. */
const STEPS = new Map([
  ['ArrowRight', 1],
  ['PageDown', 1],
  ['ArrowLeft', -1],
  ['PageUp', -1],
]);

/** What the pointer last pressed, until Tab moves on. */
let pressed: Node | null = null;
addEventListener('pointerdown', ({ target }) => (pressed = target as Node), true);
addEventListener('keydown', ({ key }) => key === 'Tab' && (pressed = null), true);

/** Text keeps ← and →, and so does a slider or the like that was reached by keyboard. Options have ↑ and ↓. */
function keepsArrows(focused: Element): boolean {
  if (focused.matches('[type="text"], textarea')) return true;
  const sideways = '[type="range"], select, [tabindex="0"]:not(.help, .lesson-scroll)';
  return focused.matches(sideways) && !focused.contains(pressed);
}

/** Presses the button that the page marks with `data-cue` as the next thing to do, if there is one. */
export function takeCue(within = 'body'): boolean {
  const cue = document.querySelector<HTMLElement>(`${within} [data-cue="true"]:not(:disabled)`);
  cue?.closest('.figure')?.scrollIntoView({ block: 'nearest' });
  cue?.click();
  return cue !== null;
}

/** In presenter mode, calls `move` with 1 or −1. */
export function useStepKeys(move: ((by: number) => void) | undefined): void {
  usePresenterKeys((event, focused) => {
    const by = STEPS.get(event.key);
    if (!move || !by || (event.key.startsWith('Arrow') && keepsArrows(focused))) return;
    event.preventDefault();
    move(by);
  });
}
