/** Receives the share of the work that is done, from 0 to 1. */
export type Report = (fraction: number) => void;

/**
 * Somewhere to run tasks: the calling thread, Web Workers or Node's worker threads. Code that
 * splits its work must split it the same way on any runner, so that results never depend on one.
 */
export interface Runner {
  run(name: string, input: unknown, report?: Report): Promise<unknown>;
}

export const THREADS_RULE = { min: 1, max: 256, whole: true };

/** A function whose input and output survive structured cloning. */
export type Task = (input: never, report: Report) => unknown;

/** A runner that knows the types of some tasks, by name. */
export interface RunnerOf<Tasks extends Record<keyof Tasks, Task>> {
  run<Name extends keyof Tasks & string>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    report?: Report,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
}

/** Names the tasks that some code runs, so that it need not import the whole table in tasks.ts. */
export function withTasks<Tasks extends Record<keyof Tasks, Task>>(
  runner: Runner,
): RunnerOf<Tasks> {
  return runner as RunnerOf<Tasks>;
}
