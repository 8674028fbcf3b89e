/** What lessons may use of this view. */
export { inferMastery, type Inferred } from './mastery-work.ts';
export { settings } from './settings.ts';
export { recover, type Recovery } from './work.ts';
