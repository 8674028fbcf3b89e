import { expect, it } from 'vitest';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { predict } from '../../src/core/models/predict.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { largestGap, SMALL_Q, withValues } from './support.ts';

const SINGLE_Q = identityQ(['x', 'y', 'z']);
const INDEPENDENT = { classes: 'independent' };

/** How far a general model, with some values set, forecasts from the special case that it holds. */
function gap(special, general, q, changes = {}, specialChanges = {}) {
  const [narrow, wide] = [special, general].map((c) => (typeof c === 'string' ? { model: c } : c));
  const { data, truth } = simulate({ ...narrow, q, students: 20, steps: 25, seed: 4 });
  const parameters = withValues(truth, specialChanges);
  const set = typeof changes === 'function' ? changes(parameters) : changes;
  return largestGap(
    predict({ ...narrow, data, parameters }).correct,
    predict({ ...wide, data, parameters: withValues(parameters, set) }).correct,
  );
}

const mapValues = (values, change) =>
  Object.fromEntries([...values].map(([of, value]) => [of, change(value)]));
const itemSums = (parameters) => ({
  b: Object.fromEntries(
    SMALL_Q.items.map((item, j) => [
      item,
      SMALL_Q.skillsOf[j].reduce((sum, k) => sum + parameters.get('b').get(SMALL_Q.skills[k]), 0),
    ]),
  ),
});
const negated = (parameters) => ({ beta: mapValues(parameters.get('b'), (b) => -b), gamma: 0 });
const noSpread = { 'prior-spread': 0, 'learn-spread': 0, 'guess-spread': 0, 'slip-spread': 0 };

it.each([
  ['3PL with no guessing is 2PL', 'irt-2pl', 'irt-3pl', SMALL_Q, { guess: 0 }],
  ['DIR with no movement is 1PL', 'irt-1pl', 'dir', SMALL_Q, { drift: 0, wander: 0 }],
  ['2PL with one slope is 1PL', 'irt-1pl', 'irt-2pl', SMALL_Q],
  ['1PL with summed difficulties is LLTM', 'lltm', 'irt-1pl', SMALL_Q, itemSums],
  ['LFA with no gain is LLTM', 'lltm', 'lfa', SMALL_Q, negated, { a: 1 / 1.7 }],
  [
    'KT with no forgetting is KT',
    'kt',
    { model: 'kt', switches: { forgetting: 'on' } },
    SMALL_Q,
    { forget: 0 },
  ],
  ['SSM with identical students is KT', 'kt', 'ssm', SINGLE_Q, noSpread],
  [
    'PPS with identical students is KT',
    'kt',
    'pps',
    SINGLE_Q,
    { 'prior-median': 0.3, 'prior-spread': 0 },
    { prior: 0.3 },
  ],
  ['HO-KT with a prior free of θ is KT', 'kt', 'ho-kt', SINGLE_Q, { a: 0, b: 0 }, { prior: 0.5 }],
  ...['product-kt', 'ckt', 'weakest-kt', 'weakest-kt-blame', 'kt-dina', 'kt-nida'].map((model) => [
    `${model} with one skill a step is KT`,
    'kt',
    model,
    SINGLE_Q,
  ]),
  ['HOT-DINA with one skill a step is HO-KT', 'ho-kt', 'hot-dina', SINGLE_Q],
  ['HOT-NIDA with one skill a step is HO-KT', 'ho-kt', 'hot-nida', SINGLE_Q],
  ['HOT-DINA with no learning is HO-DINA', 'ho-dina', 'hot-dina', SMALL_Q, { learn: 0 }],
  ['HOT-NIDA with no learning is HO-NIDA', 'ho-nida', 'hot-nida', SMALL_Q, { learn: 0 }],
  [
    'KT+DINA with no learning is DINA',
    { model: 'dina', switches: INDEPENDENT },
    'kt-dina',
    SMALL_Q,
    { learn: 0 },
  ],
  [
    'KT+NIDA with no learning is NIDA',
    { model: 'nida', switches: INDEPENDENT },
    'kt-nida',
    SMALL_Q,
    { learn: 0 },
  ],
  [
    'HOT-DINA with a prior free of θ is KT+DINA',
    'kt-dina',
    'hot-dina',
    SMALL_Q,
    { a: 0, b: 0 },
    { prior: 0.5 },
  ],
  ['NIDA with one skill a step is DINA', 'dina', 'nida', SINGLE_Q],
])('%s', (_, ...reduction) => {
  expect(gap(...reduction)).toBeLessThan(1e-8);
});

it.each(['product-kt', 'ckt', 'weakest-kt', 'weakest-kt-blame', 'kt-dina', 'kt-nida'])(
  '%s reaches KT’s maximum likelihood on single-skill data',
  (model) => {
    const { data } = simulate({ model: 'kt', q: SINGLE_Q, students: 200, steps: 20, seed: 1 });
    const best = (id) => fitPoint({ model: id, data, mle: true, intervals: false }).logLikelihood;
    expect(best(model)).toBeCloseTo(best('kt'), 2);
  },
);
