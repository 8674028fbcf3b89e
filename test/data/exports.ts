import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const exportPath = (name: string) =>
  fileURLToPath(new URL(`../fixtures/exports/${name}`, import.meta.url));

interface Expected {
  readonly file: string;
  readonly options?: ['--pass-mark', string];
  readonly right: 'question' | Record<string, number>;
  readonly skillNames?: string[];
}

/** Sample exports and gradebooks, each with the counts that were made when it was written. */
export const EXPORTS: Expected[] = JSON.parse(readFileSync(exportPath('expected.json'), 'utf8'));

/** What the message must say, where a sample cannot be read as it stands. */
export const CAUSES = {
  'gradebook-some-marks-missing.csv': 'full marks of "Quiz 1", "Quiz 2"?',
  'quizizz-participants.xlsx': 'holds totals',
  'zeroed-block.csv': 'damaged at line 1257',
};
