import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { withStorage } from '../state/storage.ts';

/** Whether the last change could not be stored, and so will not outlast the page. */
export const useUnstored = create(() => withStorage((storage) => storage.length) === undefined);

/** A store that outlasts a reload and that tabs share. `name` ends in its format's version. */
export function storedStore<State extends object>(
  name: string,
  schema: { parse(input: unknown): State },
  empty: State,
): UseBoundStore<StoreApi<State>> {
  const key = `bkt-playground.${name}`;
  const load = (): State =>
    withStorage((storage) => schema.parse(JSON.parse(storage.getItem(key) ?? ''))) ?? empty;
  let loaded = load();
  const store = create(() => loaded);
  store.subscribe((state) => {
    if (state === loaded) return;
    const stored = withStorage((storage) => (storage.setItem(key, JSON.stringify(state)), true));
    useUnstored.setState(!stored);
  });
  addEventListener('storage', (event) => {
    if (event.key === key || event.key === null) store.setState((loaded = load()), true);
  });
  return store;
}
