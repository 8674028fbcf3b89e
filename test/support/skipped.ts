import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { hasShared, sharedPath } from './shared.ts';

/** Ends a run by naming the tests that it skipped for want of the reference data. */
export function reportSkipped(skipped: readonly { file: string; title: string }[]): void {
  if (hasShared) return;
  const needsData = ({ file }: { file: string }) =>
    readFileSync(file, 'utf8').includes('hasShared');
  const lines = skipped
    .filter(needsData)
    .map(({ file, title }) => `  ${relative('.', file)}: ${title}`);
  if (lines.length === 0) return;
  const why = `Reference tests NOT RUN (${lines.length}), because ${sharedPath('data')} is absent:`;
  console.log(['', why, ...lines, ''].join('\n'));
}
