import { describe, expect, test } from 'vitest';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { combineSkills, numberedQ } from '../../src/core/data/qmatrix.ts';
import { estimate } from '../../src/core/inference/estimate.ts';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { normalGrid } from '../../src/core/math/quadrature.ts';
import { splitWithItems } from '../../src/core/hmm/sequences.ts';
import { classKey, pairClass } from '../../src/core/models/base/compound-keys.ts';
import { fittingOf } from '../../src/core/models/kt/effects/problem.ts';
import { PRIOR_PER_STUDENT, STUDENT_SKILL } from '../../src/core/models/kt/individual.ts';
import { regressionProblem } from '../../src/core/models/kt/lr-dbn.ts';
import { perName } from '../../src/core/hmm/values.ts';
import { createClassifier, indexedBy } from '../../src/core/models/kt/variants/classes.ts';
import { skillProblem } from '../../src/core/models/kt/variants/fit.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { oneSkill, parametersOf } from '../support/datasets.ts';
import {
  answersOf,
  checkProblem,
  optionsFor,
  randomCase,
  sumOverPaths,
  valueIn,
} from './support.ts';

const Q = numberedQ([[1], [1], [1, 2], [1, 2], [2]]);
const SETS = combineSkills(Q);
const SEEDS = [1, 2, 3];

type Lookup = (name: string, skill: number, item: number, previous?: number) => number;

/** The chance of one student's answers when each skill set has one hidden state. */
function enumerate(data: Dataset, student: number, lookup: Lookup) {
  return SETS.skills.reduce((chance, _, skill) => {
    const own = answersOf(data, student).filter(([item]) => SETS.skillsOf[item][0] === skill);
    const steps = own.map(([item, correct], t) => ({
      correct,
      ...perName((name) => lookup(name, skill, item, own[t - 1]?.[0])),
    }));
    return chance * sumOverPaths(steps[0]?.prior, steps);
  }, 1);
}

const total = (data: Dataset, chanceOf: (student: number) => number) =>
  data.students.reduce((sum, _, n) => sum + Math.log(chanceOf(n)), 0);

describe.each<Record<string, string>>([
  {},
  { forgetting: 'on' },
  { 'guess-by': 'item' },
  { 'learn-by': 'item', forgetting: 'on' },
  { 'learn-by': 'pair' },
  { 'prior-by': 'group' },
  { 'guess-by': 'item', 'learn-by': 'pair', 'prior-by': 'group', forgetting: 'on' },
])('KT with %j', (switches) => {
  test.each(SEEDS)(
    'filter and likelihood equal enumeration, with an exact gradient (seed %i)',
    (seed) => {
      const choice = { model: 'kt', switches };
      const options = optionsFor(choice);
      const { data, parameters } = randomCase(choice, Q, seed);
      const expected = total(data, (n) =>
        enumerate(data, n, (name, skill, item, previous) => {
          if (!parameters.has(name)) return 0;
          const by = indexedBy(name as 'prior', options.switches);
          const className = {
            item: Q.items[item],
            pair: pairClass(Q.items[previous!], Q.items[item]),
            group: data.groupOf![n],
          }[by];
          return valueIn(
            parameters,
            name,
            className ? classKey(SETS.skills[skill], className) : SETS.skills[skill],
          );
        }),
      );
      expect(predict({ ...choice, data, parameters }).logLikelihood).toBeCloseTo(expected, 9);

      const classifiers = perName((name) =>
        createClassifier(indexedBy(name, options.switches), data, SETS),
      );
      const checks = SETS.skills.map((_, skill) =>
        checkProblem(
          skillProblem(splitWithItems(data, SETS), skill, classifiers, options),
          parameters,
        ),
      );
      expect(checks.reduce((sum, check) => sum + check.logLikelihood, 0)).toBeCloseTo(expected, 9);
      for (const { gradientError } of checks) expect(gradientError).toBeLessThan(1e-6);
    },
  );
});

test.each(SEEDS)('per-student KT equals enumeration (seed %i)', (seed) => {
  const choice = { model: 'kt-per-student', switches: { forgetting: 'on' } };
  const { data, parameters } = randomCase(choice, Q, seed);
  const expected = total(data, (n) =>
    enumerate(data, n, (name) => valueIn(parameters, name, data.students[n])),
  );
  expect(predict({ ...choice, data, parameters }).logLikelihood).toBeCloseTo(expected, 9);
});

test.each(SEEDS)(
  'PPS equals enumeration over priors and paths, with an exact gradient (seed %i)',
  (seed) => {
    const { data, parameters } = randomCase({ model: 'pps' }, Q, seed);
    const { nodes, weights } = normalGrid(21, 3.5);
    const priorAt = (z: number) =>
      logistic(
        logit(valueIn(parameters, 'prior-median', 'all')) +
          z * valueIn(parameters, 'prior-spread', 'all'),
      );
    const expected = total(data, (n) =>
      nodes.reduce(
        (sum, z, i) =>
          sum +
          weights[i] *
            enumerate(data, n, (name, skill) =>
              name === 'prior' ? priorAt(z) : (parameters.get(name)?.get(SETS.skills[skill]) ?? 0),
            ),
        0,
      ),
    );
    expect(predict({ model: 'pps', data, parameters }).logLikelihood).toBeCloseTo(expected, 9);
    const check = checkProblem(
      fittingOf(PRIOR_PER_STUDENT, data, { mle: true }).problem,
      parameters,
    );
    expect(check.logLikelihood).toBeCloseTo(expected, 9);
    expect(check.gradientError).toBeLessThan(1e-6);
  },
);

test.each(SEEDS)(
  'SSM equals enumeration over 16 kinds of student, with an exact gradient (seed %i)',
  (seed) => {
    const { data, parameters } = randomCase({ model: 'ssm' }, Q, seed);
    const chanceAs = (n: number, kind: number) =>
      enumerate(data, n, (name, skill) => {
        if (name === 'forget') return 0;
        const place = ['prior', 'learn', 'guess', 'slip'].indexOf(name);
        const z = ((kind >> place) & 1 ? 1 : -1) - (place < 2 ? 0 : 1);
        return logistic(
          logit(valueIn(parameters, name, SETS.skills[skill])) +
            z * valueIn(parameters, `${name}-spread`, 'all'),
        );
      });
    const expected = total(data, (n) =>
      Array.from({ length: 16 }, (_, kind) => chanceAs(n, kind) / 16).reduce((x, y) => x + y),
    );
    expect(predict({ model: 'ssm', data, parameters }).logLikelihood).toBeCloseTo(expected, 9);
    const check = checkProblem(fittingOf(STUDENT_SKILL, data, { mle: true }).problem, parameters);
    expect(check.logLikelihood).toBeCloseTo(expected, 9);
    expect(check.gradientError).toBeLessThan(1e-6);
  },
);

test.each(['on', 'off'])(
  'LR-DBN with forgetting %s equals enumeration, with an exact gradient',
  (forgetting) => {
    const choice = { model: 'lr-dbn', switches: { forgetting } };
    const { data, parameters } = randomCase(choice, Q, 1);
    const expected = total(data, (n) =>
      enumerate(data, n, (name, _, item) => {
        if (!parameters.has(`${name}-base`)) return parameters.get(name)?.get('all') ?? 0;
        const weights = Q.skillsOf[item].map((k) =>
          valueIn(parameters, `${name}-weight`, Q.skills[k]),
        );
        return logistic(
          weights.reduce((x, y) => x + y, valueIn(parameters, `${name}-base`, 'all')),
        );
      }),
    );
    expect(predict({ ...choice, data, parameters }).logLikelihood).toBeCloseTo(expected, 9);
    const check = checkProblem(regressionProblem(data, choice.switches), parameters);
    expect(check.logLikelihood).toBeCloseTo(expected, 9);
    expect(check.gradientError).toBeLessThan(1e-6);
  },
);

test.each<Record<string, number>>([{}, { guess: 0.2, 'learn-base': -1 }])(
  'LR-DBN’s information gives the intervals that differences of its gradient do, holding %j',
  (fixed) => {
    const options = { ...optionsFor({ model: 'lr-dbn' }), fixed, intervals: true };
    const { data } = simulate({ model: 'lr-dbn', q: Q, students: 200, steps: 20, seed: 1 });
    const problem = regressionProblem(data, options.switches);
    const [own, differenced] = [problem, { ...problem, information: undefined }].map((way) =>
      estimate(way, options).estimates.flatMap(({ low, high }) => [low, high]),
    );
    expect(own).toEqual(differenced.map((end) => expect.closeTo(end, 3)));
  },
);

test('forward–backward keeps a state that a long run made too unlikely for a double', () => {
  const data = oneSkill('1'.repeat(3000) + '0'.repeat(1000));
  const values = { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05 };
  const parameters = parametersOf(
    Object.fromEntries(Object.entries(values).map(([name, area]) => [name, { area }])),
  );
  const classifiers = perName(() => createClassifier('skill', data, data.q));
  const problem = skillProblem(
    splitWithItems(data, data.q),
    0,
    classifiers,
    optionsFor({ model: 'kt' }),
  );
  expect(checkProblem(problem, parameters).logLikelihood).toBeCloseTo(
    predict({ model: 'kt', data, parameters }).logLikelihood,
    6,
  );
});
