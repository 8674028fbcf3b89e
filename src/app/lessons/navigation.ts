/** The addresses of a lesson's steps, and of the way out. */
import {
  addressOf,
  goTo,
  useAddress,
  withChanges,
  type Address,
  type Params,
} from '../state/address.ts';
import { memory } from '../state/memory.ts';
import { DRAFT, room, teacher } from '../state/room.ts';
import { encodeSettings, readSettings, type Values } from '../state/settings.ts';
import type { Script, Step } from './script.ts';

export const SEED_KEY = 'seed';

/** A view with these settings, in the current room but for the lesson. */
export function withLesson(
  { view, params }: { readonly view: string; readonly params?: Params },
  lesson: Partial<Values<typeof room>>,
): Address {
  const changes = encodeSettings(room, { lesson: '', source: '', step: 1, ...lesson });
  return { view, params: withChanges(addressOf(view, params ?? new Map()).params, changes) };
}

/** A step's scene as one student has it. */
export function sceneFor({ scene, ownSeed }: Step, seed?: number): Address {
  if (!ownSeed || seed === undefined) return scene;
  const lock = [...readSettings(teacher, scene.params).lock, SEED_KEY];
  const changes = [[SEED_KEY, String(seed)] as const, ...encodeSettings(teacher, { lock })];
  return { view: scene.view, params: withChanges(scene.params, changes) };
}

/** A scene with the lesson open beside it, at a step that is counted from 1. */
export function stepAddress({ id, source }: Script, step: number, scene: Address): Address {
  const given = memory.lesson === id ? memory.given : undefined;
  const params = new Map([...(given ?? []), ...scene.params]);
  return withLesson({ view: scene.view, params }, { lesson: id, source, step });
}

/** Where an assignment's link leads. It holds nothing of the room that it was made in. */
export function coverAddress({ id, source = '', steps: [{ scene }] }: Script): Address {
  const changes = encodeSettings(room, { lesson: id, step: 0, source });
  return { view: scene.view, params: withChanges(scene.params, changes) };
}

/** A view as it was before the lesson. */
export function withoutLesson(view: string): Address {
  return withLesson({ view, params: memory.own.get(view)?.params }, {});
}

let trial: { readonly id: string; readonly tidy: () => void } | undefined;

/** Opens an assignment's cover. With `tidy` it is its author's trial, which leads back to the editor. */
export function openAssignment(script: Script, tidy?: () => void): void {
  trial = tidy && { id: script.id, tidy };
  goTo(stepAddress(script, 0, script.steps[0].scene));
}

export function leave(view: string): void {
  const tried = trial?.id === memory.lesson ? trial : undefined;
  trial = undefined;
  const back = withoutLesson(tried ? useAddress.getState().view : view);
  goTo(tried ? withLesson(back, { lesson: DRAFT, step: 0 }) : back);
  tried?.tidy();
}
