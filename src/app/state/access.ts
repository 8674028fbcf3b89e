/** What an instructor's link lets students do. */
import { teacher } from './room.ts';
import { useSetting, type Setting } from './settings.ts';

export function useHidden({ key }: Setting): boolean {
  return useSetting(teacher.hide).includes(key);
}

/** Returns a test of whether some settings may all be changed: none is locked or hidden. */
export function useMayChange(): (...settings: readonly Setting[]) => boolean {
  const closed = [...useSetting(teacher.hide), ...useSetting(teacher.lock)];
  return (...settings) => settings.every(({ key }) => !closed.includes(key));
}
