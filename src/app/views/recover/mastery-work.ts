import type { Dataset } from '../../../core/data/dataset.ts';
import { combineSkills } from '../../../core/data/qmatrix.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import type { MasteryAccuracy } from '../../../core/models/cdm/smooth.ts';
import type { Work } from '../../../worker/job.ts';
import type { Recovery } from './work.ts';

/** Mastery is inferred for as many of the class's first students as give this many answers. */
const MAX_ANSWERS = 100_000;

export interface Inferred extends MasteryAccuracy {
  readonly recovery: Recovery;
  /** Its skills are those that the model tracks. */
  readonly data: Dataset;
  /** The smoothed chance of knowing, and the truth, by response × skills + skill. */
  readonly known: Float64Array;
  readonly knowledge: Uint8Array;
}

export function inferMastery(recovery: Recovery): Work<Inferred> {
  const { request, fitted: parameters } = recovery;
  const { model, switches, q, steps } = request;
  const students = Math.min(request.students, Math.floor(MAX_ANSWERS / steps));
  return async (runner) => {
    const simulation = await runner.run('simulate', {
      ...request,
      students,
      recordKnowledge: true,
    });
    const accuracy = await runner.run('masteryAccuracy', {
      model,
      switches,
      simulation,
      parameters,
    });
    const { data, knowledge = new Uint8Array() } = simulation;
    const tracked = findModel(model).tracks === 'skills' ? q : combineSkills(q);
    return { ...accuracy, recovery, knowledge, data: { ...data, q: tracked } };
  };
}

/** One student's path on one skill. */
export interface Path {
  readonly student: number;
  /** The inferred chance of knowing the skill at each step. */
  readonly chances: readonly number[];
  /** How many steps passed before the skill was truly known, and before it was inferred to be. */
  readonly truly: number;
  readonly inferred: number;
}

export function pathsOf({ data, known, knowledge }: Inferred, skill: number): Path[] {
  return data.students.map((_, student) => {
    const cells = Array.from(
      { length: data.start[student + 1] - data.start[student] },
      (_cell, t) => (data.start[student] + t) * data.q.skills.length + skill,
    );
    const chances = cells.map((cell) => known[cell]);
    return {
      student,
      chances,
      truly: cells.filter((cell) => knowledge[cell] === 0).length,
      inferred: chances.filter((chance) => chance < 0.5).length,
    };
  });
}

/** More rows than this would be thinner than a pixel. */
const MAX_ROWS = 200;

/** The students to draw and to choose among. In a large class, evenly spaced ones stand for all. */
export function pathsShown(paths: readonly Path[]): Path[] {
  const every = Math.ceil(paths.length / MAX_ROWS);
  return paths.filter((_, i) => i % every === 0);
}

export const longestOf = (paths: readonly Path[]): number =>
  Math.max(...paths.map(({ chances }) => chances.length));

/** The steps to draw: those in which something happens, and a few more. */
export function stepsShown(paths: readonly Path[]): number[] {
  const last = Math.max(6, ...paths.map(({ truly, inferred }) => Math.max(truly, inferred)));
  return Array.from({ length: Math.min(longestOf(paths), last + 4) }, (_, t) => t + 1);
}
