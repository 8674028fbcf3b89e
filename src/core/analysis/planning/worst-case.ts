import { InputError } from '../../text/errors.ts';
import { clamp } from '../../math/clamp.ts';
import { byName, KT_NAMES, type KtName } from '../../hmm/values.ts';
import { precisionOf } from '../coetzee/analytic.ts';
import type { ByParameter, Lengths } from '../coetzee/design.ts';
import { EXACT_STEPS } from '../coetzee/information.ts';

export type ValueRanges = ByParameter<readonly [number, number]>;

export interface WorstCaseRequest extends Lengths {
  readonly ranges: ValueRanges;
  readonly parameter: KtName;
}

const REFINEMENTS = 6;

/**
 * The values within the ranges at which `parameter` is hardest to estimate: the grid search of
 * Coetzee 2014, Section 5, then a search around the worst grid point at ever finer spacing.
 */
export function worstCase({
  ranges,
  parameter,
  steps,
  fewestSteps,
}: WorstCaseRequest): ByParameter {
  for (const name of KT_NAMES) {
    const [low, high] = ranges[name];
    if (low > high) throw new InputError(`The range of ${name} runs backwards: ${low} to ${high}.`);
  }
  const at = (share: (name: KtName, j: number) => number): ByParameter =>
    byName((name, j) => ranges[name][0] + share(name, j) * (ranges[name][1] - ranges[name][0]));
  // A grid would step over the line guess + slip = 1, where the error is infinite.
  const least = ranges.guess[0] + ranges.slip[0];
  const most = ranges.guess[1] + ranges.slip[1];
  if (least <= 1 && most >= 1)
    return at((_, j) => (j < 2 ? 0.5 : (1 - least) / (most - least || 1)));

  let worst = { truth: at(() => 0), sd: 0 };
  const consider = (truth: ByParameter): void => {
    const sd = precisionOf({ steps, fewestSteps, truth }).unitSd[parameter];
    if (sd > worst.sd) worst = { truth, sd };
  };
  const side = steps > EXACT_STEPS ? 3 : 5;
  for (let cell = 0; cell < side ** 4; cell++) {
    consider(at((_, j) => (Math.floor(cell / side ** j) % side) / (side - 1)));
  }
  for (let round = 1; round <= REFINEMENTS; round++) {
    for (const name of KT_NAMES) {
      const [low, high] = ranges[name];
      const spacing = (high - low) / (side - 1) / 2 ** round;
      const { truth } = worst;
      for (const move of [-spacing, spacing]) {
        consider({ ...truth, [name]: clamp(truth[name] + move, low, high) });
      }
    }
  }
  return worst.truth;
}

/** The distinct corners of the ranges, with `parameter` at either end and at its value in `worst`. */
export function cornersOf(
  { ranges, parameter }: WorstCaseRequest,
  worst: ByParameter,
): ByParameter[] {
  return KT_NAMES.reduce(
    (corners, name) => {
      const values = new Set([...ranges[name], ...(name === parameter ? [worst[name]] : [])]);
      return corners.flatMap((corner) =>
        [...values].map((value) => ({ ...corner, [name]: value })),
      );
    },
    [worst],
  );
}
