/**
 * What each view was last set to, so that coming back to it finds it as it was left. It is kept in
 * the browser's history entry, which outlasts a reload and needs no storage.
 */
export type Params = ReadonlyMap<string, string>;

/** Keys that start with this belong to no view, and stay when the view changes. */
export const ROOM_PREFIX = 'room.';
export const TEACHER_PREFIX = 'teacher.';

export function keysWhere(params: Params, test: (key: string) => boolean): Params {
  return new Map([...params].filter(([key]) => test(key)));
}

export const inRoom = (key: string): boolean => key.startsWith(ROOM_PREFIX);

interface Kept {
  readonly params: Params;
  /** The link that was opened, or the lesson's scene. Reset returns to it. */
  readonly start?: Params;
}

export interface Memory {
  readonly own: Map<string, Kept>;
  /** The views that the open lesson has set. They go back to `own` when it closes. */
  readonly lent: Map<string, Kept>;
  lesson?: string;
  step?: string;
  /** The prompt and locks of the link that opened the lesson. They last through it. */
  given?: Params;
}

/** Null in an entry that came from outside, by a link or the address bar. */
const entry = (): Memory | null => (globalThis.history?.state ?? null) as Memory | null;

export const memory: Memory = entry() ?? { own: new Map(), lent: new Map() };

export function keptOf(view: string, { lent, own } = memory): Kept | undefined {
  return lent.get(view) ?? own.get(view);
}

/** Notes an address. `fromBrowser` is for one that the page did not make just now. */
export function remember(view: string, all: Params, fromBrowser = false): void {
  const params = keysWhere(all, (key) => !inRoom(key));
  const [lesson, step] = [all.get(`${ROOM_PREFIX}lesson`), all.get(`${ROOM_PREFIX}step`)];
  const revisited = fromBrowser ? entry() : null;
  const opened = fromBrowser && !revisited;
  const staged = Boolean(lesson) && (opened || lesson !== memory.lesson || step !== memory.step);
  if (lesson !== memory.lesson) {
    memory.lent.clear();
    memory.given = revisited?.given;
  }
  if (opened && lesson) memory.given = keysWhere(params, (key) => key.startsWith(TEACHER_PREFIX));
  Object.assign(memory, { lesson, step });
  const views = staged || memory.lent.has(view) ? memory.lent : memory.own;
  const fresh = !revisited && (opened || staged);
  views.set(view, { params, start: fresh ? params : keptOf(view, revisited ?? memory)?.start });
}
