/**
 * The forecast of a fit's time, by which the page asks first and work over the limit is refused. A
 * slow model gives its own rate, in `fitSeconds`. The benchmark's `catalogue` case prints forecasts
 * beside the real times.
 */
import { mean, sum } from 'simple-statistics';
import type { Dataset } from '../data/dataset.ts';
import { tally } from '../data/indices.ts';
import type { QMatrix } from '../data/qmatrix.ts';
import { checkTimeLimit } from '../text/time-limit.ts';
import { resolveModel } from './catalogue.ts';
import type { FitSettings } from './fit.ts';
import { methodOf } from './method.ts';
import { runLengths, sweepWork, WORK_SECONDS } from './cdm/sampler/plan.ts';
import { trackedSkills } from './base/tracing.ts';

/** Answers in hand, or a class that is yet to be simulated. */
export type Answers =
  Dataset | { readonly q: QMatrix; readonly students: number; readonly steps: number };

export function sizeOf(source: Answers): { students: number; answers: number } {
  return 'correct' in source
    ? { students: source.students.length, answers: source.item.length }
    : { students: source.students, answers: source.students * source.steps };
}

/** In a class that is yet to be simulated, the answers are shared evenly. */
function answersByItem(source: Answers): number[] {
  const { items } = source.q;
  if ('correct' in source) return Array.from(tally(source.item, items.length));
  return items.map(() => (source.students * source.steps) / items.length);
}

/** Seconds for each answer, by default and with values drawn for each student, and for each skill. */
const POINT = { plain: 1.5e-6, drawn: 6e-6, skill: 3e-4 };
/**
 * The draws that a chain needs to converge. A latent trait needs more for each student, and items
 * of many skills need far more, since their blame is hard to place.
 */
const DRAWS = { least: 800, perStudent: 5, usualDensity: 2 };

function pointSeconds(source: Answers, fit: FitSettings): number {
  const { model, switches } = resolveModel(fit);
  const drawn = model.parameters(switches).some((spec) => spec.drawn);
  const usual = sizeOf(source).answers * (drawn ? POINT.drawn : POINT.plain);
  const own = model.fitSeconds?.(source.q, answersByItem(source));
  return (own ?? usual) + POINT.skill * source.q.skills.length;
}

function chainSeconds(source: Answers, fit: FitSettings): number[] {
  const { q } = source;
  const { students, answers } = sizeOf(source);
  const { model } = resolveModel(fit);
  const coupled = model.tracks === 'skills';
  const skills = trackedSkills(model, q).length;
  const density = coupled ? mean(q.skillsOf.map(({ length }) => length)) : 1;
  const opportunities = answers * density;
  const work = sweepWork(opportunities, Math.min(students * skills, opportunities), skills);
  const slow = coupled && model.dimensions.trait === 'latent trait';
  const tangle = Math.max(1, density / DRAWS.usualDensity) ** 3;
  const needed = tangle * (DRAWS.least + (slow ? DRAWS.perStudent * students : 0));
  const { chains, burnIn, budget } = runLengths(work, fit);
  const sweeps = burnIn + (fit.draws ?? Math.min(needed, budget));
  return Array.from({ length: chains }, () => WORK_SECONDS * work * sweeps);
}

/** The seconds of one core for each piece of some fits that can run apart: a point fit or a chain. */
export function pieceSeconds(source: Answers, fits: readonly FitSettings[]): number[] {
  return fits.flatMap((fit) =>
    methodOf(fit) === 'mcmc' ? chainSeconds(source, fit) : pointSeconds(source, fit),
  );
}

/** Refuses fits that would not finish, when each is made `times` over. */
export function checkCost(data: Dataset, fits: readonly FitSettings[], times = 1): void {
  checkTimeLimit(
    times * sum(pieceSeconds(data, fits)),
    'This',
    'chains, draws, models, folds or answers',
  );
}
