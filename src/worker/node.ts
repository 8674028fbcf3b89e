/** The library's entry for Node: `bkt-playground/node`. */
import { checkNumber } from '../core/text/errors.ts';
import type { Runner } from '../core/runner.ts';
import { createNodePool, DEFAULT_THREADS, THREADS_RULE } from './node-pool.ts';

export interface ThreadPool extends Runner {
  /** Stops the threads, which otherwise keep the program alive, and rejects unfinished work. */
  close(): void;
}

/** A runner on up to `threads` worker threads: by default one for each core, up to 16. */
export function createPool(threads: number = DEFAULT_THREADS): ThreadPool {
  const pool = createNodePool(checkNumber('The number of threads', threads, THREADS_RULE));
  const open = new AbortController();
  return {
    ...pool.runner(open.signal),
    close() {
      open.abort(new Error('The pool is closed.'));
      pool.close();
    },
  };
}
