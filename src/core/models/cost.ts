/**
 * Rough times of fits, which decide whether to ask first or to refuse. The benchmark's `catalogue`
 * and `mcmc` cases print them beside the real times.
 */
import type { QMatrix } from '../data/qmatrix.ts';
import type { Dataset } from '../data/dataset.ts';
import { clamp } from '../math/logistic.ts';
import { resolveModel } from './catalogue.ts';
import type { FitSettings } from './fit.ts';
import { DEFAULT_BURN_IN, DEFAULT_CHAINS } from './mcmc/plan.ts';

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
  const byItem = q.items.map(() => 0);
  for (const item of source.item) byItem[item]++;
  return { q, students: source.students.length, answers: source.item.length, byItem };
}

/** Seconds for each answer: by default, and with values drawn for each student. */
const POINT = { plain: 1.5e-6, drawn: 6e-6 };
/** Seconds of one MCMC sweep: for each answer, for each student on each skill, and for each skill. */
const SWEEP = { answer: 2e-8, track: 3e-7, skill: 1e-5 };
/** A chain that runs until it converges usually takes `most` draws, unless its budget ends first. */
const CONVERGING = { least: 100, most: 4000, budgetSeconds: 7 };

function pointSeconds({ q, answers, byItem }: Size, fit: FitSettings): number {
  const { model, switches } = resolveModel(fit);
  const drawn = model.parameters(switches).some((spec) => spec.drawn);
  const own = model.fitSeconds?.(q, byItem ?? q.items.map(() => answers / q.items.length));
  return own ?? answers * (drawn ? POINT.drawn : POINT.plain);
}

function chainSeconds({ q, students, answers }: Size, { draws, burnIn }: FitSettings): number {
  const skills = q.skills.length;
  const tracks = Math.min(students * skills, 2 * answers);
  const sweep = SWEEP.answer * answers + SWEEP.track * tracks + SWEEP.skill * skills;
  const usual = clamp(CONVERGING.budgetSeconds / sweep, CONVERGING.least, CONVERGING.most);
  return sweep * ((draws ?? usual) + (burnIn ?? Math.min(usual, DEFAULT_BURN_IN)));
}

/** The seconds of one core for each piece of some fits that can run apart: a point fit or a chain. */
export function pieceSeconds(size: Size, fits: readonly FitSettings[]): number[] {
  return fits.flatMap((fit) =>
    fit.method === 'mcmc'
      ? Array.from({ length: fit.chains ?? DEFAULT_CHAINS }, () => chainSeconds(size, fit))
      : pointSeconds(size, fit),
  );
}
