import { expose } from 'comlink';
import { api } from './api.ts';

expose(api);

// The lock is held for life, so that the page learns of a death that raises no error event.
// A sandboxed frame is refused locks, and goes without.
navigator.locks
  ?.request(self.name, () => {
    self.postMessage('locked');
    return new Promise(() => {});
  })
  .catch(() => {});
