import { shuffle } from 'simple-statistics';
import { catalogue, modelFrom, resolveModel } from '../../src/core/models/catalogue.ts';
import { isRecipeId, objectionTo, POINTS } from '../../src/core/models/recipe.ts';
import { createRandom } from '../../src/core/math/random.ts';
import type { Switches } from '../../src/core/inference/types.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { toParameters, type Parameters } from '../../src/core/inference/parameters.ts';

export interface Entry {
  readonly label: string;
  readonly model: string;
  readonly switches: Switches;
}

const entry = (model: string, changed: Switches): Entry => ({
  label: [model, ...Object.entries(changed).map((pair) => pair.join('='))].join(' '),
  model,
  switches: resolveModel({ model, switches: changed }).switches,
});

/** Every model with its default switches. */
export const MODELS = catalogue.map(({ id }) => entry(id, {}));

/** The ids of the points that run, and that no named model stands on. */
export const BUILT = POINTS.filter((point) => !objectionTo(point))
  .map((point) => modelFrom({ ...point, testLength: 4 }).id)
  .filter(isRecipeId);

/** A seeded sample of the built models. BKT_RECIPES=100 takes them all. */
export const RECIPES = shuffle(BUILT, createRandom(1))
  .slice(0, Number(process.env.BKT_RECIPES ?? 6))
  .map((id) => entry(id, {}));

/** Every model, every model with any one switch changed, and the sample of recipes. */
export const VARIANTS = catalogue
  .flatMap(({ id, switches }) => [
    entry(id, {}),
    ...switches.flatMap(({ name, choices }) =>
      choices.slice(1).map(({ value }) => entry(id, { [name]: value })),
    ),
  ])
  .concat(RECIPES);

/** Three skills, each tested alone twice and in every pair, which identifies the DINA family. */
export const SMALL_Q = numberedQ([[1], [2], [3], [1], [2], [3], [1, 2], [1, 3], [2, 3]]);

export const flatten = (parameters: Parameters) =>
  [...parameters].flatMap(([name, values]) =>
    [...values].map(([of, estimate]) => ({ name, of, estimate })),
  );

/** Parameters from `{ learn: 0.2 }`, one value for every key, or `{ learn: { skill1: 0.2 } }`. */
export const withValues = (
  base: Parameters,
  changes: Record<string, number | Record<string, number>>,
) =>
  toParameters([
    ...flatten(base).filter(({ name }) => !(name in changes)),
    ...Object.entries(changes).flatMap(([name, value]) =>
      Object.entries(typeof value === 'number' ? { all: value } : value).map(([of, estimate]) => ({
        name,
        of,
        estimate,
      })),
    ),
  ]);

export const largestGap = (x: ArrayLike<number>, y: ArrayLike<number>) =>
  Array.from(x).reduce((most, value, i) => Math.max(most, Math.abs(value - y[i])), 0);
