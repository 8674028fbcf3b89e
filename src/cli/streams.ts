/** Standard output that is either whole or reported as cut off. */
import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../core/text/errors.ts';

/** An error of the operating system as a plain sentence. Any other error is returned as it is. */
export function failure(action: string, error: unknown): unknown {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return reason ? new InputError(`Could not ${action}: ${reason}.`) : error;
}

export const outputFailure = (error: unknown): unknown => failure('write all of the output', error);

/**
 * Node's stream for a file drops the rest of a short write, so a file is written directly. Pipes
 * and terminals report their failures as events on `process.stdout`.
 */
export function writeOut(content: string | Uint8Array): void {
  try {
    if (process.stdout instanceof Socket) process.stdout.write(content);
    else writeFileSync(1, content);
  } catch (error) {
    throw outputFailure(error);
  }
}
