import { useRef, useState } from 'react';
import { messageOf } from '../../../core/text/errors.ts';
import { withTasks } from '../../../core/runner.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { pool } from '../../../worker/browser-pool.ts';

/** One-off work that the user starts, such as opening or saving a file. Unlike a job, it never repeats. */
export interface Errands {
  /** What is being done, if anything is. */
  readonly doing?: string;
  readonly failure?: string;
  readonly run: (doing: string, errand: (runner: TaskRunner) => Promise<void>) => void;
  readonly dismiss: () => void;
}

export function useErrands(): Errands {
  const [state, setState] = useState<Pick<Errands, 'doing' | 'failure'>>({});
  const latest = useRef(0);
  return {
    ...state,
    run(doing, errand) {
      const ticket = ++latest.current;
      setState({ doing });
      errand(withTasks(pool.runner())).then(
        () => ticket === latest.current && setState(({ failure }) => ({ failure })),
        (error: unknown) => setState({ failure: messageOf(error) }),
      );
    },
    dismiss: () => setState({}),
  };
}
