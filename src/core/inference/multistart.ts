/** Multistart and basin hopping (Wales & Doye 1997), to find the best of several local maxima. */
import { shuffle } from 'simple-statistics';
import { clamp } from '../math/clamp.ts';
import { createRandom, type Random } from '../math/random.ts';
import type { Report } from '../runner.ts';
import { maximise } from './maximise.ts';
import type { Objective, Point } from './objective.ts';
import type { Problem } from './problem.ts';

/** The gains in log-likelihood below which an optimisation ends: for each free value, and in all. */
const TOLERANCE = 1e-4;
const LEAST_GAIN = 0.05;
/** How far a fresh value may lie from the first start, on the working scale. */
const SPREAD = 1.5;
/** Optimisations whose log-posteriors differ by more than this have found different local maxima. */
const DISTINCT = 0.5;
/** With more values than this, an optimisation is taken to need more steps in proportion. */
const FEW_VALUES = 300;
/** The most restarts in a row that find nothing new, and the most restarts times the problem's cost. */
const ALLOWANCE = {
  unimodal: { patience: 6, work: 3e6 },
  multimodal: { patience: 12, work: 3e7 },
};

/**
 * Optimises roughly from the given starts, and for a multimodal problem from random ones while they
 * agree. Once two disagree, two starts in three are basin hops from the best maximum so far. Returns
 * every maximum found.
 */
export function multistart(
  objective: Objective,
  starts: readonly Float64Array[],
  { cost, multimodal }: Pick<Problem, 'cost' | 'multimodal'>,
  seed: number,
  report: Report,
): { maxima: Point[]; doubtful: boolean } {
  const size = objective.lower.length;
  const maxima: Point[] = [];
  const optimise = (start: Float64Array): Point => {
    // Nobody knows how many starts there will be, so each covers a share of what is left.
    const progress = (done: number): void => report(1 - 0.8 ** (maxima.length + done));
    const { point } = maximise(objective, start, Math.max(TOLERANCE * size, LEAST_GAIN), progress);
    maxima.push(point);
    return point;
  };
  const each = cost * Math.max(1, size / FEW_VALUES);
  const first = starts.map(optimise).toSorted((x, y) => y.value - x.value);
  if (!multimodal) return { maxima, doubtful: false };
  let best = first[0];
  let several = first.some(({ value }) => value < best.value - DISTINCT);
  for (let count = 0, fruitless = 0; ; count++) {
    const { patience, work } = several ? ALLOWANCE.multimodal : ALLOWANCE.unimodal;
    if (fruitless >= patience) return { maxima, doubtful: false };
    if ((count + 1) * each > work) return { maxima, doubtful: several && count > 0 };
    const random = createRandom(seed, count);
    const point = optimise(
      several && count % 3 < 2
        ? basinHop(objective, starts[0], best, random)
        : randomStart(objective, starts[0], random),
    );
    const gain = point.value - best.value;
    const isNew: boolean = gain > DISTINCT || (!several && gain < -DISTINCT);
    fruitless = isNew ? 0 : fruitless + 1;
    several ||= isNew;
    if (gain > 0) best = point;
  }
}

function randomStart(
  { lower, upper }: Objective,
  usual: Float64Array,
  random: Random,
): Float64Array {
  return usual.map((x, i) => clamp(x + SPREAD * (2 * random() - 1), lower[i], upper[i]));
}

/** A start that keeps half of the model's parts as they are at `best`, and draws the rest afresh. */
function basinHop(
  objective: Objective,
  usual: Float64Array,
  best: Point,
  random: Random,
): Float64Array {
  const fresh = randomStart(objective, usual, random);
  const partsOf = objective.segments.flatMap(({ block }) => block.parts ?? []);
  if (partsOf.length === 0) return fresh;
  const parts = shuffle([...new Set(partsOf.flat())], random);
  const kept = new Set(parts.slice(0, parts.length >> 1));
  return fresh.map((x, i) => {
    if (partsOf[i].every((part) => kept.has(part))) return best.x[i];
    // Noise in a value that several parts share would upset those that are kept.
    return partsOf[i].length > 1 ? usual[i] : x;
  });
}
