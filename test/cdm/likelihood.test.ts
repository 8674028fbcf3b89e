import { describe, expect, test } from 'vitest';
import { createColumn, logLikelihoodAt } from '../../src/core/inference/problem.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { factoredLikelihood } from '../../src/core/models/cdm/factored/likelihood.ts';
import { groupAnswers, linkedSkills } from '../../src/core/models/cdm/likelihood/groups.ts';
import { learningPass } from '../../src/core/models/cdm/likelihood/learning-pass.ts';
import { marginalOf } from '../../src/core/models/cdm/likelihood/marginal.ts';
import { programOf } from '../../src/core/models/cdm/likelihood/program.ts';
import { smoothMastery } from '../../src/core/models/cdm/smooth.ts';
import { trackedDesign } from '../../src/core/models/cdm/base/structure.ts';
import { findVariant, structureOf } from '../../src/core/models/cdm/variants.ts';
import { predict } from '../../src/core/models/predict.ts';
import { choices, connectedQ, enumerate, randomCase, splitQ } from './enumerate.ts';

function prepare(example: ReturnType<typeof randomCase>, factored = false) {
  const { model, switches, parameters } = example;
  const structure = structureOf(findVariant(model), switches);
  const data = trackedDesign(structure, example.data);
  const marginal = factored
    ? factoredLikelihood(structure, groupAnswers(data, [[...data.q.skills.keys()]])[0], {
        onProficiency() {},
      })
    : marginalOf(structure, groupAnswers(data, linkedSkills(structure, data.q)));
  let columns;
  logLikelihoodAt(
    { ...marginal, logLikelihood: (given) => (columns = given) },
    example.data,
    parameters,
  );
  return { columns, evaluate: () => marginal.logLikelihood(columns) };
}

function expectGradientsToMatch(
  example: ReturnType<typeof randomCase>,
  step: number,
  factored = false,
) {
  const { columns, evaluate } = prepare(example, factored);
  evaluate();
  const gradients = Object.values(columns).map(({ gradient }) => gradient.slice());
  Object.values(columns).forEach(({ value }, block) =>
    value.forEach((centre, i) => {
      const [up, down] = [step, -step].map((shift) => ((value[i] = centre + shift), evaluate()));
      value[i] = centre;
      const slope = (up - down) / (2 * step);
      expect(Math.abs(gradients[block][i] - slope)).toBeLessThan(1e-5 * (1 + Math.abs(slope)));
    }),
  );
}

describe.each(choices)('$model $switches', (choice) => {
  test('the likelihood and the smoother equal enumeration', () => {
    for (const q of [connectedQ, splitQ]) {
      const example = randomCase(choice, q, 2);
      const students = example.data.students.map((_, n) => enumerate(example, n));
      const logLikelihood = students.reduce((sum, { likelihood }) => sum + Math.log(likelihood), 0);
      expect(prepare(example).evaluate()).toBeCloseTo(logLikelihood, 10);
      const known = students.flatMap((student) => student.known.flat());
      expect([...smoothMastery(example)]).toEqual(known.map((p) => expect.closeTo(p, 10)));
    }
  });

  test('gradients equal finite differences', () => {
    for (const q of [connectedQ, splitQ]) {
      expectGradientsToMatch(randomCase(choice, q, 3, [40, 9, 2]), 1e-6);
    }
  });

  test('the filter and the likelihood agree across streaks that would underflow', () => {
    const example = randomCase(choice, splitQ, 4, [4000, 4000]);
    example.data.correct.fill(1).fill(0, 2500, 6000);
    for (const name of ['guess', 'slip']) {
      const values = example.parameters.get(name) as Map<string, number> | undefined;
      values?.forEach((_, of) => values.set(of, 0.05));
    }
    expect(prepare(example).evaluate() / predict(example).logLikelihood).toBeCloseTo(1, 9);
  });
});

const withoutTable = choices.filter(
  ({ model, switches }) => structureOf(findVariant(model), switches).start !== 'table',
);

describe.each(withoutTable)('the factored likelihood of $model $switches', (choice) => {
  test('is the exact one where each item has one skill', () => {
    const example = randomCase(choice, numberedQ([[1], [2], [3], [1]]), 7, [40, 9, 2, 300]);
    expect(prepare(example, true).evaluate()).toBeCloseTo(prepare(example).evaluate(), 7);
  });

  test('has gradients that equal finite differences', () => {
    for (const q of [connectedQ, splitQ]) {
      expectGradientsToMatch(randomCase(choice, q, 3, [40, 9, 2, 400]), 1e-6, true);
    }
  });
});

test('a pass that has no room to keep its sequences recalls them as one that has', () => {
  const { model, switches, data } = randomCase(
    { model: 'hot-dina', switches: {} },
    connectedQ,
    6,
    [7, 3, 5],
  );
  const structure = structureOf(findVariant(model), switches);
  const [group] = groupAnswers(data, linkedSkills(structure, data.q));
  const [roomy, cramped] = [Infinity, 0].map((room) => {
    const classes = 2 ** group.skills.length;
    const likelihood = Float64Array.from(
      { length: 2 * group.q.items.length * classes },
      (_, i) => 0.5 + 0.4 * Math.sin(i),
    );
    const table = { classes, likelihood, counts: likelihood.map(() => 0) };
    const learn = createColumn(group.skills.length);
    learn.value.fill(0.2);
    const pass = learningPass(programOf(structure, group, false), table, learn, room);
    const evidence = new Float64Array(classes);
    pass.begin();
    group.student.forEach((_, sequence) => pass.backward(sequence, evidence));
    group.student.forEach((_, sequence) => {
      pass.recall(sequence, evidence);
      pass.forward(sequence, evidence);
    });
    pass.end();
    return [...table.counts, ...learn.gradient];
  });
  expect(roomy.some((count) => count > 0)).toBe(true);
  expect(cramped).toEqual(roomy);
});

test.each(['minimum', 'maximum'])(
  'gradients stay right where skills nearly tie for the %s',
  (credit) => {
    const model = `dynamic.multiple.${credit}.trait.nido`;
    const example = randomCase({ model, switches: {} }, connectedQ, 5, [30, 20]);
    for (const name of ['guess', 'slip']) {
      const values = example.parameters.get(name) as Map<string, number>;
      [...values.keys()].forEach((of, k) => values.set(of, 0.2 + 0.0007 * k));
    }
    expectGradientsToMatch(example, 1e-7);
  },
);

test('gradients stay right on streaks that need logarithms', () => {
  const example = randomCase({ model: 'hot-dina', switches: { clock: 'step' } }, splitQ, 5, [900]);
  example.data.correct.fill(1).fill(0, 500);
  const slips = example.parameters.get('slip') as Map<string, number>;
  slips.forEach((_, of) => slips.set(of, 0.02));
  expectGradientsToMatch(example, 1e-5);
});
