/** How lessons and hand-ins are fingerprinted, packed and recognised. */
import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { z } from 'zod';
import { InputError } from '../../../core/text/errors.ts';
import { quoted } from '../../../core/text/wording.ts';

/** The 32-bit FNV-1a hash of a value's JSON. It notices accidents, and is no secret. */
export function hashOf(value: unknown): number {
  let hash = 0x811c9dc5;
  for (const byte of strToU8(JSON.stringify(value))) hash = Math.imul(hash ^ byte, 0x01000193);
  return hash >>> 0;
}

export const fingerprint = (value: unknown): string => hashOf(value).toString(36);

export const pack = (value: unknown): string =>
  toBase64url(deflateSync(strToU8(JSON.stringify(value)), { level: 9 }));

const MOST_UNPACKED_BYTES = 4_000_000;

export function unpack(text: string): unknown {
  const out = new Uint8Array(MOST_UNPACKED_BYTES);
  return JSON.parse(strFromU8(inflateSync(fromBase64url(text), { out })));
}

const VERSION = 1;
type Kind = 'lesson' | 'hand-in';

export const versioned = (kind: Kind, content: object): object => ({
  format: `bkt-playground ${kind}`,
  version: VERSION,
  ...content,
});

const headSchema = z.object({
  format: z.enum(['bkt-playground lesson', 'bkt-playground hand-in', 'bkt-playground project']),
  version: z.number(),
});

/** Checks the format and version of what `json` gives, and then reads it. Any fault names `name`. */
export function readVersioned<Content>(
  kind: Kind,
  name: string,
  json: () => unknown,
  read: (json: unknown) => Content,
): Content {
  try {
    const content = json();
    const { format, version } = headSchema.parse(content);
    const found = format.split(' ')[1];
    if (found !== kind) throw new InputError(`${quoted(name)} is a ${found}, not a ${kind}.`);
    if (version !== VERSION) {
      throw new InputError(
        `${quoted(name)} is a ${kind} of version ${version}, and this page reads version ${VERSION}.`,
      );
    }
    return read(content);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`${quoted(name)} is not a ${kind}, or it is damaged.`, { cause });
  }
}

/** A file's name, from words that a user wrote. */
export function fileName(words: string, ending: string): string {
  const parts = words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['lesson'];
  return `${Array.from(parts.join('-')).slice(0, 60).join('')}.${ending}`;
}
