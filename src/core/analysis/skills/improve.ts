/** Suggests changes to a Q-matrix, and measures them on students whom the search did not see. */
import { selectAnswers } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import { toParameters } from '../../inference/parameters.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { splitAnswers } from '../evaluation/splits.ts';
import { applyChange, changedItems, type Change, type Finding } from './changes.ts';
import { gainBetween, type Gain, type Loss, type lossesOn } from './gain.ts';
import { checkUsesSkills, isForTests } from './models.ts';
import { fitUnder, search, type SearchRequest } from './search.ts';

type Tasks = { lossesOn: typeof lossesOn };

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

/** The items whose forecasts a change is about. */
function itemsConcerned(q: QMatrix, change: Change): number[] {
  if (change.kind === 'retag') return [q.items.indexOf(change.item)];
  const skills = change.kind === 'split' ? [change.skill] : change.skills;
  return [...q.items.keys()].filter((j) => q.skillsOf[j].some((k) => skills.includes(q.skills[k])));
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
  let mended = data.q;
  const concerns = changes.map((change) => {
    const items = itemsConcerned(mended, change);
    mended = applyChange(mended, change);
    return items;
  });
  const names = [[...q.items.keys()], ...concerns].map(
    (items) => new Set(items.map((j) => q.items[j])),
  );
  const { foldOf, training } = splitAnswers({ data, folds: RERUNS, seed });
  let finished = 0;
  const reruns = await Promise.all(
    training.map(async (seen, fold) => {
      const own = { ...request, data: seen };
      const again = await search(own, runner);
      const moved = changedItems(seen.q, again.q).map((j) => seen.q.items[j]);
      const score = async (made: readonly Change[]): Promise<Loss[][]> => {
        const fit = await fitUnder(own, made.reduce(applyChange, seen.q), runner);
        const whole = { ...data, q: made.reduce(applyChange, data.q) };
        const unseen = selectAnswers(whole, (answer) => foldOf[answer] === fold);
        const { items } = unseen.q;
        return withTasks<Tasks>(runner).run('lossesOn', {
          model: fit.model,
          switches: fit.switches,
          parameters: toParameters(fit.estimates),
          data: unseen,
          parts: names.map((part) => [...items.keys()].filter((j) => part.has(items[j]))),
          unordered,
        });
      };
      const [before, after] = await Promise.all([[], again.changes].map(score));
      const found = names.map((part) => moved.some((item) => part.has(item)));
      report(++finished / training.length);
      return names.map((_, at) => ({
        found: found[at],
        before: before[at],
        after: (found[at] ? after : before)[at],
      }));
    }),
  );
  const [{ gain }, ...each] = names.map((_, at) => {
    const own = reruns.map((parts) => parts[at]);
    return {
      gain: gainBetween(
        own.flatMap(({ before }) => before),
        own.flatMap(({ after }) => after),
      ),
      foundAgain: own.filter(({ found }) => found).length,
    };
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
