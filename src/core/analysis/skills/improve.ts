/** Suggests changes to a Q-matrix, and measures them on students whom the search did not see. */
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import type { Factor } from '../../data/read/other-columns.ts';
import { toParameters } from '../../inference/parameters.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { fitModel, type Fit, type FitSettings } from '../../models/fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { splitAnswers } from '../evaluation/splits.ts';
import type { searchCells } from './cells.ts';
import { applyChange, changedItems, describeChange, type Change, type Finding } from './changes.ts';
import { gainBetween, type Gain, type Loss, type lossesOn } from './gain.ts';
import { checkUsesSkills, isForTests } from './models.ts';
import type { searchPractice } from './practice.ts';

type Tasks = {
  searchCells: typeof searchCells;
  searchPractice: typeof searchPractice;
  lossesOn: typeof lossesOn;
};

export interface ImproveRequest extends FitSettings {
  readonly data: Dataset;
  /** Columns by which a skill may be split, beside its items. */
  readonly factors?: readonly Factor[];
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
const MOST_ROUNDS = 6;
/** In practice logs, where each change costs a fit. */
export const MOST_CHANGES = 12;
const MOST_REFUSALS = 8;

function fitTo(
  { factors: _factors, ...request }: ImproveRequest,
  q: QMatrix,
  runner: Runner,
): Promise<Fit> {
  return fitModel(
    { ...request, data: { ...request.data, q }, method: 'em', intervals: false },
    runner,
  );
}

const aicOf = ({ logLikelihood, freeParameters = 0 }: Fit): number =>
  2 * (freeParameters - logLikelihood);

async function search(
  request: ImproveRequest,
  runner: Runner,
  report: (fraction: number, soFar: Improvement) => void = () => {},
): Promise<Improvement> {
  const { data, factors = [] } = request;
  const { model } = resolveModel(request);
  const tasks = withTasks<Tasks>(runner);
  let [found, done]: [Improvement, number] = [{ q: data.q, changes: [] }, 0];
  // Each round takes half of what is left of the bar, since their number is not known.
  const progress =
    (round: number): Report =>
    (fraction) =>
      report((done = 1 - (1 - fraction / 2) / 2 ** round), found);
  const take = (finding: Finding): void => {
    const suggestion = { ...finding, description: describeChange(finding) };
    found = { q: applyChange(found.q, finding), changes: [...found.changes, suggestion] };
    report(done, found);
  };
  if (isForTests(model)) {
    (await tasks.run('searchCells', data, progress(0))).forEach(take);
    return found;
  }

  const several = model.tracks === 'skills' || data.q.skillsOf.some(({ length }) => length > 1);
  const refused = new Set<string>();
  const isSpent = (): boolean =>
    found.changes.length >= MOST_CHANGES || refused.size >= MOST_REFUSALS;
  let standing: Fit | undefined;
  for (let round = 0; round < MOST_ROUNDS && !isSpent(); round++) {
    const now = { data: { ...data, q: found.q }, factors, several };
    const touched = new Set<number>();
    for (const { finding, skills } of await tasks.run('searchPractice', now, progress(round))) {
      const name = describeChange(finding);
      if (isSpent() || refused.has(name) || skills.some((k) => touched.has(k))) continue;
      // The chosen model must agree.
      standing ??= await fitTo(request, found.q, runner);
      const fit = await fitTo(request, applyChange(found.q, finding), runner);
      if (aicOf(fit) >= aicOf(standing)) {
        refused.add(name);
        continue;
      }
      standing = fit;
      for (const k of skills) touched.add(k);
      take(finding);
    }
    if (touched.size === 0) break;
  }
  return found;
}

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
        const fit = await fitTo(own, made.reduce(applyChange, seen.q), runner);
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
