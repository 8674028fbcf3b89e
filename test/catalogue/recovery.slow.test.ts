import { expect, it } from 'vitest';
import { identityQ, numberedQ } from '../../src/core/data/qmatrix.ts';
import { matchTruth } from '../../src/core/analysis/evaluation/recovery.ts';
import { findModel } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { isRecipeId } from '../../src/core/models/base/recipe.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { SMALL_Q, VARIANTS, withValues, type Entry } from './support.ts';

const skills = (count: number) => identityQ(Array.from({ length: count }, (_, k) => `k${k}`));

/** With only three skills, the slopes of a trait are barely identified. */
const FIVE_SKILLS = numberedQ([[1], [2], [3], [4], [5], [1, 2], [3, 4]]);

const THREE_ITEMS_EACH = numberedQ(Array.from({ length: 12 }, (_, j) => [1 + (j % 4)]));

const hasProficiency = (model: string) =>
  findModel(model)
    .parameters({})
    .some(({ role }) => role === 'proficiency');

function sampleFor({ model, switches }: Entry) {
  if (model === 'kt-per-student') return { q: skills(1500), students: 2, steps: 12_000 };
  if (model === 'kt') return { q: numberedQ([[1], [1]]), students: 6000, steps: 8 };
  // Effects by item are told from those by skill only where a skill has several items.
  if (/^(kt\.|bkt-plus)/.test(model)) return { q: THREE_ITEMS_EACH, students: 2000, steps: 40 };
  // Full blame, in training or in the update, is only right about single-skill data.
  if (switches.train === 'separately' || model === 'product-kt')
    return { q: skills(2), students: 2000, steps: 14 };
  // LFA fits a value for each student, which biases the rest unless sequences are long.
  if (model === 'lfa') return { q: SMALL_Q, students: 400, steps: 60 };
  // A trait is seen only through each student's starting state, which the paper's fast learning hides.
  const { dimensions, tracks } = findModel(model);
  const built = isRecipeId(model);
  const hidden = built
    ? tracks !== 'nothing' && hasProficiency(model)
    : /^hot?-/.test(model) && 'clock' in switches;
  if (hidden) {
    const parameters = built
      ? undefined
      : withValues(new Map(), { learn: 0.1, guess: 0.15, slip: 0.1 });
    return {
      q: dimensions.skills === 'single' ? skills(5) : FIVE_SKILLS,
      // The LLM has several values for each item.
      students: dimensions.noise === 'none' ? 6000 : 3000,
      steps: 20,
      parameters,
    };
  }
  return { q: SMALL_Q, students: 1500, steps: 20 };
}

/**
 * Another mix of forecasting and updating rules need not describe its simulated students, so
 * kt/separate.test.ts checks its likelihood instead. Best-LR's terms are identified only in sum.
 */
const ownFit = ({ label }: Entry) => !/^best-lr| (predict|update|weakest)=/.test(label);

function recover(entry: Entry) {
  const { data, truth } = simulate({ ...entry, ...sampleFor(entry), seed: 1 });
  const specs = findModel(entry.model)
    .parameters(entry.switches)
    .filter(({ drawn }) => !drawn);
  const recovered = matchTruth(fitPoint({ ...entry, data }).estimates, truth);
  const results = specs.flatMap(({ name, range: [least, most] }) =>
    recovered
      .filter((value) => value.name === name)
      .map((value) => ({
        ...value,
        miss: Math.abs(value.estimate - value.truth) / (most - least),
      })),
  );
  return { results, expected: specs.flatMap((spec) => spec.keys(data)).length };
}

const made = new Map<Entry, ReturnType<typeof recover>>();

/** Each fit is made once, by whichever test asks first. */
function recoveryOf(entry: Entry) {
  if (!made.has(entry)) made.set(entry, recover(entry));
  return made.get(entry)!;
}

const ENTRIES = VARIANTS.filter(ownFit);

it.each(ENTRIES)('a large sample recovers $label', (entry) => {
  const { results, expected } = recoveryOf(entry);
  expect(results).toHaveLength(expected);

  const determined = results.filter(({ undetermined }) => !undetermined);
  const share = (values) => values.length / results.length;
  const farOutside = ({ estimate, low, high, truth: value }) =>
    value < estimate - 2 * (estimate - low) || value > estimate + 2 * (high - estimate);
  expect(share(determined), 'the share determined').toBeGreaterThanOrEqual(0.75);
  expect(results.filter(farOutside), 'four standard errors out').toEqual([]);
  const meanMiss = determined.reduce((sum, { miss }) => sum + miss, 0) / determined.length;
  expect(meanMiss, 'the mean error, as a share of the usual range').toBeLessThan(0.04);
});

it('over all those fits, about 95% of the intervals hold the truth', () => {
  const covered = ENTRIES.flatMap((entry) => recoveryOf(entry).results.map((one) => one.covered));
  expect(Math.abs(covered.filter(Boolean).length / covered.length - 0.95)).toBeLessThan(0.035);
});
