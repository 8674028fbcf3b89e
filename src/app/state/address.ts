/** The page's address, `#/VIEW?v=2&KEY=VALUE…`, as a store. It holds every setting, as text. */
import { create } from 'zustand';
import { quoted } from '../../core/text/wording.ts';
import { movedSinceVersion1, upgradeVersion1 } from './upgrade.ts';
import { inRoom, keptOf, keysWhere, memory, remember, type Params } from './memory.ts';

/** The link format's version. A key that is left out takes this version's default. */
const LINK_VERSION = '2';
export const LANDING_VIEW = 'trace';
export const MAX_LINK_LENGTH = 30_000;

export type { Params };

export interface Address {
  readonly view: string;
  readonly params: Params;
  /** Why the link as a whole could not be read. */
  readonly problem?: string;
}

export function parseAddress(hash: string, most = MAX_LINK_LENGTH): Address {
  const [, path = '', query = ''] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const view = path || LANDING_VIEW;
  const refuse = (problem: string): Address => ({ view, params: new Map(), problem });
  if (query.length > most) {
    return refuse(`It is longer than ${MAX_LINK_LENGTH.toLocaleString('en')} characters.`);
  }
  const params = new Map(new URLSearchParams(query));
  const version = params.get('v') ?? LINK_VERSION;
  params.delete('v');
  if (version === LINK_VERSION) return { view, params };
  if (version === '1') return movedSinceVersion1(view, upgradeVersion1(view, params));
  return refuse(`It is in format ${quoted(version)}, and this page reads up to ${LINK_VERSION}.`);
}

export function formatAddress({ view, params }: Address): string {
  const query = new URLSearchParams([['v', LINK_VERSION], ...params]).toString();
  return `#/${view}?${query.replaceAll('%2C', ',')}`;
}

/** The limit is for links from outside. What was made in this tab outlasts a reload at any length. */
const shownAddress = (): Address =>
  parseAddress(globalThis.location?.hash ?? '', globalThis.history?.state ? Infinity : undefined);

export const useAddress = create<Address>(shownAddress);

/** The address of a view with the given settings, or else its last ones, in the current room. */
export function addressOf(view: string, params = keptOf(view)?.params): Address {
  const room = keysWhere(useAddress.getState().params, inRoom);
  return { view, params: new Map([...room, ...(params ?? [])]) };
}

/** An address as a link that opens this page. */
export function linkTo(address: Address): string {
  return new URL(formatAddress(address), location.href).href;
}

/** Changes to the same keys within this many milliseconds are one gesture, and one step back. */
const GESTURE = 500;
/** Safari refuses more than 100 history writes in 30 seconds. */
const WRITE_INTERVAL = 320;

let gesture = { keys: '', at: 0 };
let pendingWrite: ReturnType<typeof setTimeout> | undefined;

function dropPendingWrite(): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
}

function flushWrite(): void {
  if (pendingWrite === undefined) return;
  dropPendingWrite();
  history.replaceState(memory, '', formatAddress(useAddress.getState()));
}

/** Shows an address, as a new step in the browser's history. */
export function goTo(address: Address): void {
  flushWrite();
  gesture = { keys: '', at: 0 };
  const hash = formatAddress(address);
  remember(address.view, address.params);
  history[hash === location.hash ? 'replaceState' : 'pushState'](memory, '', hash);
  useAddress.setState(address, true);
}

/** Keys with their new text, or with undefined to remove them. */
export type Changes = readonly (readonly [string, string | undefined])[];

export function withChanges(params: Params, changes: Changes): Params {
  const changed = new Map(params);
  for (const [key, text] of changes) {
    if (text === undefined) changed.delete(key);
    else changed.set(key, text);
  }
  return changed;
}

/** A `continuous` change, such as a drag, joins the step in history that the same keys just made. */
export function changeParams(changes: Changes, continuous = false): void {
  const { view, params: before } = useAddress.getState();
  const params = withChanges(before, changes);
  const keys = changes.map(([key]) => key).join();
  if (continuous && gesture.keys === keys && performance.now() - gesture.at < GESTURE) {
    remember(view, params);
    useAddress.setState({ view, params }, true);
    pendingWrite ??= setTimeout(flushWrite, WRITE_INTERVAL);
  } else {
    goTo({ view, params });
  }
  if (continuous) gesture = { keys, at: performance.now() };
}

/** Makes the store follow back, forward and edits to the address bar. */
export function followBrowser(): void {
  const follow = (): void => {
    dropPendingWrite();
    gesture = { keys: '', at: 0 };
    const address = shownAddress();
    remember(address.view, address.params, true);
    if (!address.problem) history.replaceState(memory, '');
    useAddress.setState(address, true);
  };
  follow();
  addEventListener('popstate', follow);
  for (const type of ['pointerup', 'beforeunload']) addEventListener(type, flushWrite);
}
