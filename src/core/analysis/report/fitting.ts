/** What is fitted, and to what, for one test and for practice. */
import { CERTAIN } from '../../math/logistic.ts';
import { resolveModel } from '../../models/catalogue.ts';
import type { FitSettings } from '../../models/fit.ts';
import type { Dataset } from '../../data/dataset.ts';
import { isLinked, type QMatrix } from '../../data/qmatrix.ts';
import type { Kind } from '../../data/read/kind.ts';
import { sortByNames } from './test-order.ts';

export const KINDS = ['test', 'practice'] as const satisfies readonly Kind[];

/** KT would report on sets of skills where an item needs several, so such practice gets its conjunctive form. */
export function usualModel(as: Kind, q: Pick<QMatrix, 'skillsOf'>): string {
  if (as === 'test') return 'pooled-dina';
  return isLinked(q) ? 'ckt' : 'kt';
}

/** Fills in the model. Nobody learns or forgets during a test, whichever model is chosen. */
export function settingsFor(
  as: Kind,
  q: Pick<QMatrix, 'skillsOf'>,
  given: Partial<FitSettings>,
): FitSettings {
  const settings = { ...given, model: given.model ?? usualModel(as, q) };
  const { model, switches } = resolveModel(settings);
  const still = model
    .parameters(switches)
    .filter(({ role, drawn }) => as === 'test' && role === 'transition' && !drawn)
    .filter(({ name }) => !given.bounds?.[name])
    // LR-DBN has them as log-odds from a base. Any weight or effect that is added to one is held at 0.
    .map(({ name }) => [name, name.endsWith('-base') ? -CERTAIN : 0] as const);
  return { ...settings, fixed: { ...Object.fromEntries(still), ...given.fixed } };
}

export function answersToFit(data: Dataset, as: Kind): Dataset {
  return as === 'test' ? sortByNames(data) : data;
}
