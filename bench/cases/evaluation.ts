/** Xu & Mostow's studies and the scoring of a comparison, on one thread. */
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { runAccuracyGrid } from '../../src/core/analysis/xu-mostow/accuracy-grid.ts';
import { runEvaluation } from '../../src/core/analysis/xu-mostow/evaluation.ts';
import { PAPER_STEPS, PAPER_STUDENTS } from '../../src/core/analysis/xu-mostow/published.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { duration, type Row } from '../case.ts';
import { seed } from '../shapes.ts';

const FITTING = { clock: 'step', method: 'em', seed } as const;

async function once(work: string, run: () => Promise<unknown>): Promise<Row> {
  const began = performance.now();
  await run();
  return { work, ours: duration((performance.now() - began) / 1000) };
}

function classOf(students: number) {
  return simulate({ model: 'hot-dina', q: PAPER_Q, students, steps: 100, seed }).data;
}

export default async function* (): AsyncGenerator<Row> {
  yield { work: 'Seed', ours: String(seed) };
  for (const model of ['ho-kt', 'hot-dina'] as const) {
    const grid = { model, students: PAPER_STUDENTS, steps: PAPER_STEPS, studentsPerCell: 100 };
    yield await once(`The whole accuracy table of ${model}`, () =>
      runAccuracyGrid({ ...FITTING, ...grid }, inlineRunner),
    );
  }
  for (const students of [50, 500]) {
    const data = classOf(students);
    yield await once(`Tables 10 and 11, three splits of ${students} students × 100`, () =>
      runEvaluation({ ...FITTING, data, splits: 3 }, inlineRunner),
    );
  }
  for (const students of [30, 300, 3000, 10_000]) {
    const request = { data: classOf(students), models: [{ model: 'majority' }], resample: true };
    yield await once(`Splitting and scoring ${students} students × 100, with intervals`, () =>
      compareModels(request, inlineRunner),
    );
  }
}
