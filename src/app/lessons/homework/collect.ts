import { strFromU8, unzipSync } from 'fflate';
import { InputError, messageOf } from '../../../core/text/errors.ts';
import { quoted } from '../../../core/text/wording.ts';
import { readHandIn, type Received } from './hand-in.ts';

const MOST_BYTES = { handIn: 2e6, zip: 100e6 };

export interface Collected {
  readonly handIns: readonly Received[];
  /** One for each file that could not be read. */
  readonly faults: readonly string[];
}

function checkSize(name: string, size: number, most: number): void {
  if (size > most) throw new InputError(`${quoted(name)} is too large to be a hand-in.`);
}

/** Reads hand-ins, and zips of them as a course site gives them out. A bad file spoils no other. */
export async function collect(files: readonly File[]): Promise<Collected> {
  const handIns: Received[] = [];
  const faults: string[] = [];
  const attempt = (act: () => void): boolean => {
    try {
      act();
      return true;
    } catch (error) {
      faults.push(messageOf(error));
      return false;
    }
  };
  const take = (name: string, bytes: Uint8Array): boolean =>
    attempt(() => handIns.push(readHandIn(name, strFromU8(bytes))));

  for (const file of files) {
    const zip = /\.zip$/i.test(file.name);
    if (!attempt(() => checkSize(file.name, file.size, MOST_BYTES[zip ? 'zip' : 'handIn'])))
      continue;
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const entries = zip
        ? unzipSync(bytes, {
            // Folders, and the hidden files that macOS adds, are nobody's work.
            filter: ({ name, originalSize }) =>
              !/\/$|(^|\/)\./.test(name) &&
              attempt(() => checkSize(name, originalSize, MOST_BYTES.handIn)),
          })
        : { [file.name]: bytes };
      for (const [name, content] of Object.entries(entries)) take(name, content);
    } catch {
      faults.push(`${quoted(file.name)} could not be opened.`);
    }
  }
  return { handIns, faults };
}
