import { findModel, resolveModel, switchesFor } from '../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../core/models/fit.ts';
import type { Sampling } from '../../mcmc/fields.ts';
import type { Values } from '../../state/settings.ts';
import type { settings } from './settings.ts';

type FitValues = Pick<Values<typeof settings>, 'model' | 'switches' | 'mle' | 'limits' | 'seed'>;

/** The settings that apply to the chosen model. Those left over from another model are dropped. */
export function fitSettingsOf(values: FitValues, sampling?: Sampling): FitSettings {
  const { mle, seed } = values;
  const chosen = switchesFor(findModel(values.model), values.switches);
  const { model, switches } = resolveModel({ model: values.model, switches: chosen });
  const specs = model.parameters(switches).filter((spec) => !spec.drawn);
  const limits = Object.entries(values.limits).filter(([name]) =>
    specs.some((s) => s.name === name),
  );
  return {
    model: model.id,
    switches: chosen,
    method: 'em',
    ...(!mle && sampling),
    mle,
    seed,
    fixed: Object.fromEntries(
      limits.flatMap(([name, x]) => (typeof x === 'number' ? [[name, x]] : [])),
    ),
    bounds: Object.fromEntries(
      limits.flatMap(([name, x]) => (typeof x === 'number' ? [] : [[name, x]])),
    ),
  };
}
