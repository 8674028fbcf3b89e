import { expect, test } from 'vitest';
import { checkNumber } from '../../src/core/text/errors.ts';
import {
  catalogue,
  compareModels,
  fitModel,
  identityQ,
  inlineRunner,
  InputError,
  PAPER_Q,
  predict,
  resolveModel,
  simulate,
  toParameters,
  type Dataset,
} from '../../src/core/index.ts';
import { oneSkill } from '../support/datasets.ts';

const data = oneSkill('0101', '0011');
const [skill] = data.q.skills;
const USUAL = { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05 };
const valuesOf = (values: object, of = skill) =>
  Object.entries(values).map(([name, estimate]) => ({ name, of, estimate }));
const { model, switches } = resolveModel({ model: 'kt' });
const tracerOf = (values: object) =>
  model.tracer(data, toParameters(valuesOf(values)), switches)(0);

test.each([
  [{ ...USUAL, prior: 40 }, 'from 0 to 1, not 40'],
  [{ ...USUAL, prior: NaN }, 'not NaN'],
  [{ ...USUAL, prior: '0.4' }, 'not the text "0.4"'],
  [{ ...USUAL, slip: undefined }, 'is missing'],
  [{ prior: 0.4, learn: 0.2, guess: 0.14, slips: 0.05 }, '"slip"'],
])('every entry refuses the parameters %j', (values, cause) => {
  const request = () => ({ model: 'kt', parameters: toParameters(valuesOf(values)) });
  for (const entry of [
    () => tracerOf(values),
    () => predict({ ...request(), data }),
    () => simulate({ ...request(), q: data.q, students: 2, steps: 2, seed: 1 }),
  ]) {
    expect(entry).toThrow(InputError);
    expect(entry).toThrow(cause);
  }
});

test('a skill with only some of its values is refused, and one with none is pooled', () => {
  const design = { students: ['s'], q: identityQ([skill, 'new']) };
  const tracerWith = (own: object) =>
    model.tracer(design, toParameters([...valuesOf(USUAL), ...valuesOf(own, 'new')]), switches)(0);
  expect(() => tracerWith({ prior: 0.9 })).toThrow('"new" has a value of "prior", but none of');
  expect(tracerWith({}).predict(1)).toBeCloseTo(0.464, 12);
});

test('a tracer refuses a bad answer, item or skill, and is left as it was', () => {
  const tracer = tracerOf(USUAL);
  for (const answer of ['0', 2, 0.5, NaN, null, undefined]) {
    expect(() => tracer.update(0, answer as number)).toThrow('The answer');
  }
  expect(() => tracer.update(1, 1)).toThrow('The item');
  expect(() => tracer.predict(-1)).toThrow('The item');
  expect(() => tracer.mastery?.(1)).toThrow('The skill');
  expect(tracer.predict(0)).toBeCloseTo(0.464, 12);
});

test.each<[object, string]>([
  [{ correct: data.correct.with(3, 2) }, 'An answer'],
  [{ item: data.item.with(3, 7) }, 'An item'],
  [{ item: data.item.slice(1) }, 'item must hold 8 values, not 7'],
  [{ start: data.start.with(2, 7) }, 'start must rise'],
  [{ students: ['a', 'a'] }, '"a" twice'],
  [{ q: { ...data.q, skillsOf: [[1]] } }, 'A skill'],
  [{ correct: undefined }, 'must be a Dataset'],
])('every entry refuses a damaged dataset (%#)', async (damage, cause) => {
  const request = { model: 'kt', data: { ...data, ...damage } as Dataset };
  expect(() => predict({ ...request, parameters: toParameters(valuesOf(USUAL)) })).toThrow(cause);
  await expect(fitModel(request, inlineRunner)).rejects.toThrow(cause);
  await expect(
    compareModels({ ...request, models: [{ model: 'kt' }] }, inlineRunner),
  ).rejects.toThrow(cause);
});

test.each(catalogue.map(({ id }) => id))('%s never forecasts 0 or 1, at any values', (id) => {
  const made = simulate({ model: id, q: PAPER_Q, students: 2, steps: 30, seed: 1 });
  const entry = resolveModel({ model: id });
  for (const end of [0, 1]) {
    const parameters = new Map(made.truth);
    for (const { name, domain, per } of entry.model.parameters(entry.switches)) {
      const value = Math.max(-50, Math.min(50, domain[name === 'slip' ? 1 - end : end]));
      const keys = [...(made.truth.get(name)?.keys() ?? [])];
      if (per !== 'skill pattern') parameters.set(name, new Map(keys.map((of) => [of, value])));
    }
    const { correct } = predict({ model: id, data: made.data, parameters });
    expect([...correct].filter((chance) => !(chance > 0 && chance < 1))).toEqual([]);
  }
});

test('a refusal quotes its limits in full', () => {
  expect(() => checkNumber('Confidence', 1, { min: 0.0005, max: 0.9999 })).toThrow(
    'from 0.0005 to 0.9999, not 1.',
  );
});
