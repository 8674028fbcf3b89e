/** Rough climbs from many starts, to find which peak of a rugged objective is the highest. */
import { shuffle } from 'simple-statistics';
import { clamp } from '../math/clamp.ts';
import { createRandom, type Random } from '../math/random.ts';
import type { Report } from '../runner.ts';
import { maximise } from './maximise.ts';
import type { Objective, Point } from './objective.ts';
import type { Problem } from './problem.ts';

/** The gains in log-likelihood below which a climb ends: for each free value, and in all. */
const TOLERANCE = 1e-4;
const LEAST_GAIN = 0.05;
/** How far a fresh value may lie from the first start, on the working scale. */
const SPREAD = 1.5;
/** Climbs whose heights differ by more than this have found different peaks. */
const DISTINCT = 0.5;
/** With more values than this, a climb is taken to need more steps in proportion. */
const FEW_VALUES = 300;
/** The most restarts in a row that find nothing new, and the most restarts times the problem's cost. */
const ALLOWANCE = {
  onePeak: { patience: 6, work: 3e6 },
  severalPeaks: { patience: 12, work: 3e7 },
};

/**
 * Climbs from the given starts, and for a rugged problem from random ones while they agree. Once two disagree,
 * two starts in three are hops from the best peak so far, with half of the model's parts afresh.
 * Returns the end of every climb.
 */
export function scout(
  objective: Objective,
  starts: readonly Float64Array[],
  { cost, rugged }: Pick<Problem, 'cost' | 'rugged'>,
  seed: number,
  report: Report,
): { peaks: Point[]; doubtful: boolean } {
  const size = objective.lower.length;
  const peaks: Point[] = [];
  const climb = (start: Float64Array): Point => {
    // Nobody knows how many climbs there will be, so each covers a share of what is left.
    const progress = (done: number): void => report(1 - 0.8 ** (peaks.length + done));
    const { point } = maximise(objective, start, Math.max(TOLERANCE * size, LEAST_GAIN), progress);
    peaks.push(point);
    return point;
  };
  const each = cost * Math.max(1, size / FEW_VALUES);
  const first = starts.map(climb).toSorted((x, y) => y.value - x.value);
  if (!rugged) return { peaks, doubtful: false };
  let best = first[0];
  let several = first.some(({ value }) => value < best.value - DISTINCT);
  for (let count = 0, fruitless = 0; ; count++) {
    const { patience, work } = several ? ALLOWANCE.severalPeaks : ALLOWANCE.onePeak;
    if (fruitless >= patience) return { peaks, doubtful: false };
    if ((count + 1) * each > work) return { peaks, doubtful: several && count > 0 };
    const random = createRandom(seed, count);
    const point = climb(
      several && count % 3 < 2
        ? hop(objective, starts[0], best, random)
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

/** A start that keeps half of the model's parts as they are at `peak`. */
function hop(objective: Objective, usual: Float64Array, peak: Point, random: Random): Float64Array {
  const fresh = randomStart(objective, usual, random);
  const partsOf = objective.segments.flatMap(({ block }) => block.parts ?? []);
  if (partsOf.length === 0) return fresh;
  const parts = shuffle([...new Set(partsOf.flat())], random);
  const kept = new Set(parts.slice(0, parts.length >> 1));
  return fresh.map((x, i) => {
    if (partsOf[i].every((part) => kept.has(part))) return peak.x[i];
    // Noise in a value that several parts share would upset those that are kept.
    return partsOf[i].length > 1 ? usual[i] : x;
  });
}
