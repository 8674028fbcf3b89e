import * as report from '../analysis/report/tasks.ts';
import * as planning from '../analysis/planning/tasks.ts';
import * as skills from '../analysis/skills/tasks.ts';
import * as tutor from '../analysis/tutor/tasks.ts';
import * as files from '../files/tasks.ts';
import * as evaluation from '../analysis/evaluation/tasks.ts';
import * as xuMostow from '../analysis/xu-mostow/tasks.ts';
import * as cdm from '../models/cdm/tasks.ts';
import * as mcmc from '../models/cdm/sampler/tasks.ts';
import * as models from '../models/tasks.ts';
import type { Runner, RunnerOf, Task } from '../runner.ts';
import * as coetzee from '../analysis/coetzee/tasks.ts';

/** All the heavy work, by name. Nothing in `core` but the library's entry imports this table. */
const tasks = {
  ...files,
  ...report,
  ...models,
  ...cdm,
  ...mcmc,
  ...evaluation,
  ...skills,
  ...tutor,
  ...planning,
  ...coetzee,
  ...xuMostow,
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
