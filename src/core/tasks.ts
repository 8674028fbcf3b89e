import * as data from './data/tasks.ts';
import * as evaluation from './evaluation/tasks.ts';
import * as hotDinaStudies from './hot-dina-studies/tasks.ts';
import * as latentClass from './models/latent-class/tasks.ts';
import * as mcmc from './models/mcmc/tasks.ts';
import * as models from './models/tasks.ts';
import type { Report, Runner, TaskInput, TaskName, TaskOutput } from './runner.ts';
import * as studies from './studies/tasks.ts';

/**
 * All the heavy work, by name. A task is a function of `(input, report)` whose input and output
 * survive structured cloning.
 */
export const tasks = {
  ...data,
  ...models,
  ...latentClass,
  ...mcmc,
  ...evaluation,
  ...studies,
  ...hotDinaStudies,
};

/** Runs each task on the calling thread. */
export const inlineRunner: Runner = {
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    report: Report = () => {},
  ): Promise<TaskOutput<Name>> {
    const task = tasks[name] as (input: TaskInput<Name>, report: Report) => TaskOutput<Name>;
    return task(input, report);
  },
};
