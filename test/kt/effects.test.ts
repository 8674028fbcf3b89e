import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { combineSkills, identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { perName, VECTOR_NAMES } from '../../src/core/hmm/values.ts';
import { arrowhead } from '../../src/core/inference/arrowhead.ts';
import { startingPoint } from '../../src/core/inference/objective.ts';
import { toParameters, type Parameters } from '../../src/core/inference/parameters.ts';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { NO_GRID } from '../../src/core/math/quadrature.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { EVERYTHING, FACTORS, type Dependencies } from '../../src/core/models/base/dependencies.ts';
import { Posterior } from '../../src/core/models/kt/effects/posterior.ts';
import { fittingOf } from '../../src/core/models/kt/effects/problem.ts';
import { GRIDS, structureOf } from '../../src/core/models/kt/effects/terms.ts';
import { predict } from '../../src/core/models/predict.ts';
import { spellRecipe } from '../../src/core/models/base/recipe.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { withValues } from '../catalogue/support.ts';
import { datasetOf } from '../support/datasets.ts';
import { answersOf, randomCase, sumOverPaths } from './support.ts';

const Q = numberedQ([[1], [1], [1, 2], [1, 2], [2]]);
const STEADY = { ...EVERYTHING, drift: false };

function randomDependencies(seed: number): Dependencies {
  const random = createRandom(seed);
  const { learn, forget, ...rest } = perName(() => FACTORS.filter(() => random() < 0.5));
  return { ...rest, learn, ...(random() < 0.5 && { forget }), history: random() < 0.5 };
}

/** The chances at answer t, from the parameters' names and meanings alone. */
function chancesAt(data: Dataset, parameters: Parameters, student: number, t: number, z: number) {
  const sets = combineSkills(data.q);
  const answers = answersOf(data, student);
  const [item] = answers[t];
  const value = (name: string, of = 'all') => parameters.get(name)?.get(of) ?? 0;
  const next = answers.findIndex(
    ([j], s) => s > t && sets.skillsOf[j][0] === sets.skillsOf[item][0],
  );
  const earlier = (y: number) =>
    answers.slice(0, t).filter(([j, own]) => j === item && own === y).length;
  const skills = data.q.skillsOf[item];
  const elsewhere = (k: number, y: number) =>
    answers
      .slice(0, t)
      .filter(
        ([j, own]) =>
          own === y &&
          data.q.skillsOf[j].includes(k) &&
          sets.skillsOf[j][0] !== sets.skillsOf[item][0],
      ).length;
  const related =
    skills.reduce((sum, k) => sum + Math.log1p(elsewhere(k, 1)) - Math.log1p(elsewhere(k, 0)), 0) /
    Math.sqrt(skills.length);
  const offset = (name: string, by: string, of: string) =>
    value(`${name}-by-${by}`, of) +
    (name === 'guess' ? 1 : name === 'slip' ? -1 : 0) * value(`ease-by-${by}`, of) +
    (name === 'guess' || name === 'slip' ? value(`noise-by-${by}`, of) : 0);
  return perName((name) =>
    logistic(
      logit(value(name) + value(name, sets.skills[sets.skillsOf[item][0]])) +
        offset(name, 'item', data.q.items[item]) +
        offset(name, 'group', data.groupOf![student]) +
        value(`${name}-by-proficiency`) * z +
        value(`${name}-by-gap`) * Math.log(Math.max(next - t, 1)) +
        value(`${name}-by-rights`) * Math.log1p(earlier(1)) +
        value(`${name}-by-wrongs`) * Math.log1p(earlier(0)) +
        (value(`${name}-by-related`) * Math.round(10 * related)) / 10 +
        value(`${name}-by-last`) * (t > 0 ? 2 * answers[t - 1][1] - 1 : 0),
    ),
  );
}

/** Over every path of every skill's state, where the student's proficiency at answer t is `zAt(t)`. */
function enumerate(
  data: Dataset,
  parameters: Parameters,
  student: number,
  zAt: (t: number) => number,
) {
  const sets = combineSkills(data.q);
  const steps = answersOf(data, student).map(([item, correct], t) => ({
    skill: sets.skillsOf[item][0],
    correct,
    ...chancesAt(data, parameters, student, t, zAt(t)),
  }));
  return sets.skills
    .map((_, k) => steps.filter(({ skill }) => skill === k))
    .reduce((chance, own) => chance * sumOverPaths(own[0]?.prior, own), 1);
}

function fittedLikelihood(dependencies: Dependencies, data: Dataset, parameters: Parameters) {
  const fitting = fittingOf(structureOf(dependencies), data, {});
  for (const { spec, keys, values } of fitting.terms) {
    values.set(keys.map((of) => parameters.get(spec.name)?.get(of) ?? 0));
  }
  return fitting.evaluate();
}

const SAMPLED = Array.from({ length: 12 }, (_, seed) => randomDependencies(seed));
const labelled = (list: Dependencies[]) => list.map((own) => [spellRecipe(own), own] as const);

test.each(labelled([STEADY, ...SAMPLED]))(
  '%s equals enumeration, in the tracer and in the fit',
  (model, dependencies) => {
    const { data, parameters } = randomCase({ model }, Q, 1);
    const { nodes, weights } = parameters.has('theta') ? GRIDS.steady : NO_GRID;
    const expected = data.students.reduce(
      (sum, _, n) =>
        sum +
        Math.log(
          nodes.reduce(
            (chance, z, i) => chance + weights[i] * enumerate(data, parameters, n, () => z),
            0,
          ),
        ),
      0,
    );
    expect(predict({ model, data, parameters }).logLikelihood).toBeCloseTo(expected, 8);
    expect(fittedLikelihood(dependencies, data, parameters)).toBeCloseTo(expected, 8);
  },
);

test('with each skill met once and no memory, drift equals enumeration over the paths of proficiency', () => {
  const q = identityQ(['a', 'b', 'c', 'd']);
  const data = { ...datasetOf(q, [[[0, 1], [1, 1], [2, 0], [3, 1]]]), groupOf: ['group1'] }; // prettier-ignore
  const drift = 0.3;
  const parameters = withValues(randomCase({ model: 'bkt-plus' }, q, 2).parameters, {
    'proficiency-drift': drift,
    'drift-memory': 1e12,
  });
  const { nodes, weights } = GRIDS.drifting;
  let total = 0;
  for (let path = 0; path < nodes.length ** 4; path++) {
    const levels = [0, 1, 2, 3].map((t) => Math.floor(path / nodes.length ** t) % nodes.length);
    total += levels.reduce(
      (chance, n, t) =>
        chance *
        (t === 0 ? weights[n] : drift * weights[n] + (n === levels[t - 1] ? 1 - drift : 0)),
      enumerate(data, parameters, 0, (t) => nodes[levels[t]]),
    );
  }
  expect(predict({ model: 'bkt-plus', data, parameters }).logLikelihood).toBeCloseTo(
    Math.log(total),
    8,
  );
});

test.each(labelled([EVERYTHING, ...SAMPLED.slice(0, 4)]))(
  'the gradient of %s equals finite differences',
  (model, dependencies) => {
    const { data } = simulate({ model, q: Q, students: 6, steps: 20, seed: 1 });
    const { objective } = fittingOf(structureOf(dependencies), data, {});
    const random = createRandom(3);
    const x = objective.confine(startingPoint(objective).map((start) => start + random() - 0.5));
    objective.at(x).gradient.forEach((slope, i) => {
      const [below, above] = [-1e-5, 1e-5].map(
        (step) => objective.at(x.with(i, x[i] + step)).value,
      );
      expect(slope).toBeCloseTo((above - below) / 2e-5, 4);
    });
  },
);

test('an arrowhead matrix is solved and inverted as the whole matrix is', () => {
  const [blocks, own, shared] = [3, 2, 3];
  const random = createRandom(1);
  const whole = Matrix.zeros(blocks * own + shared, blocks * own + shared);
  const system = arrowhead(blocks, own, shared, (block, matrix) => {
    const root = Matrix.rand(own + shared, own + shared, { random });
    const part = root.mmul(root.transpose());
    matrix.set(part.to1DArray());
    const place = (i: number) => (i < own ? block * own + i : (blocks - 1) * own + i);
    part.apply((i, j) =>
      whole.set(place(i), place(j), whole.get(place(i), place(j)) + part.get(i, j)),
    );
  });
  inverse(whole)
    .to2DArray()
    .forEach((row, i) => {
      const close = row.map((value) => expect.closeTo(value, 6));
      expect([...system.solve(Float64Array.from(row, (_, j) => Number(i === j)))]).toEqual(close);
      expect(system.momentsOf(i).variance).toEqual(close[i]);
      expect([...system.momentsOf(i).withShared]).toEqual(close.slice(-shared));
    });
});

test('the posterior’s variances are the diagonal of the matrix that takes its steps', () => {
  const { data } = simulate({ model: 'bkt-plus', q: Q, students: 30, steps: 20, seed: 1 });
  const fitting = fittingOf(structureOf(EVERYTHING), data, {});
  const point = fitting.objective.at(startingPoint(fitting.objective));
  const posterior = new Posterior(fitting, point, false);
  for (const term of fitting.free) {
    const { variance } = posterior.variancesOf(term);
    term.rows.forEach((row, i) => {
      const at = term.segment.offset + i;
      expect(variance[row]).toBeCloseTo(
        posterior.solve(point.x.map((_, j) => Number(j === at)))[at],
        8,
      );
    });
  }
});

test('with every value by skill, maximum likelihood is plain KT’s', () => {
  const { data } = simulate({ model: 'kt', q: Q, students: 150, steps: 15, seed: 1 });
  const { forget: _, ...bySkill } = perName(() => ['skill'] as const);
  const [own, kt] = [spellRecipe(bySkill), 'kt'].map((model) =>
    fitPoint({ model, data, mle: true }),
  );
  expect(own.logLikelihood).toBeCloseTo(kt.logLikelihood, 2);
  expect(own.freeParameters).toBe(kt.freeParameters);
});

describe('BKT+', () => {
  const model = 'bkt-plus';
  const { data } = simulate({ model, q: Q, students: 40, steps: 20, seed: 1 });

  test('gives a new item or group no offset, and a new skill the mean of the others', () => {
    const parameters = toParameters(fitPoint({ model, data, intervals: false }).estimates);
    const q = {
      items: ['step1', 'step2', 'new', 'strange'],
      skills: ['skill1', 'other'],
      skillsOf: [[0], [0], [0], [1]],
    };
    const fresh = { ...datasetOf(q, [[[2, 1], [3, 0], [3, 1], [2, 1]]]), groupOf: ['new class'] }; // prettier-ignore
    const spelled = new Map(
      [...parameters].map(([name, values]) => {
        const own = new Map(values);
        const mean = [...values.values()].reduce((sum, value) => sum + value) / values.size;
        if (VECTOR_NAMES.some((other) => other === name)) own.set('other', mean);
        if (name.endsWith('by-item')) own.set('new', 0).set('strange', 0);
        return [name, name.endsWith('by-group') ? own.set('new class', 0) : own];
      }),
    );
    const [pooled, given] = [parameters, spelled].map((own) =>
      predict({ model, data: fresh, parameters: own }),
    );
    expect(pooled.correct).toEqual(given.correct);
    expect(pooled.notices).toContain(
      '1 of 2 skills had no fitted values and got the pooled estimate.',
    );
  });

  test('forecasts a file whose items are all new, and says so', () => {
    const parameters = toParameters(fitPoint({ model, data, intervals: false }).estimates);
    const q = { ...Q, items: Q.items.map((item) => `new ${item}`) };
    expect(predict({ model, data: { ...data, q }, parameters }).notices).toEqual([
      '5 of 5 items had no fitted values and got the pooled estimate.',
    ]);
  });

  test('keeps to fixed values and bounds', () => {
    const limits = {
      fixed: { forget: 0, 'ease-by-item': 0 },
      bounds: { guess: [0.3, 0.4] },
    } as const;
    const { estimates, logLikelihood } = fitPoint({ model, data, ...limits });
    const valuesOf = (name: string) =>
      estimates
        .filter((own) => own.name === name)
        .flatMap(({ low, estimate, high }) => [low, estimate, high]);
    expect(new Set([...valuesOf('forget'), ...valuesOf('ease-by-item')])).toEqual(new Set([0]));
    expect(valuesOf('guess').filter((guess) => guess >= 0.3 && guess <= 0.4)).toHaveLength(9);
    expect(predict({ model, data, parameters: toParameters(estimates) }).logLikelihood).toBeCloseTo(
      logLikelihood,
      6,
    );
  });

  test('forecasts a skill lower after a long gap, but its mastery stays as of its last practice', () => {
    const { truth } = simulate({ model, q: Q, students: 2, steps: 1, seed: 1 });
    const parameters = withValues(truth, {
      ...Object.fromEntries(VECTOR_NAMES.map((name) => [`${name}-by-proficiency`, 0])),
      'forget-by-gap': 1,
    });
    const after = (gap: number, ...last: (readonly [number, number])[]) =>
      predict({
        model,
        parameters,
        data: datasetOf(Q, [
          [[0, 1], [0, 1], ...Array.from({ length: gap }, () => [4, 1] as const), ...last],
        ]),
      });
    expect(after(50, [1, 1]).correct.at(-1)).toBeLessThan(after(1, [1, 1]).correct.at(-1)! - 0.2);
    expect(after(50).finalMastery[0]).toBeCloseTo(after(1).finalMastery[0], 12);
  });
});
