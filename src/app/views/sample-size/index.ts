/** What lessons may use of this view. */
export { settings } from './settings.ts';
