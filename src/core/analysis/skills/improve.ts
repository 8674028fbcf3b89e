/** Suggests changes to a Q-matrix, and measures them on students whom the search did not see. */
import { selectAnswers } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import { needsOf } from '../../data/retag.ts';
import { toParameters } from '../../inference/parameters.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import type { StudentSums } from '../evaluation/metrics.ts';
import { splitAnswers } from '../evaluation/splits.ts';
import { applyChange, changedItems, type Change, type Finding } from './changes.ts';
import { gainOf, type Gain, type scoreParts } from './gain.ts';
import { checkUsesSkills, isForTests } from './models.ts';
import { fitUnder, search, type SearchRequest } from './search.ts';

type Tasks = { scoreParts: typeof scoreParts };

export interface ImproveRequest extends SearchRequest {
  /** False skips the reruns that measure the gain. */
  readonly heldOut?: boolean;
}

export type Suggestion = Finding & {
  readonly description: string;
  /** On the answers that it concerns. A rerun that did not find it gains nothing. */
  readonly gain?: Gain;
  /** How many of the reruns changed the same item or skills. */
  readonly foundAgain?: number;
};

export interface Improvement {
  /** With every change made. */
  readonly q: QMatrix;
  readonly changes: readonly Suggestion[];
  readonly gain?: Gain;
}

/** The search is run again this many times, each without one part of the students. */
export const RERUNS = 3;
/** About as many fits as a search and its reruns take. */
export const SEARCH_FITS = 30;

/** For each change in turn, the items whose forecasts it is about. */
function itemsConcerned(q: QMatrix, [change, ...later]: readonly Change[]): string[][] {
  if (!change) return [];
  const skills =
    change.kind === 'merge' ? change.skills : change.kind === 'split' ? [change.skill] : [];
  const needsOne = (_: string, j: number): boolean =>
    needsOf(q, j).some((name) => skills.includes(name));
  const items = change.kind === 'retag' ? [change.item] : q.items.filter(needsOne);
  return [items, ...itemsConcerned(applyChange(q, change), later)];
}

/**
 * Nested cross-validation. The suggestions come from all the students, so their worth is taken from
 * reruns of the whole search, each scored on the students that it left out.
 */
async function measure(
  request: ImproveRequest,
  { q, changes }: Improvement,
  runner: Runner,
  report: Report,
): Promise<Improvement> {
  const { data, seed } = request;
  const unordered = isForTests(resolveModel(request).model);
  const parts = [q.items, ...itemsConcerned(data.q, changes)].map((items) => new Set(items));
  const { foldOf, training } = splitAnswers({ data, folds: RERUNS, seed });
  const score = async (fold: number, made: readonly Change[]): Promise<StudentSums[]> => {
    const seen = training[fold];
    const { model, switches, estimates } = await fitUnder(
      { ...request, data: seen },
      made.reduce(applyChange, seen.q),
      runner,
    );
    const mended = { ...data, q: made.reduce(applyChange, data.q) };
    const unseen = selectAnswers(mended, (answer) => foldOf[answer] === fold);
    const fitted = { model, switches, parameters: toParameters(estimates) };
    return withTasks<Tasks>(runner).run('scoreParts', {
      ...fitted,
      data: unseen,
      parts,
      unordered,
    });
  };
  let finished = 0;
  const reruns = await Promise.all(
    training.map(async (seen, fold) => {
      const again = await search({ ...request, data: seen }, runner);
      const moved = changedItems(seen.q, again.q).map((j) => seen.q.items[j]);
      const [before, after] = await Promise.all([score(fold, []), score(fold, again.changes)]);
      report(++finished / training.length);
      return parts.map((part, at) => {
        const found = moved.some((item) => part.has(item));
        return { found, before: before[at], after: (found ? after : before)[at] };
      });
    }),
  );
  const [{ gain }, ...each] = parts.map((_, at) => {
    const folds = reruns.map((rerun) => rerun[at]);
    return { gain: gainOf(folds), foundAgain: folds.filter(({ found }) => found).length };
  });
  return { q, gain, changes: changes.map((change, at) => ({ ...change, ...each[at] })) };
}

/** `report` receives the changes so far, after each one. */
export async function improveSkills(
  request: ImproveRequest,
  runner: Runner,
  report: (fraction: number, soFar: Improvement) => void = () => {},
): Promise<Improvement> {
  const { data, heldOut = true } = request;
  checkDataset(data);
  checkUsesSkills(resolveModel(request).model);
  const share = heldOut ? 0.4 : 1;
  const found = await search(request, runner, (fraction, soFar) => report(share * fraction, soFar));
  if (!heldOut || found.changes.length === 0 || data.students.length < 2) return found;
  report(share, found);
  return measure(request, found, runner, (fraction) =>
    report(share + (1 - share) * fraction, found),
  );
}
