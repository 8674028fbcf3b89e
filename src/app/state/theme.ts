import { create } from 'zustand';
import { withStorage } from './storage.ts';

const STORAGE_KEY = 'bkt-playground.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');

function prefersDark(): boolean {
  const chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));
  return chosen ? chosen === 'dark' : systemDark.matches;
}

export const useTheme = create(() => ({ dark: false }));

function show(dark: boolean): void {
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  useTheme.setState({ dark });
}

export function toggleTheme(): void {
  const dark = !useTheme.getState().dark;
  withStorage((storage) =>
    dark === systemDark.matches
      ? storage.removeItem(STORAGE_KEY)
      : storage.setItem(STORAGE_KEY, dark ? 'dark' : 'light'),
  );
  show(dark);
}

/** Applies the chosen theme, or else the system's. Printing is always light. */
export function followTheme(): void {
  show(prefersDark());
  systemDark.addEventListener('change', () => show(prefersDark()));
  addEventListener('beforeprint', () => show(false));
  addEventListener('afterprint', () => show(prefersDark()));
}
