/** What lessons may use of this view. */
export { shareBlame } from './blame/blame.ts';
export { settings } from './settings.ts';
