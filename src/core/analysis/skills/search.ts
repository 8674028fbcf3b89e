/** One search for a better Q-matrix. A quick model proposes each change, and the chosen model must agree. */
import type { Dataset } from '../../data/dataset.ts';
import type { QMatrix } from '../../data/qmatrix.ts';
import type { Factor } from '../../data/read/other-columns.ts';
import { toParameters } from '../../inference/parameters.ts';
import { clamp } from '../../math/clamp.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { fitModel, type Fit, type FitSettings } from '../../models/fit.ts';
import type { PredictRequest } from '../../models/predict.ts';
import { withTasks, type Runner } from '../../runner.ts';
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

/** `report` receives the changes so far, after each one. */
export async function search(
  request: SearchRequest,
  runner: Runner,
  report: (fraction: number, soFar: Found) => void = () => {},
): Promise<Found> {
  const { data, factors = [] } = request;
  const { model } = resolveModel(request);
  const tasks = withTasks<Tasks>(runner);
  let [found, done]: [Found, number] = [{ q: data.q, changes: [] }, 0];
  // Each round takes half of what is left of the progress bar, since their number is not known.
  const progress = (round: number, fraction: number): void =>
    report((done = 1 - (1 - fraction / 2) / 2 ** round), found);
  const take = (finding: Finding): void => {
    const change = { ...finding, description: describeChange(finding) };
    found = { q: applyChange(found.q, finding), changes: [...found.changes, change] };
    report(done, found);
  };
  const fits = new Map<string, Promise<Fit>>();
  const fitOf = (q: QMatrix): Promise<Fit> => {
    const key = JSON.stringify(q.skillsOf);
    const fit = fits.get(key) ?? fitUnder(request, q, runner);
    fits.set(key, fit);
    return fit;
  };
  const fitsFor = (finding: Finding): Promise<[Fit, Fit]> =>
    Promise.all([fitOf(found.q), fitOf(applyChange(found.q, finding))]);

  if (isForTests(model)) {
    const isDina = model.dimensions.noise === 'DINO' && model.dimensions.credit === 'product';
    for (const finding of await tasks.run('searchCells', data, (part) => progress(0, part))) {
      const [before, after] = isDina ? [] : await fitsFor(finding);
      if (!before || !after || after.logLikelihood - before.logLikelihood > ROW_PENALTY)
        take(finding);
    }
    return found;
  }

  // The quick model adds skills' log-odds. Where items need several skills it may be wrong to, so
  // it proposes on less evidence, and the chosen model must gain more.
  const linked = data.q.skillsOf.some(({ length }) => length > 1);
  // An additive model also misfits items whose skills are all needed, so its penalty is doubled.
  const isAdditive = model.tracks === 'nothing';
  const atFit = (q: QMatrix, { switches, estimates }: Fit): PredictRequest => ({
    model: model.id,
    switches,
    parameters: toParameters(estimates),
    data: { ...data, q },
  });
  const marginOf = async ({ finding, penalty, doubtful }: Proposal): Promise<number> => {
    const q = applyChange(found.q, finding);
    const [before, after] = await fitsFor(finding);
    if (!linked) return gainOver(before, after);
    if (!doubtful) return gainOver(before, after) - 2 * penalty;
    // A hard item would seem to lack a skill. As in quasi-likelihood, the penalty grows with the items' remaining misfit.
    const dispersion = await tasks.run('itemDispersion', atFit(q, after));
    return gainOver(before, after) - penalty * dispersion * (isAdditive ? 2 : 1);
  };
  const refused = new Set<string>();
  const isOpen = ({ finding }: Proposal): boolean =>
    found.changes.length < MOST_CHANGES &&
    refused.size < MOST_REFUSALS &&
    !refused.has(describeChange(finding));
  const rounds = clamp(Math.floor(ANSWER_BUDGET / data.item.length), 1, MOST_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    const now = {
      data: { ...data, q: found.q },
      factors,
      linked,
      several: linked || model.tracks === 'skills',
    };
    let proposals = (
      await tasks.run('searchPractice', now, (part) => progress(round, part))
    ).filter(isOpen);
    if (linked) {
      const flips = await tasks.run('searchFlips', atFit(found.q, await fitOf(found.q)));
      const rivals = [...proposals.slice(0, MOST_RIVALS), ...flips.filter(isOpen)];
      const rated = await Promise.all(
        rivals.map(async (own) => ({ own, margin: await marginOf(own) })),
      );
      proposals = rated
        .filter(({ margin }) => margin > 0)
        .toSorted((x, y) => y.margin - x.margin)
        .map(({ own }) => own);
      // One wrong cell biases the estimates of its neighbours, so cells are mended one at a time, and first.
      const retag = flips.length > 0 && proposals.find(({ finding }) => finding.kind === 'retag');
      if (retag) proposals = [retag];
    }
    const touched = new Set<number>();
    for (const proposal of proposals) {
      const { finding, skills } = proposal;
      if (!isOpen(proposal) || skills.some((k) => touched.has(k))) continue;
      if ((await marginOf(proposal)) <= 0) {
        refused.add(describeChange(finding));
        continue;
      }
      for (const k of skills) touched.add(k);
      take(finding);
    }
    if (touched.size === 0 || found.changes.length >= MOST_CHANGES) break;
  }
  return found;
}
