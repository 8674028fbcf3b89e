/** What lessons may use of this view. */
export { settings, writeAnswers } from './settings.ts';
