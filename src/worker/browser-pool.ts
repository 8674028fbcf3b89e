// oxlint-disable-next-line import/default -- Vite gives the address of the built worker
import script from './browser-thread.ts?worker&url';
import { Pool, type Spawn } from './pool.ts';

const MAX_WORKERS = 8;

/**
 * A sandboxed frame has no origin, so it may start workers only from blobs. This one imports the
 * real script, and holds back its messages until then.
 */
function startInSandbox(name: string): Worker {
  const source = `const early = [];
    onmessage = ({ data }) => early.push(data);
    import(${JSON.stringify(new URL(script, location.href))}).then(() => {
      onmessage = null;
      for (const data of early) dispatchEvent(new MessageEvent('message', { data }));
    }, reportError);`;
  return new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })), { name });
}

const spawnWorker: Spawn = (onCrash) => {
  const name = `bkt-playground ${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const worker =
    origin === 'null' ? startInSandbox(name) : new Worker(script, { type: 'module', name });
  worker.addEventListener('error', (event) => onCrash(event.message || 'it could not load'));
  worker.addEventListener('message', ({ data }) => {
    if (data === 'locked') void navigator.locks.request(name, () => onCrash('it was shut down'));
  });
  return { endpoint: worker, terminate: () => worker.terminate() };
};

/** The page's one pool. */
export const pool = new Pool(spawnWorker, Math.min(navigator.hardwareConcurrency, MAX_WORKERS));
