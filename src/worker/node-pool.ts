import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { Pool } from './pool.ts';

export const DEFAULT_THREADS = Math.min(availableParallelism(), 16);

/** A pool of Node's worker threads. Each runs the built form of node-thread.ts. */
export function createNodePool(size: number): Pool {
  return new Pool((onCrash) => {
    // A thread would inherit flags, such as --input-type, that stop it from loading a file.
    const worker = new Worker(new URL('thread.js', import.meta.url), { execArgv: [] });
    worker.on('error', (error) => onCrash(error.message));
    worker.on('exit', (code) => onCrash(`exit code ${code}`));
    return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
  }, size);
}
