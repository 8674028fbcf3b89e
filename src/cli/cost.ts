import { sum } from 'simple-statistics';
import type { Dataset } from '../core/data/dataset.ts';
import { count } from '../core/data/wording.ts';
import { InputError } from '../core/errors.ts';
import { pieceSeconds, sizeOf } from '../core/models/cost.ts';
import type { FitSettings } from '../core/models/fit.ts';

/** On one core, so that whether a command runs does not depend on the computer. */
const MOST_HOURS = 3;

/** Refuses fits that would not finish, when each is made `times` over. */
export function checkCost(data: Dataset, fits: readonly FitSettings[], times = 1): void {
  const hours = (times * sum(pieceSeconds(sizeOf(data), fits))) / 3600;
  if (hours <= MOST_HOURS) return;
  throw new InputError(
    `This could take ${count(Math.ceil(hours), 'hour')} on one core, and the limit is ${MOST_HOURS}. Use fewer draws, models, folds or answers.`,
  );
}
