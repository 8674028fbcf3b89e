import { messageOf } from '../core/text/errors.ts';
import { clamp } from '../core/math/clamp.ts';
import { withTasks, type Runner } from '../core/runner.ts';
import type { TaskRunner } from '../core/run/tasks.ts';

/** Something to compute. It may pass `report` the result so far, to have it shown. */
export type Work<Result> = (
  runner: TaskRunner,
  report: (fraction: number, soFar?: Result) => void,
) => Promise<Result>;

export interface JobState<Result> {
  /** The request that `status`, `fraction` and `error` speak of. */
  readonly work: Work<Result> | null;
  readonly status: 'idle' | 'running' | 'done' | 'cancelled' | 'failed';
  readonly fraction: number;
  readonly error?: string;
  /** The latest result, whole or partial, and the request that it answers. */
  readonly result?: { readonly value: Result; readonly of: Work<Result> };
}

/**
 * A running request younger than this, in milliseconds, may finish before a newer one starts.
 * Otherwise a slider that moves faster than results arrive would show none until it stopped.
 */
const PATIENCE = 150;

/**
 * The least and most milliseconds between partial results. The gap grows with a request's age,
 * because each one redraws plots on a processor that the workers could use.
 */
const PUBLISH_INTERVAL = [120, 1000] as const;

/** One slot of work, in which the newest request wins: one runs, and at most one waits. */
export class Job<Result> {
  readonly #runnerFor: (signal: AbortSignal) => Runner;
  readonly #listeners = new Set<() => void>();
  #state: JobState<Result> = { work: null, status: 'idle', fraction: 0 };
  #running?: { readonly control: AbortController; readonly began: number };
  #takeover?: ReturnType<typeof setTimeout>;

  constructor(runnerFor: (signal: AbortSignal) => Runner) {
    this.#runnerFor = runnerFor;
  }

  readonly state = (): JobState<Result> => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Asks for `work` in place of whatever was asked before. Null asks for nothing. */
  request(work: Work<Result> | null): void {
    this.#publish({ work, status: work ? 'running' : 'idle', fraction: 0, error: undefined });
    const wait = this.#running ? this.#running.began + PATIENCE - performance.now() : 0;
    if (work && wait > 0) this.#takeover ??= setTimeout(() => this.#startNewest(), wait);
    else this.#startNewest();
  }

  cancel(): void {
    this.#abort();
    if (this.#state.status === 'running') this.#publish({ status: 'cancelled' });
  }

  #abort(): void {
    clearTimeout(this.#takeover);
    this.#running?.control.abort();
    this.#running = this.#takeover = undefined;
  }

  #startNewest(): void {
    this.#abort();
    const { work } = this.#state;
    if (!work) return;
    const control = new AbortController();
    const began = performance.now();
    this.#running = { control, began };

    let unpublished: Partial<JobState<Result>> | undefined;
    const flush = (): void => {
      if (!control.signal.aborted && !this.#takeover) this.#publish({ ...unpublished });
      unpublished = undefined;
    };
    const report = (fraction: number, value?: Result): void => {
      const age = performance.now() - began;
      if (!unpublished) setTimeout(flush, clamp(3 * age, ...PUBLISH_INTERVAL));
      unpublished = { ...unpublished, fraction, ...(value && { result: { value, of: work } }) };
    };
    const finish = (outcome: Partial<JobState<Result>>): void => {
      if (control.signal.aborted) return;
      if (this.#takeover) {
        if (outcome.result) this.#publish({ result: outcome.result });
        this.#startNewest();
      } else {
        this.#abort();
        this.#publish(outcome);
      }
    };
    // The wrapper turns an error thrown before the first await into a rejection.
    (async () => work(withTasks(this.#runnerFor(control.signal)), report))().then(
      (value) => finish({ status: 'done', fraction: 1, result: { value, of: work } }),
      (error: unknown) => finish({ status: 'failed', error: messageOf(error) }),
    );
  }

  #publish(change: Partial<JobState<Result>>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}
