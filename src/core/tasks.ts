import * as data from './data/tasks.ts';
import * as evaluation from './evaluation/tasks.ts';
import * as hotDinaStudies from './hot-dina-studies/tasks.ts';
import * as latentClass from './models/latent-class/tasks.ts';
import * as mcmc from './models/mcmc/tasks.ts';
import * as models from './models/tasks.ts';
import type { Runner, RunnerOf, Task } from './runner.ts';
import * as studies from './studies/tasks.ts';

/** All the heavy work, by name. Nothing in `core` but the library's entry imports this table. */
const tasks = {
  ...data,
  ...models,
  ...latentClass,
  ...mcmc,
  ...evaluation,
  ...studies,
  ...hotDinaStudies,
};

/** A runner that knows the types of every task. */
export type TaskRunner = RunnerOf<typeof tasks>;

const byName = new Map<string, Task>(Object.entries(tasks));

/** Runs each task on the calling thread. */
export const inlineRunner: Runner = {
  async run(name, input, report = () => {}) {
    const task = byName.get(name);
    if (!task) throw new Error(`There is no task "${name}".`);
    return task(input as never, report);
  },
};
