/** What lessons may use of this view. */
export { shareBlame } from './blame/blame.ts';
export { compare } from './compare/work.ts';
export { LADDER, rungsUpTo } from './ingredients/ladder.ts';
export { settings } from './settings.ts';
