import type { Runner } from '../core/runner.ts';
import { inlineRunner } from '../core/run/tasks.ts';
import { createNodePool, DEFAULT_THREADS } from '../worker/node-pool.ts';
import type { CommonOptions } from './options.ts';

/**
 * Runs `work` on threads that have already started, so that its timings leave start-up out. Without
 * --threads, work that is not `worthThreads` stays on the main thread, where it ends sooner.
 */
export async function withRunner<Result>(
  flags: CommonOptions,
  worthThreads: boolean,
  work: (runner: Runner) => Promise<Result>,
): Promise<Result> {
  const threads = flags.threads ?? (worthThreads ? DEFAULT_THREADS : 1);
  if (threads === 1) return work(inlineRunner);
  const pool = createNodePool(threads);
  try {
    await pool.warm();
    return await work(pool.runner());
  } finally {
    pool.close();
  }
}
