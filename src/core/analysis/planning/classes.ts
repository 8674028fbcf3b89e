/** Simulates classes from any model, and fits each as `fit` would, without knowing the truth. */
import type { Dataset } from '../../data/dataset.ts';
import { toParameters, valuesOf } from '../../inference/parameters.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { fitPoint } from '../../models/fit.ts';
import { simulatedDesign } from '../../models/simulate.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { studyOf, type Study, type StudyDesign } from './design.ts';

type Tasks = { classErrors: typeof classErrors };

export interface Classes {
  readonly design: StudyDesign;
  readonly students: number;
  readonly seed: number;
  readonly mle: boolean;
  /** The classes from number `from` up to `to`, each of which has a random stream of its own. */
  readonly from: number;
  readonly to: number;
}

/** The largest class that is simulated often has at least so many of each. */
const LARGEST = { answers: 24_000, perValue: 200, students: 100 };
/** Apart from the streams of `simulate`, which is then an independent check of a plan. */
const STREAM = 2 ** 30;

export function largestClass({ values, length }: Study): number {
  const answers = Math.max(LARGEST.answers, LARGEST.perValue * values.length);
  return Math.max(LARGEST.students, Math.ceil(answers / length));
}

function drawClass(study: Study, students: number, random: Random): Dataset {
  const { model, switches, design, values } = study;
  const learnerFor = model.learner(design, toParameters(values), switches);
  const [start, item, correct, groupOf] = [[0], [] as number[], [] as number[], [] as string[]];
  const first = Math.floor(random() * 2 ** 20);
  for (let n = first; n < first + students; n++) {
    const { like, items } = study.student(n, random);
    const learner = learnerFor(like, random);
    for (const next of items) {
      item.push(next);
      correct.push(learner.answer(next));
    }
    start.push(item.length);
    if (design.groupOf) groupOf.push(design.groupOf[like]);
  }
  return {
    ...simulatedDesign(design.q, students),
    groupOf: design.groupOf && groupOf,
    start: Int32Array.from(start),
    item: Int32Array.from(item),
    correct: Uint8Array.from(correct),
  };
}

/** In class number `from`, every value's estimate less its truth. */
export function classErrors({ design, students, seed, mle, from }: Classes): number[] {
  const study = studyOf(design);
  const { model, switches, specs, values } = study;
  const data = drawClass(study, students, createRandom(seed, STREAM, students, from));
  const fit = fitPoint({ data, model: model.id, switches, mle, intervals: false });
  const fitted = toParameters(fit.estimates);
  return specs
    .flatMap((spec) => [...valuesOf(spec, study.design, fitted)])
    .map((estimate, j) => estimate - values[j].estimate);
}

/** Each class is a task, so that a newer request can take over without stopping a worker. */
export function simulateErrors(
  classes: Classes,
  runner: Runner,
  report: Report = () => {},
): Promise<number[][]> {
  const length = classes.to - classes.from;
  let done = 0;
  return Promise.all(
    Array.from({ length }, async (_, i) => {
      const errors = await withTasks<Tasks>(runner).run('classErrors', {
        ...classes,
        from: classes.from + i,
      });
      report(++done / length);
      return errors;
    }),
  );
}
