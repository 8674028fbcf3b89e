import type { OptionValues } from 'commander';
import { readData, settled, type Reading, type ReadRequest } from '../core/data/read/read-data.ts';
import { IN_CELLS } from '../core/data/read/table/skips.ts';
import { count } from '../core/text/wording.ts';
import { loadFile } from './files.ts';
import { readOptionsOf } from './read-options.ts';

export { withReadOptions } from './read-options.ts';

export interface ReadFlags extends OptionValues {
  readonly qmatrix?: string;
}

export interface Input extends ReadRequest {
  readonly reading: Reading;
}

export async function readInput(path: string, flags: ReadFlags): Promise<Input> {
  const request = {
    file: await loadFile(path),
    qMatrix: flags.qmatrix === undefined ? undefined : await loadFile(flags.qmatrix),
    options: readOptionsOf(flags),
  };
  return { ...request, reading: settled(await readData(request)) };
}

/** Everything that was assumed or left out in reading, in sentences. */
export function readingNotes({ notices, skipped }: Reading): string[] {
  const skips = skipped.map(({ reason, rows, lines }) => {
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, 5).join(', ')}`;
    return `Skipped ${count(rows, reason.endsWith(IN_CELLS) ? 'cell' : 'row')}: ${reason.replace(IN_CELLS, '')} (${where}${lines.length > 5 ? '…' : ''}).`;
  });
  return [...notices, ...skips];
}
