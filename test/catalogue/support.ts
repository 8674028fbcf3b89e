import fc from 'fast-check';
import { shuffle } from 'simple-statistics';
import { catalogue, modelFrom, resolveModel } from '../../src/core/models/catalogue.ts';
import {
  hasTrait,
  isRecipeId,
  objectionTo,
  POINTS,
  spellRecipe,
} from '../../src/core/models/base/recipe.ts';
import { FACTORS } from '../../src/core/models/base/dependencies.ts';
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

const factors = fc.subarray([...FACTORS]);
const flag = fc.constant(true);

export const DEPENDENCIES = fc
  .record(
    {
      prior: factors,
      learn: factors,
      forget: factors,
      guess: factors,
      slip: factors,
      drift: flag,
      history: flag,
    },
    { requiredKeys: ['prior', 'guess', 'slip'] },
  )
  .filter((own) => !own.drift || hasTrait(own));

/** BKT_RECIPES=100 takes every point, and 100 sets of dependencies. */
const SAMPLE = Number(process.env.BKT_RECIPES) || undefined;

/** A seeded sample of the built models. */
export const RECIPES = [
  ...shuffle(BUILT, createRandom(1)).slice(0, SAMPLE ?? 4),
  ...fc.sample(DEPENDENCIES, { seed: 1, numRuns: SAMPLE ?? 2, unbiased: true }).map(spellRecipe),
].map((id) => entry(id, {}));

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
