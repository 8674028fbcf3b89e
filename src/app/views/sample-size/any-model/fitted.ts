/** The model that was fitted in Your data. */
import { useShallow } from 'zustand/react/shallow';
import { MOST_VALUES } from '../../../../core/analysis/planning/design.ts';
import type { Dataset } from '../../../../core/data/dataset.ts';
import { resolveModel } from '../../../../core/models/catalogue.ts';
import type { SavedParameters } from '../../../../core/models/saved.ts';
import { useUpload } from '../../../data/store.ts';

export interface Fitted {
  readonly data?: Dataset;
  readonly fit?: SavedParameters;
}

export function useFitted(): Fitted {
  return useUpload(
    useShallow(({ upload, loaded, results }) => ({
      data: upload?.data,
      fit: loaded ?? results?.fit,
    })),
  );
}

/** Whether the fit has too many values for one plan, so that its skills are taken one at a time. */
export function isTooLarge(data: Dataset, fit: SavedParameters): boolean {
  const { model, switches } = resolveModel(fit);
  const specs = model.parameters(switches).filter(({ drawn }) => !drawn);
  return specs.reduce((sum, spec) => sum + spec.keys(data).length, 0) > MOST_VALUES;
}

/** The place of the skill whose answers are used, or undefined for all the answers. */
export function skillPlace(
  setting: string,
  data: Dataset,
  fit: SavedParameters,
): number | undefined {
  if (setting !== '' && Number(setting) < data.q.skills.length) return Number(setting);
  return isTooLarge(data, fit) ? 0 : undefined;
}
