import { proxy, wrap, type Endpoint, type Remote } from 'comlink';
import type { Report, Runner } from '../core/runner.ts';
import type { api } from './api.ts';

/** Starts a thread that exposes `api`, and calls `onCrash` if it ever dies. */
export type Spawn = (onCrash: (cause: string) => void) => { endpoint: Endpoint; terminate(): void };

interface Ticket {
  readonly id: number;
  readonly name: string;
  readonly input: unknown;
  readonly signal?: AbortSignal;
  readonly report?: Report;
  resolve(output: unknown): void;
  reject(error: unknown): void;
}

interface Thread {
  readonly remote: Remote<typeof api>;
  /** Settles once the thread has loaded, or has failed to. */
  readonly ready: Promise<void>;
  terminate(): void;
  ticket?: Ticket;
}

/**
 * How long, in milliseconds, a cancelled task may run on unheard before its thread is stopped.
 * Short tasks end by themselves, which spares a restart and keeps the thread's compiled code.
 */
const GRACE = 100;

/** Runs tasks in order on up to `size` threads, each started when it is first needed. */
export class Pool {
  readonly #spawn: Spawn;
  readonly #size: number;
  readonly #threads = new Set<Thread>();
  #queue: Ticket[] = [];
  #issued = 0;

  constructor(spawn: Spawn, size: number) {
    this.#spawn = spawn;
    this.#size = size;
  }

  /** A runner whose tasks, waiting or running, are all rejected at once when `signal` aborts. */
  runner(signal?: AbortSignal): Runner {
    signal?.addEventListener('abort', () => this.#cancel(signal), { once: true });
    return {
      run: (name, input, report) =>
        new Promise((resolve, reject) => {
          signal?.throwIfAborted();
          this.#queue.push({ id: this.#issued++, name, input, signal, report, resolve, reject });
          this.#dispatch();
        }),
    };
  }

  /** Starts every thread now, and waits until each has loaded. */
  async warm(): Promise<void> {
    while (this.#threads.size < this.#size) this.#start();
    await Promise.all([...this.#threads].map((thread) => thread.ready));
  }

  close(): void {
    this.#queue = [];
    for (const thread of this.#threads) this.#stop(thread);
  }

  #dispatch(): void {
    while (this.#queue.length > 0) {
      const idle = [...this.#threads].find((thread) => !thread.ticket);
      if (!idle && this.#threads.size >= this.#size) return;
      const [ticket] = this.#queue.splice(0, 1);
      const thread = idle ?? this.#start();
      thread.ticket = ticket;
      const release = (): void => {
        thread.ticket = undefined;
        this.#dispatch();
      };
      thread.remote
        .run(ticket.id, ticket.name, ticket.input)
        .finally(release)
        .then(
          (output) => ticket.resolve(output),
          (error: unknown) => ticket.reject(error),
        );
    }
  }

  #start(): Thread {
    let markReady = (): void => {};
    const ready = new Promise<void>((resolve) => (markReady = resolve));
    const handle = this.#spawn((cause) => {
      const error = new Error(
        `A worker stopped unexpectedly (${cause}) and was replaced. Try again.`,
      );
      markReady();
      thread.ticket?.reject(error);
      this.#stop(thread);
    });
    const remote = wrap<typeof api>(handle.endpoint);
    const onProgress = (id: number, fraction: number): void => {
      const { ticket } = thread;
      if (ticket?.id === id && !ticket.signal?.aborted) ticket.report?.(fraction);
    };
    void remote.connect(proxy(onProgress)).then(markReady);
    const thread: Thread = {
      remote,
      ready,
      terminate: () => handle.terminate(),
    };
    this.#threads.add(thread);
    return thread;
  }

  #stop(thread: Thread): void {
    if (!this.#threads.delete(thread)) return;
    thread.ticket = undefined;
    thread.terminate();
    this.#dispatch();
  }

  #cancel(signal: AbortSignal): void {
    for (const ticket of this.#queue) if (ticket.signal === signal) ticket.reject(signal.reason);
    this.#queue = this.#queue.filter((ticket) => ticket.signal !== signal);
    for (const thread of this.#threads) {
      const { ticket } = thread;
      if (ticket?.signal !== signal) continue;
      ticket.reject(signal.reason);
      // A thread that is still loading is given its grace afterwards, or a drag could starve it.
      void thread.ready.then(() =>
        setTimeout(() => thread.ticket === ticket && this.#stop(thread), GRACE),
      );
    }
  }
}
