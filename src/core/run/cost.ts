/**
 * Rough times of fits, which decide whether to ask first or to refuse. The benchmark's `catalogue`
 * case prints those of point fits beside the real times.
 */
import { mean } from 'simple-statistics';
import type { Dataset } from '../data/dataset.ts';
import { tally } from '../data/indices.ts';
import type { QMatrix } from '../data/qmatrix.ts';
import { resolveModel } from '../models/catalogue.ts';
import type { FitSettings } from '../models/fit.ts';
import {
  affordableDraws,
  DEFAULT_BURN_IN,
  DEFAULT_CHAINS,
  sweepWork,
  WORK_SECONDS,
} from '../models/cdm/sampler/plan.ts';
import { trackedSkills } from '../models/tracing.ts';

/** Answers in hand, or a class that is yet to be simulated. */
type Answers = Dataset | { readonly q: QMatrix; readonly students: number; readonly steps: number };

export interface Size {
  readonly q: QMatrix;
  readonly students: number;
  readonly answers: number;
  /** The answers to each item. Without it, they are shared evenly. */
  readonly byItem?: number[];
}

export function sizeOf(source: Answers): Size {
  const { q } = source;
  if (!('correct' in source)) {
    return { q, students: source.students, answers: source.students * source.steps };
  }
  const byItem = Array.from(tally(source.item, q.items.length));
  return { q, students: source.students.length, answers: source.item.length, byItem };
}

/** Seconds for each answer, by default and with values drawn for each student, and for each skill. */
const POINT = { plain: 1.5e-6, drawn: 6e-6, skill: 3e-4 };
/**
 * The draws that a chain needs to converge. A latent trait needs more for each student, and items
 * of many skills need far more, since their blame is hard to place.
 */
const DRAWS = { least: 800, perStudent: 5, usualDensity: 2 };

function pointSeconds({ q, answers, byItem }: Size, fit: FitSettings): number {
  const { model, switches } = resolveModel(fit);
  const drawn = model.parameters(switches).some((spec) => spec.drawn);
  const own = model.fitSeconds?.(q, byItem ?? q.items.map(() => answers / q.items.length));
  return (own ?? answers * (drawn ? POINT.drawn : POINT.plain)) + POINT.skill * q.skills.length;
}

function chainSeconds({ q, students, answers }: Size, fit: FitSettings): number {
  const { model } = resolveModel(fit);
  const coupled = model.tracks === 'skills';
  const skills = trackedSkills(model, q).length;
  const density = coupled ? mean(q.skillsOf.map(({ length }) => length)) : 1;
  const opportunities = answers * density;
  const work = sweepWork(opportunities, Math.min(students * skills, opportunities), skills);
  const slow = coupled && model.dimensions.trait === 'latent trait';
  const tangle = Math.max(1, density / DRAWS.usualDensity) ** 3;
  const needed = tangle * (DRAWS.least + (slow ? DRAWS.perStudent * students : 0));
  const { draws = Math.min(needed, affordableDraws(work)), burnIn = DEFAULT_BURN_IN } = fit;
  return WORK_SECONDS * work * (draws + burnIn);
}

/** The seconds of one core for each piece of some fits that can run apart: a point fit or a chain. */
export function pieceSeconds(size: Size, fits: readonly FitSettings[]): number[] {
  return fits.flatMap((fit) =>
    fit.method === 'mcmc'
      ? Array.from({ length: fit.chains ?? DEFAULT_CHAINS }, () => chainSeconds(size, fit))
      : pointSeconds(size, fit),
  );
}
