/** The library's entry for Node: `bkt-playground/node`. */
import { checkNumber } from '../core/text/errors.ts';
import { namesRegistered } from '../core/models/catalogue.ts';
import { inlineRunner } from '../core/run/tasks.ts';
import { THREADS_RULE, type Runner } from '../core/runner.ts';
import { createNodePool, DEFAULT_THREADS } from './node-pool.ts';

export interface ThreadPool extends Runner {
  /** Stops the threads, which otherwise keep the program alive, and rejects unfinished work. */
  close(): void;
}

/**
 * A runner on up to `threads` worker threads: by default one for each core, up to 16. Work on a
 * registered model stays on the calling thread, which alone has its code.
 */
export function createPool(threads: number = DEFAULT_THREADS): ThreadPool {
  const pool = createNodePool(checkNumber('The number of threads', threads, THREADS_RULE));
  const open = new AbortController();
  const workers = pool.runner(open.signal);
  return {
    run: (name, input, report) =>
      (namesRegistered(input) ? inlineRunner : workers).run(name, input, report),
    close() {
      open.abort(new Error('The pool is closed.'));
      pool.close();
    },
  };
}
