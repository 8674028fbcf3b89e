/** The regression of transfer.ts, fitted to all of a log's skills. */
import type { Dataset } from '../../data/dataset.ts';
import { isLinked, itemsBySkill } from '../../data/qmatrix.ts';
import {
  fitSubset,
  logOf,
  subsetOf,
  type PracticeLog,
  type Subset,
  type SubsetFit,
} from './transfer.ts';

type Items = readonly number[];

/** Some skills that are in question, with the others held still. */
interface Trial {
  readonly subset: Subset;
  readonly standing: SubsetFit;
  /** What is gained by putting these skills, as lists of items, in their place. */
  readonly gainOf: (rivals: readonly Items[]) => number;
}

export interface Fitted {
  readonly score: number;
  readonly log: PracticeLog;
  readonly itemsOf: readonly Items[];
  /** Each answer less its fitted chance. */
  readonly miss: Float64Array;
  readonly trial: (skills: readonly number[]) => Trial;
}

const DECAYS = [1, 0.9, 0.7];

/** Fits each skill in turn to what the others leave (backfitting). */
function fitSkills(log: PracticeLog): Fitted {
  const { q, item } = log.data;
  const itemsOf = itemsBySkill(q);
  const [total, miss] = [0, 1].map(() => new Float64Array(item.length));
  const fits: (SubsetFit & Pick<Subset, 'answers'>)[] = [];
  const add = (k: number, sign: number): void =>
    fits[k]?.answers.forEach((i, a) => (total[i] += sign * fits[k].term[a]));
  const subsetFor = (skills: readonly number[]): Subset => {
    for (const k of skills) add(k, -1);
    const subset = subsetOf(log, [...new Set(skills.flatMap((k) => itemsOf[k]))], (i) => total[i]);
    for (const k of skills) add(k, 1);
    return subset;
  };
  const sweeps = isLinked(q) ? 4 : 1;
  for (let turn = 0; turn < sweeps * itemsOf.length; turn++) {
    const k = turn % itemsOf.length;
    const subset = subsetFor([k]);
    add(k, -1);
    fits[k] = { ...fitSubset(log, subset, [itemsOf[k]]), answers: subset.answers };
    add(k, 1);
    subset.answers.forEach((i, a) => (miss[i] = fits[k].miss[a]));
  }
  const trial = (skills: readonly number[]): Trial => {
    const subset = subsetFor(skills);
    const standing = fitSubset(
      log,
      subset,
      skills.map((k) => itemsOf[k]),
    );
    // One τ serves all skills, so the others say how much items usually differ.
    const others = standing.scores.map((_, at) =>
      fits.reduce((sum, { scores }, k) => sum + (skills.includes(k) ? 0 : scores[at]), 0),
    );
    const best = ({ scores }: SubsetFit): number =>
      Math.max(...scores.map((own, at) => own + others[at]));
    return {
      subset,
      standing,
      gainOf: (rivals) => best(fitSubset(log, subset, rivals)) - best(standing),
    };
  };
  const score = fits.reduce((sum, { scores }) => sum + Math.max(...scores), 0);
  return { log, itemsOf, miss, trial, score };
}

/** Residuals come from a first fit without students' terms, at the decay that suits the class best. */
export function fitLog(data: Dataset): Fitted {
  const [{ log, miss }] = DECAYS.map((decay) => fitSkills(logOf(data, decay))).toSorted(
    (x, y) => y.score - x.score,
  );
  return fitSkills(logOf(data, log.decay, miss));
}
