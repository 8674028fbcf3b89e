import { InputError } from '../text/errors.ts';
import { completeSwitches, withInputChecks } from './input-checks.ts';
import { ktModels } from './kt/models.ts';
import { latentClassModels } from './cdm/models.ts';
import { logisticModels } from './logistic/models.ts';
import { majority } from './majority.ts';
import type { Switches } from '../inference/types.ts';
import type { Model } from './model.ts';
import { pooledDina } from './cdm/pooled/model.ts';
import { traitModels } from './irt/models.ts';

export const catalogue: readonly Model[] = [
  ...ktModels,
  ...latentClassModels,
  ...traitModels,
  ...logisticModels,
  pooledDina,
  majority,
].map(withInputChecks);

/** Other names that the field gives to a model. */
const ALIASES = new Map([
  ['bkt', 'kt'],
  ['afm', 'lfa'],
]);

/** The model that an id or an alias names. Its own `id` is the one to compare and to store. */
export function findModel(id: string): Model {
  const model = catalogue.find((entry) => entry.id === (ALIASES.get(id) ?? id));
  if (model) return model;
  const ids = catalogue.map((entry) => entry.id).join(', ');
  throw new InputError(`There is no model "${id}". The models are: ${ids}.`);
}

/** A model by its id, with any switches that differ from the defaults. */
export interface ModelChoice {
  readonly model: string;
  readonly switches?: Switches;
}

/** The chosen entry, with a checked value for every one of its switches. */
export function resolveModel(choice: ModelChoice): { model: Model; switches: Switches } {
  const model = findModel(choice.model);
  return { model, switches: completeSwitches(model, choice.switches) };
}

/** Those of `switches` that a model has, for giving one set of settings to several models. */
export function switchesFor(model: Model, switches: Switches): Switches {
  return Object.fromEntries(
    Object.entries(switches).filter(([name, value]) =>
      model.switches.some((s) => s.name === name && s.choices.some((c) => c.value === value)),
    ),
  );
}
