import { describe, expect, it } from 'vitest';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { createRandom, randomIndex } from '../../src/core/math/random.ts';
import { findModel } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { predict } from '../../src/core/models/predict.ts';
import { randomSchedule, simulate } from '../../src/core/models/simulate.ts';
import { MODELS, VARIANTS } from './support.ts';

const Q = numberedQ([[1], [2], [1, 2]]);
const classOf = (students, steps, answer, q = Q) => {
  const schedule = randomSchedule({ q, students, steps, seed: 1 });
  return { ...schedule, correct: Uint8Array.from(schedule.item, (_, i) => answer(i)) };
};
const mixed = (i) => (i % 3 === 0 ? 0 : 1);
const ONE_ANSWER = classOf(1, 1, () => 1);
const DATA = {
  'one answer': ONE_ANSWER,
  'one student': classOf(1, 30, mixed),
  'one answer each': classOf(20, 1, mixed),
  'all right': classOf(6, 6, () => 1),
  'all wrong': classOf(6, 6, () => 0),
  'skills always together': classOf(
    8,
    6,
    mixed,
    numberedQ([
      [1, 2],
      [1, 2, 3],
    ]),
  ),
};

function expectProbabilities({ correct, known = [], finalMastery, logLikelihood }, about) {
  const outside = [...correct, ...known, ...finalMastery].filter((p) => !(p >= 0 && p <= 1));
  expect(outside, about).toEqual([]);
  expect(Number.isFinite(logLikelihood), about).toBe(true);
}

describe.each(VARIANTS)('$label', (entry) => {
  const specs = findModel(entry.model)
    .parameters(entry.switches)
    .filter(({ drawn }) => !drawn);

  it.each([false, true])('fits degenerate data to finite, ordered numbers (mle: %s)', (mle) => {
    for (const [about, data] of Object.entries(DATA)) {
      const { estimates, logLikelihood } = fitPoint({ ...entry, data, mle });
      const faulty = estimates.filter(
        ({ low, estimate, high }) =>
          !(Number.isFinite(high - low) && low <= estimate && estimate <= high),
      );
      expect(faulty, about).toEqual([]);
      expect(Number.isFinite(logLikelihood) && logLikelihood < 1e-6, about).toBe(true);
      expectProbabilities(predict({ ...entry, data, parameters: toParameters(estimates) }), about);
    }
  });

  it.each([false, true])('is confident of nothing after one answer (mle: %s)', (mle) => {
    const { estimates } = fitPoint({ ...entry, data: ONE_ANSWER, mle });
    const confident = specs.flatMap(({ name, range: [least, most] }) =>
      estimates.filter((e) => e.name === name && e.high - e.low < 0.4 * (most - least)),
    );
    expect(confident).toEqual([]);
  });

  it('simulates and forecasts with parameters at their extremes, even against the answers', () => {
    const data = classOf(4, 12, mixed);
    for (let seed = 0; seed < 12; seed++) {
      const random = createRandom(seed);
      const values = specs.flatMap(({ name, domain, typical, ...spec }) => {
        const choices = [...domain.map((end) => Math.max(-40, Math.min(40, end))), typical[0]];
        return spec.keys(data).map((of) => ({
          name,
          of,
          estimate: choices[seed < 2 ? seed : randomIndex(random, 3)],
        }));
      });
      const parameters = toParameters(values);
      const own = simulate({ ...entry, q: Q, students: 4, steps: 12, seed, parameters }).data;
      for (const answers of [own, data]) {
        expectProbabilities(predict({ ...entry, data: answers, parameters }), `seed ${seed}`);
      }
    }
  });
});

const TWINS = numberedQ([[1, 2], [3], [1, 2, 3]]);
const multiSkill = MODELS.filter(({ model }) => findModel(model).dimensions.skills === 'multiple');

// In LLM each mix of known skills has its own success rate, so the data can tell twins apart.
it.each(multiSkill.filter((entry) => entry.model !== 'llm'))(
  '$label does not claim to tell apart the starting values of skills that always occur together',
  (entry) => {
    const { data } = simulate({ ...entry, q: TWINS, students: 300, steps: 12, seed: 1 });
    const specs = findModel(entry.model).parameters(entry.switches);
    const { estimates, warnings } = fitPoint({ ...entry, data });
    const confident = specs
      .filter(({ name }) => /^(prior|prior-weight|b|beta)$/.test(name))
      .flatMap(({ name, range: [least, most] }) =>
        estimates.filter(
          (e) =>
            e.name === name &&
            e.of === 'skill1' &&
            !e.undetermined &&
            e.high - e.low < 0.3 * (most - least),
        ),
      );
    expect(confident, warnings.join()).toEqual([]);
  },
);
