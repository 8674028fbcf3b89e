/** What lessons may use of this view. */
export { answersIn, beliefsOf, masteryTime } from './beliefs.ts';
export { settings } from './settings.ts';
