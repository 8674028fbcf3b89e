import { InputError } from '../text/errors.ts';
import { quoted } from '../text/wording.ts';
import { buildModel } from './built.ts';
import { DIMENSIONS, isRecipeId, readRecipe, spellRecipe, type Recipe } from './base/recipe.ts';
import { checkModel, completeSwitches, withInputChecks } from './input-checks.ts';
import { EVERYTHING } from './base/dependencies.ts';
import { ktModels } from './kt/models.ts';
import { latentClassModels } from './cdm/models.ts';
import { logisticModels } from './logistic/models.ts';
import { majority } from './logistic/majority.ts';
import type { Switches } from '../inference/types.ts';
import type { Model } from './base/model.ts';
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

const registered = new Map<string, Model>();
/** Each built model is made once, so that it keeps its identity. */
const built = new Map<string, Model>();

/** Where several published models share a point, a recipe means the first of these. */
const PUBLISHED = [...latentClassModels, ...traitModels, ...ktModels].map(({ id }) => id);

/** The model that a recipe gives: a named one where there is one, and otherwise a new one. */
export function modelFrom(recipe: Recipe): Model {
  const id = spellRecipe(recipe);
  const model = built.get(id) ?? namedAs(recipe) ?? withInputChecks(buildModel(readRecipe(id)));
  built.set(id, model);
  return model;
}

function namedAs(recipe: Recipe): Model | undefined {
  if (!('time' in recipe)) {
    return spellRecipe(recipe) === spellRecipe(EVERYTHING) ? findModel('bkt-plus') : undefined;
  }
  return PUBLISHED.map(findModel).find(
    ({ baseline, dimensions }) =>
      !baseline && DIMENSIONS.every((name) => dimensions[name] === recipe[name]),
  );
}

function named(id: string): Model | undefined {
  return catalogue.find((entry) => entry.id === (ALIASES.get(id) ?? id)) ?? registered.get(id);
}

/** The model that an id, an alias or a recipe names. Its own `id` is the one to compare and to store. */
export function findModel(id: string): Model {
  const model = isRecipeId(id) ? (built.get(id) ?? modelFrom(readRecipe(id))) : named(id);
  if (model) return model;
  const ids = [...catalogue.map((entry) => entry.id), ...registered.keys()].join(', ');
  throw new InputError(`There is no model ${quoted(String(id))}. The models are: ${ids}.`);
}

/** Lets a program's own model be named wherever an id is taken, on the thread that registers it. */
export function registerModel(model: Model): void {
  checkModel(model);
  if (named(model.id)) throw new InputError(`There is already a model "${model.id}".`);
  registered.set(model.id, withInputChecks(model));
}

/** Whether a task's input names a registered model, whose code no other thread has. */
export function namesRegistered(input: unknown): boolean {
  if (registered.size === 0) return false;
  if (typeof input === 'string') return registered.has(input);
  if (typeof input !== 'object' || input === null || ArrayBuffer.isView(input)) return false;
  return Object.entries(input).some(([key, part]) => key !== 'data' && namesRegistered(part));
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
