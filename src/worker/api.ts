import type { Report } from '../core/runner.ts';
import { inlineRunner } from '../core/run/tasks.ts';

/** Progress is posted at most this often, in milliseconds. */
const REPORT_INTERVAL = 50;

let postProgress: (ticket: number, fraction: number) => void = () => {};

/** What a worker exposes through Comlink. */
export const api = {
  /** Sets the one progress channel that all of this worker's tasks share. */
  connect(listener: typeof postProgress): void {
    postProgress = listener;
  },

  run(ticket: number, name: string, input: unknown): Promise<unknown> {
    let reported = performance.now();
    const report: Report = (fraction) => {
      if (performance.now() - reported < REPORT_INTERVAL) return;
      reported = performance.now();
      postProgress(ticket, fraction);
    };
    return inlineRunner.run(name, input, report);
  },
};
