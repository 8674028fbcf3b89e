/** What lessons may use of this view. */
export { inferMastery, type Inferred } from './mastery-work.ts';
export { settings } from './settings.ts';
export { recover, type Recovery } from './work.ts';
export { withMistakes } from './wrong-q/mistakes.ts';
export { mislead, searchFor } from './wrong-q/work.ts';
