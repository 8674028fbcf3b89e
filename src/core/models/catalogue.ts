import { checkChoice, InputError } from '../errors.ts';
import { ktModels } from './kt/models.ts';
import { latentClassModels } from './latent-class/models.ts';
import { logisticModels } from './logistic/models.ts';
import { majority } from './majority.ts';
import type { Model, Switches } from './model.ts';
import { traitModels } from './trait/models.ts';

export const catalogue: readonly Model[] = [
  ...ktModels,
  ...latentClassModels,
  ...traitModels,
  ...logisticModels,
  majority,
];

export function findModel(id: string): Model {
  const model = catalogue.find((entry) => entry.id === id);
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
  const switches = Object.fromEntries(model.switches.map((s) => [s.name, s.choices[0].value]));
  for (const [name, value] of Object.entries(choice.switches ?? {})) {
    const values = model.switches.find((s) => s.name === name)?.choices.map((c) => c.value);
    if (!values) throw new InputError(`${model.name} has no setting "${name}".`);
    switches[name] = checkChoice(`"${name}"`, value, values);
  }
  return { model, switches };
}

/** Those of `switches` that a model has, for giving one set of settings to several models. */
export function switchesFor(model: Model, switches: Switches): Switches {
  return Object.fromEntries(
    Object.entries(switches).filter(([name, value]) =>
      model.switches.some((s) => s.name === name && s.choices.some((c) => c.value === value)),
    ),
  );
}
