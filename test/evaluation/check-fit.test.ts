import { expect, test } from 'vitest';
import { PAPER_Q, SEPARATE_Q } from '../../src/core/data/qmatrix.ts';
import { suggestionFor } from '../../src/core/analysis/evaluation/check/advice.ts';
import { catalogue, resolveModel } from '../../src/core/models/catalogue.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { oneSkill } from '../support/datasets.ts';
import { classOf, fitAndCheck } from './classes.ts';

const made = (model: string, q = SEPARATE_Q) =>
  simulate({ model, q, students: 300, steps: 16, seed: 3 }).data;

test.each([
  ['students', 'kt', () => classOf({ ability: 1, ableToLearn: true }, 1)],
  ['items', 'kt', () => classOf({ itemGap: 0.4 }, 1)],
  ['streaks', 'kt', () => classOf({ forget: 0.08 }, 1)],
  ['practice', 'dina', () => made('kt')],
  ['skills', 'irt-2pl', () => made('dina')],
  ['students', 'pfa', () => made('lfa', PAPER_Q)],
])('a misfit of %s under %s is named, and the suggested model mends it', (kind, model, make) => {
  const data = make();
  const [misfit] = fitAndCheck(data, { model }).misfits;
  expect(misfit.kind).toBe(kind);
  expect(misfit.advice).toContain(resolveModel(misfit.suggestion!).model.name);
  expect(fitAndCheck(data, misfit.suggestion).misfits).toEqual([]);
});

test('where KT misses both ability and items, the one suggestion is BKT+', () => {
  const { misfits } = fitAndCheck(classOf({ ability: 1, itemGap: 0.4 }, 1));
  expect(misfits.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['students', 'items']));
  expect([...new Set(misfits.map(({ suggestion }) => suggestion?.model))]).toEqual(['bkt-plus']);
});

test('a huge file is sampled, and its misfit counts only if it is large enough to matter', () => {
  const [slight, plain] = [0.15, 1].map((ability) =>
    fitAndCheck(classOf({ students: 5000, steps: 20, skills: 4, ability }, 1)),
  );
  expect(slight).toEqual({ answers: 12_000, misfits: [] });
  expect(plain.misfits[0].kind).toBe('students');
});

test.each([['1'], ['0000', '0000'], ['1111', '1111'], ['0', '1', '1'], ['00101111']])(
  'too few answers raise no alarm: %s',
  (...students) => {
    expect(fitAndCheck(oneSkill(...students)).misfits).toEqual([]);
  },
);

test('every suggestion is a model that exists, and another than the one that was fitted', () => {
  for (const { id } of catalogue) {
    const own = resolveModel({ model: id });
    for (const kind of ['students', 'skills', 'items', 'practice', 'streaks'] as const) {
      const suggestion = suggestionFor(kind, own.model, own.switches);
      expect(suggestion && resolveModel(suggestion)).not.toEqual(own);
    }
  }
});
