import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { catalogue, findModel } from '../../src/core/models/catalogue.ts';
import { hasPatterns } from '../../src/core/models/cdm/variants.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { EVERYTHING } from '../../src/core/models/base/dependencies.ts';
import { predict } from '../../src/core/models/predict.ts';
import {
  objectionTo,
  POINTS,
  readRecipe,
  spellRecipe,
  type Point,
} from '../../src/core/models/base/recipe.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { InputError, messageOf } from '../../src/core/text/errors.ts';
import { connectedQ, enumerate, randomCase } from '../cdm/enumerate.ts';
import { movingForecasts } from '../irt/reference.ts';
import { BUILT, DEPENDENCIES, largestGap, SMALL_Q, withValues } from './support.ts';

describe('every point of the map', () => {
  it('gives a model with its five values, or the reason why there is none', () => {
    const outcome = (point) => {
      try {
        return findModel(spellRecipe(point)).dimensions;
      } catch (error) {
        return messageOf(error);
      }
    };
    const promised = (point) => {
      const reason = objectionTo(point);
      return reason ? `"${spellRecipe(point)}" is not a model. ${reason}` : point;
    };
    expect(POINTS.map(outcome)).toEqual(POINTS.map(promised));
  });

  it('of a published model means something', () => {
    const published = catalogue.filter(({ baseline }) => !baseline);
    expect(published.filter(({ dimensions }) => objectionTo(dimensions))).toEqual([]);
    expect(findModel('dynamic.multiple.product.trait.dino')).toBe(findModel('hot-dina'));
    expect(findModel('dynamic.single.per-skill.no-trait.slip-guess')).toBe(findModel('bkt'));
    expect(findModel(spellRecipe(EVERYTHING))).toBe(findModel('bkt-plus'));
    expect(findModel('afm').id).toBe('lfa');
  });

  it('has a name and a card of its own', () => {
    const models = BUILT.map(findModel);
    expect(new Set(models.map(({ name }) => name)).size).toBe(BUILT.length);
    expect(new Set(models.map(({ card }) => JSON.stringify(card))).size).toBe(BUILT.length);
  });
});

it('each set of dependencies has a name of its own', () => {
  const ids = new Set(fc.sample(DEPENDENCIES, { seed: 1, numRuns: 200 }).map(spellRecipe));
  expect(new Set([...ids].map((id) => findModel(id).name)).size).toBe(ids.size);
});

describe('an id', () => {
  it('reads back as the recipe that it spells', () => {
    for (const point of POINTS) {
      const recipe = { ...point, ...(point.time === 'time points' && { testLength: 7 }) };
      expect(readRecipe(spellRecipe(recipe))).toEqual(recipe);
    }
    fc.assert(
      fc.property(DEPENDENCIES, (own) => {
        expect(readRecipe(spellRecipe(own))).toEqual(own);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['dynamic.multiple.product', 'five words'],
    ['dynamic.multiple.most.trait.dino', 'its credit must be one of'],
    ['points.multiple.sum.trait.dino', 'as in "points10"'],
    ['points0.multiple.sum.trait.dino', 'The answers in each test'],
    ['kt.prior-weather', 'not on "weather"'],
    ['kt.luck', '"luck" must be drift'],
    ['kt.slip.slip-item', 'slip twice'],
    ['kt.learn.drift', 'drift needs'],
  ])('%s is refused with its cause', (id, cause) => {
    expect(() => findModel(id)).toThrow(InputError);
    expect(() => findModel(id)).toThrow(cause);
  });
});

const [PATTERNS, CURVES] = [true, false].map((is) =>
  BUILT.filter((id) => hasPatterns(readRecipe(id) as Point) === is),
);

it.each(PATTERNS)('the forecasts of %s have the likelihood that enumeration gives', (model) => {
  const example = randomCase({ model, switches: {} }, connectedQ, 5, [5]);
  const exact = Math.log(enumerate(example, 0).likelihood);
  expect(predict(example).logLikelihood).toBeCloseTo(exact, 10);
});

it.each(CURVES)('%s forecasts within 0.01 of a filter on a fine grid', (model) => {
  const { data, truth } = simulate({ model, q: SMALL_Q, students: 1, steps: 10, seed: 1 });
  const get = (name, of = 'all') => truth.get(name)?.get(of) ?? truth.get(name)?.get('all') ?? 0;
  const { time, testLength } = readRecipe(model) as Point;
  const answers = Array.from(data.item, (j, i) => [
    { a: get('a'), b: get('b', SMALL_Q.items[j]) },
    data.correct[i],
  ]);
  const every = { static: Infinity, 'time points': testLength, dynamic: 1 }[time];
  const decay = time === 'dynamic' ? 0.95 : 1;
  const exact = movingForecasts(answers, get('drift'), decay, get('wander'), every);
  expect(largestGap(predict({ model, data, parameters: truth }).correct, exact)).toBeLessThan(0.01);
});

it('a fit at time points says where the answers do not make whole tests', () => {
  const warnings = (steps) => {
    const model = 'points4.single.per-skill.no-trait.slip-guess';
    const { data } = simulate({ model, q: SMALL_Q, students: 5, steps, seed: 1 });
    return fitPoint({ model, data, intervals: false }).warnings.join();
  };
  expect(warnings(4)).toContain('no second test');
  expect(warnings(7)).toContain('a part of a test for 5 students');
  expect(warnings(8)).not.toContain('test');
});

it('weights belong to the same skills, in whatever order a file lists them', () => {
  const model = 'static.multiple.average.trait.dino';
  const { data } = simulate({ model, q: SMALL_Q, students: 20, steps: 9, seed: 1 });
  const parameters = toParameters(fitPoint({ model, data, intervals: false }).estimates);
  const skillsOf = SMALL_Q.skillsOf.map((skills) => skills.map((k) => 2 - k).toReversed());
  const q = { ...SMALL_Q, skills: SMALL_Q.skills.toReversed(), skillsOf };
  const [usual, reversed] = [data, { ...data, q }].map(
    (own) => predict({ model, data: own, parameters }).correct,
  );
  expect(largestGap(usual, reversed)).toBeLessThan(1e-12);
});

it.each(['minimum', 'maximum'])('skills that tie for the %s still get intervals', (credit) => {
  const model = `points10.multiple.${credit}.no-trait.nido`;
  const parameters = withValues(new Map(), { guess: 0.2, slip: 0.1 });
  for (const seed of [1, 2, 3, 4]) {
    const { data } = simulate({ model, q: PAPER_Q, students: 220, steps: 20, seed, parameters });
    expect(fitPoint({ model, data }).estimates.filter(({ undetermined }) => undetermined)).toEqual(
      [],
    );
  }
});

it('a program without types may spell a point in the words of its id, and is told of a wrong one', () => {
  const spell = (noise: string): string =>
    spellRecipe(
      JSON.parse(
        `{"time":"static","skills":"multiple","credit":"product","trait":"no-trait","noise":"${noise}"}`,
      ),
    );
  expect(findModel(spell('dino'))).toBe(findModel('dina'));
  expect(() => findModel(spell('loud'))).toThrow('"loud"');
});
