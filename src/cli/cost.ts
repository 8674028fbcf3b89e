import { sum } from 'simple-statistics';
import type { Dataset } from '../core/data/dataset.ts';
import { pieceSeconds, sizeOf } from '../core/run/cost.ts';
import type { FitSettings } from '../core/models/fit.ts';
import { checkTimeLimit } from '../core/text/time-limit.ts';

/** Refuses fits that would not finish, when each is made `times` over. */
export function checkCost(data: Dataset, fits: readonly FitSettings[], times = 1): void {
  const seconds = times * sum(pieceSeconds(sizeOf(data), fits));
  checkTimeLimit(seconds, 'This', 'draws, models, folds or answers');
}
