import { headingKey } from './cells.ts';

/** pyBKT's, and our own. docs/formats.md has both. */
const HEADINGS = [
  ['skill', 'param', 'class', 'value'],
  ['name', 'of', 'estimate', 'model'],
];

/** Whether these are the headings of a parameter file. */
export function holdsParameters(headings: readonly string[]): boolean {
  const keys = new Set(headings.map(headingKey));
  return HEADINGS.some((needed) => needed.every((key) => keys.has(key)));
}
