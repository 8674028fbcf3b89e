/** One search for a better Q-matrix. A quick model proposes each change, and the chosen model must agree. */
import type { Dataset } from '../../data/dataset.ts';
import { isLinked, type QMatrix } from '../../data/qmatrix.ts';
import type { Factor } from '../../data/read/other-columns.ts';
import { toParameters } from '../../inference/parameters.ts';
import { clamp } from '../../math/clamp.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { fitModel, type Fit, type FitSettings } from '../../models/fit.ts';
import type { Model } from '../../models/base/model.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { withTasks, type Runner, type RunnerOf } from '../../runner.ts';
import { applyChange, describeChange, type Finding } from './changes.ts';
import { isForTests } from './models.ts';
import type { Proposal } from './practice.ts';
import type * as skillTasks from './tasks.ts';

type Tasks = typeof skillTasks;

export interface SearchRequest extends FitSettings {
  readonly data: Dataset;
  /** Columns by which a skill may be split, beside its items. */
  readonly factors?: readonly Factor[];
}

export interface Found {
  /** With every change made. */
  readonly q: QMatrix;
  readonly changes: readonly (Finding & { readonly description: string })[];
}

/** In practice logs, where each change costs a fit. */
const MOST_CHANGES = 12;
const MOST_ROUNDS = 6;
/** A large log gets fewer rounds: as many as go over this many answers. */
const ANSWER_BUDGET = 120_000;
const MOST_REFUSALS = 12;
/** The proposals that are fitted side by side in one round, where items need several skills. */
const MOST_RIVALS = 6;
/** In log-likelihood, for one item's new row in a test. */
const ROW_PENALTY = 2.5;

export function fitUnder(
  { factors: _factors, ...request }: SearchRequest,
  q: QMatrix,
  runner: Runner,
): Promise<Fit> {
  return fitModel(
    { ...request, data: { ...request.data, q }, method: 'em', intervals: false },
    runner,
  );
}

/** Half the fall in AIC. */
const gainOver = (before: Fit, after: Fit): number =>
  after.logLikelihood -
  before.logLikelihood -
  (after.freeParameters ?? 0) +
  (before.freeParameters ?? 0);

/** A search under way. */
interface Search {
  readonly data: Dataset;
  readonly model: Model;
  readonly tasks: RunnerOf<Tasks>;
  found: Found;
  /** The chosen model's fit, which is made once for each Q-matrix. */
  readonly fitOf: (q: QMatrix) => Promise<Fit>;
  readonly take: (finding: Finding) => void;
  readonly progress: (round: number, fraction: number) => void;
}

/** `report` receives the changes so far, after each one. */
export async function search(
  request: SearchRequest,
  runner: Runner,
  report: (fraction: number, soFar: Found) => void = () => {},
): Promise<Found> {
  const fits = new Map<string, Promise<Fit>>();
  let done = 0;
  const state: Search = {
    data: request.data,
    model: resolveModel(request).model,
    tasks: withTasks<Tasks>(runner),
    found: { q: request.data.q, changes: [] },
    fitOf(q) {
      const key = JSON.stringify(q.skillsOf);
      const fit = fits.get(key) ?? fitUnder(request, q, runner);
      fits.set(key, fit);
      return fit;
    },
    take(finding) {
      const { q, changes } = state.found;
      const change = { ...finding, description: describeChange(finding) };
      state.found = { q: applyChange(q, finding), changes: [...changes, change] };
      report(done, state.found);
    },
    // Each round takes half of what is left of the progress bar, since their number is not known.
    progress: (round, part) => report((done = 1 - (1 - part / 2) / 2 ** round), state.found),
  };
  await (isForTests(state.model) ? searchTest(state) : searchLog(state, request.factors ?? []));
  return state.found;
}

/** Before a change, and after it. */
const fitsFor = ({ found: { q }, fitOf }: Search, finding: Finding): Promise<[Fit, Fit]> =>
  Promise.all([fitOf(q), fitOf(applyChange(q, finding))]);

/** The quick model is DINA, so only another model needs to confirm its changes. */
async function searchTest(state: Search): Promise<void> {
  const { data, model, tasks, progress, take } = state;
  const isDina = model.dimensions.noise === 'DINO' && model.dimensions.credit === 'product';
  for (const finding of await tasks.run('searchCells', data, (part) => progress(0, part))) {
    const [before, after] = isDina ? [] : await fitsFor(state, finding);
    if (!before || !after || after.logLikelihood - before.logLikelihood > ROW_PENALTY)
      take(finding);
  }
}

async function fittedUnder({ data, fitOf }: Search, q: QMatrix): Promise<PredictRequest> {
  const { model, switches, estimates } = await fitOf(q);
  return { model, switches, parameters: toParameters(estimates), data: { ...data, q } };
}

/**
 * The chosen model's gain from a proposal, less what it must gain. The quick model adds skills'
 * log-odds, which may be wrong where items need several, so there the chosen model must gain more.
 */
async function marginOf(state: Search, { finding, penalty, doubtful }: Proposal): Promise<number> {
  const gain = gainOver(...(await fitsFor(state, finding)));
  if (!isLinked(state.data.q)) return gain;
  if (!doubtful) return gain - 2 * penalty;
  // A hard item would seem to lack a skill. As in quasi-likelihood, the penalty grows with the items' misfit.
  const after = await fittedUnder(state, applyChange(state.found.q, finding));
  const dispersion = await state.tasks.run('itemDispersion', after);
  // An additive model also misfits items whose skills are all needed, so its penalty is doubled.
  return gain - penalty * dispersion * (state.model.tracks === 'nothing' ? 2 : 1);
}

/** The proposals that the chosen model accepts, best first. */
async function ranked(state: Search, proposals: readonly Proposal[]): Promise<Proposal[]> {
  const rated = await Promise.all(
    proposals.map(async (own) => ({ own, margin: await marginOf(state, own) })),
  );
  return rated
    .filter(({ margin }) => margin > 0)
    .toSorted((x, y) => y.margin - x.margin)
    .map(({ own }) => own);
}

/** Each round changes a skill at most once, since its proposals were made under one Q-matrix. */
async function searchLog(state: Search, factors: readonly Factor[]): Promise<void> {
  const { data, model, tasks, progress, take } = state;
  const linked = isLinked(data.q);
  const several = linked || model.tracks === 'skills';
  const refused = new Set<string>();
  const isOpen = ({ finding }: Proposal): boolean =>
    state.found.changes.length < MOST_CHANGES &&
    refused.size < MOST_REFUSALS &&
    !refused.has(describeChange(finding));
  const rounds = clamp(Math.floor(ANSWER_BUDGET / data.item.length), 1, MOST_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    const { q } = state.found;
    const now = { data: { ...data, q }, factors, linked, several };
    const proposed = await tasks.run('searchPractice', now, (part) => progress(round, part));
    let proposals = proposed.filter(isOpen);
    if (linked) {
      const flips = await tasks.run('searchFlips', await fittedUnder(state, q));
      const rivals = [...proposals.slice(0, MOST_RIVALS), ...flips.filter(isOpen)];
      proposals = await ranked(state, rivals);
      // One mistake makes its neighbours' cells look wrong too, so then only the best change is made.
      if (flips.length > 0 && proposals.some(({ finding }) => finding.kind === 'retag'))
        proposals = proposals.slice(0, 1);
    }
    const touched = new Set<number>();
    for (const proposal of proposals) {
      const { finding, skills } = proposal;
      if (!isOpen(proposal) || skills.some((k) => touched.has(k))) continue;
      if ((await marginOf(state, proposal)) <= 0) {
        refused.add(describeChange(finding));
        continue;
      }
      for (const k of skills) touched.add(k);
      take(finding);
    }
    if (touched.size === 0 || state.found.changes.length >= MOST_CHANGES) break;
  }
}
