/** Xu & Mostow 2014, Section 4.3: how well mastery is recovered as N and T grow. */
import pMap from 'p-map';
import { mean } from 'simple-statistics';
import { identityQ, PAPER_Q, type QMatrix } from '../../data/qmatrix.ts';
import { checkNumber } from '../../text/errors.ts';
import { createRandom, randomIndex, SEED_RULE } from '../../math/random.ts';
import { fitModel } from '../../models/fit.ts';
import type { masteryAccuracy, MasteryAccuracy } from '../../models/cdm/smooth.ts';
import type { Method } from '../../models/base/model.ts';
import { toParameters, type Parameters } from '../../inference/parameters.ts';
import type { simulate } from '../../models/simulate.ts';
import { withTasks, type Runner } from '../../runner.ts';
import { paperBounds, withPaperPriors } from './paper-fit.ts';
import type { GridModel } from './published.ts';

type Tasks = { masteryAccuracy: typeof masteryAccuracy; simulate: typeof simulate };

export const GRID_RULES = {
  students: { min: 1, max: 2000, whole: true },
  steps: { min: 1, max: 200, whole: true },
  studentsPerCell: { min: 1, max: 5000, whole: true },
  side: { min: 1, max: 8, whole: true },
} as const;

/** Table 7 has one step for each skill, and Table 8 the 14 steps of Section 4.1. */
export const GRID_Q: Readonly<Record<GridModel, QMatrix>> = {
  'ho-kt': identityQ(PAPER_Q.skills),
  'hot-dina': PAPER_Q,
};

export interface GridRequest {
  readonly model: GridModel;
  readonly clock: string;
  readonly method: Method;
  readonly students: readonly number[];
  readonly steps: readonly number[];
  /** A cell averages over enough simulated classes to hold this many students, up to 50 classes. */
  readonly studentsPerCell: number;
  readonly seed: number;
  /** True values in place of those of Tables 3 and 4. */
  readonly parameters?: Parameters;
}

/** Means over the classes that have finished. */
export interface GridCell extends MasteryAccuracy {
  readonly students: number;
  readonly steps: number;
  readonly classes: number;
  /** The classes that the cell will have in the end. */
  readonly planned: number;
}

interface Trial {
  readonly students: number;
  readonly steps: number;
  readonly round: number;
  result?: MasteryAccuracy;
}

async function runTrial(
  request: GridRequest,
  trial: Trial,
  runner: Runner,
): Promise<MasteryAccuracy> {
  const { model, method, parameters } = request;
  const { students, steps, round } = trial;
  const seed = randomIndex(createRandom(request.seed, students, steps, round), SEED_RULE.max);
  const choice = { model, switches: { clock: request.clock }, seed };
  const design = { q: GRID_Q[model], students, steps, parameters, recordKnowledge: true };
  const simulation = await withTasks<Tasks>(runner).run('simulate', { ...choice, ...design });
  const bounds = method === 'em' ? paperBounds(simulation.truth) : undefined;
  const settings = withPaperPriors({ ...choice, method, bounds, intervals: false });
  const fit = await fitModel({ ...settings, data: simulation.data }, runner);
  const scoring = { ...choice, simulation, parameters: toParameters(fit.estimates) };
  const { fitted, ceiling, alwaysMastered } = await withTasks<Tasks>(runner).run(
    'masteryAccuracy',
    scoring,
  );
  return { fitted, ceiling, alwaysMastered };
}

function cellsOf(trials: readonly Trial[]): GridCell[] {
  return trials
    .filter(({ round }) => round === 0)
    .flatMap(({ students, steps }) => {
      const own = trials.filter((trial) => trial.students === students && trial.steps === steps);
      const results = own.flatMap(({ result }) => result ?? []);
      if (results.length === 0) return [];
      const [fitted, ceiling, alwaysMastered] = (
        ['fitted', 'ceiling', 'alwaysMastered'] as const
      ).map((name) => mean(results.map((result) => result[name])));
      return {
        students,
        steps,
        classes: results.length,
        planned: own.length,
        fitted,
        ceiling,
        alwaysMastered,
      };
    });
}

const MOST_CLASSES = 50;

/** Every cell once, smallest first, and then again those that need more classes. */
function planTrials(request: GridRequest): Trial[] {
  checkNumber('The seed', request.seed, SEED_RULE);
  checkNumber('Students per cell', request.studentsPerCell, GRID_RULES.studentsPerCell);
  const [students, steps] = (['students', 'steps'] as const).map((side) => {
    const values = [...new Set(request[side])];
    checkNumber(`The count of different numbers of ${side}`, values.length, GRID_RULES.side);
    return values.map((value) => checkNumber(`A number of ${side}`, value, GRID_RULES[side]));
  });
  const cells = students
    .flatMap((n) => steps.map((t) => ({ students: n, steps: t })))
    .toSorted((x, y) => x.students * x.steps - y.students * y.steps);
  return Array.from({ length: MOST_CLASSES }, (_, round) =>
    cells
      .filter((cell) => round * cell.students < request.studentsPerCell)
      .map((cell) => ({ ...cell, round })),
  ).flat();
}

function answersIn(trials: readonly Trial[]): number {
  return trials.reduce((sum, { students, steps }) => sum + students * steps, 0);
}

/** What a request will cost: the classes to fit, and all their answers. */
export function gridSize(request: GridRequest): { classes: number; answers: number } {
  const trials = planTrials(request);
  return { classes: trials.length, answers: answersIn(trials) };
}

/** Trials in flight at once: enough for the workers, few enough that cells finish in turn. */
const LANES = 4;

/** Simulates, fits and smooths each cell's classes. `report` receives the cells so far. */
export async function runAccuracyGrid(
  request: GridRequest,
  runner: Runner,
  report: (fraction: number, soFar: GridCell[]) => void = () => {},
): Promise<GridCell[]> {
  const trials = planTrials(request);
  const total = answersIn(trials);
  let done = 0;
  const finish = async (trial: Trial): Promise<void> => {
    trial.result = await runTrial(request, trial, runner);
    done += trial.students * trial.steps;
    report(done / total, cellsOf(trials));
  };
  await pMap(trials, finish, { concurrency: LANES });
  return cellsOf(trials);
}
