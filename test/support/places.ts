import { readdirSync, existsSync } from 'node:fs';
import type { Settings } from '../../src/app/state/settings.ts';

const folder = new URL('../../src/app/views/', import.meta.url);

/** Each view's table of settings, by the view's id. */
export const SETTINGS = new Map<string, Settings>();
for (const view of readdirSync(folder)) {
  const file = new URL(`${view}/settings.ts`, folder);
  SETTINGS.set(view, existsSync(file) ? (await import(file.href)).settings : {});
}

/** The address of every view, once for each of its tabs. */
export const PLACES = [...SETTINGS].flatMap(([view, { tab }]) =>
  tab && 'choices' in tab
    ? (tab.choices as { value: string }[]).map(({ value }) => {
        const model =
          view === 'recover' && value !== 'estimates'
            ? '&model=hot-dina&method=mcmc&students=30&steps=12'
            : '';
        const size = value.startsWith('table') ? '&rows=10,20,100' : '';
        return `${view}?tab=${value}${model}${size}`;
      })
    : [`${view}?`],
);
