import { sum } from 'simple-statistics';
import { clamp } from '../../core/math/clamp.ts';
import { pieceSeconds, type Answers } from '../../core/models/cost.ts';
import type { FitSettings } from '../../core/models/fit.ts';

/** The cores that a forecast counts on. A phone's further ones are slow. */
export const CORES = Math.min(navigator.hardwareConcurrency, 4);

/** The wait for some fits, each made `times` over. Fits and chains are shared among the cores. */
export function fitSeconds(answers: Answers, fits: readonly FitSettings[], times = 1): number {
  const pieces = pieceSeconds(answers, fits);
  return (times * sum(pieces)) / clamp(pieces.length * times, 1, CORES);
}
