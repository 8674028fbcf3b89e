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

/** Page Down and Page Up are what a presentation remote sends. */
const STEPS = new Map([
  ['ArrowRight', 1],
  ['PageDown', 1],
  ['ArrowLeft', -1],
  ['PageUp', -1],
]);

/** In presenter mode, calls `move` with 1 or −1. A focused control keeps the arrows for itself. */
export function useStepKeys(move: ((by: number) => void) | undefined): void {
  usePresenterKeys((event, focused) => {
    const by = STEPS.get(event.key);
    const kept =
      event.key.startsWith('Arrow') &&
      focused.closest('input, select, textarea, [tabindex="0"]:not(.help)');
    if (!move || !by || kept) return;
    event.preventDefault();
    move(by);
  });
}
