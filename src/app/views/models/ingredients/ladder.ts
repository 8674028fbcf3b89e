/** From plain KT to BKT+, one ingredient at a time. */
import type { ModelChoice } from '../../../../core/models/catalogue.ts';
import type { Factor } from '../../../../core/models/base/dependencies.ts';
import { spellRecipe } from '../../../../core/models/base/recipe.ts';

export interface Rung {
  readonly value: string;
  readonly label: string;
  /** As it reads inside a sentence. */
  readonly phrase: string;
  readonly meaning: string;
  readonly choice: Required<ModelChoice>;
}

const named = (model: string, switches = {}): Rung['choice'] => ({ model, switches });
const varyingBy = (by: Factor[], drift = false): Rung['choice'] =>
  named(spellRecipe({ prior: by, learn: by, forget: by, guess: by, slip: by, drift }));

/** Each has all that those before it have. */
export const LADDER: readonly Rung[] = [
  {
    value: 'none',
    label: 'Plain KT',
    phrase: 'plain KT',
    meaning: 'Each skill has its own prior, learn, guess and slip.',
    choice: named('kt'),
  },
  {
    value: 'forgetting',
    label: '+ Forgetting',
    phrase: 'forgetting',
    meaning: 'A known skill can be lost again, so recent answers count for more.',
    choice: named('kt', { forgetting: 'on' }),
  },
  {
    value: 'items',
    label: '+ Items',
    phrase: 'items',
    meaning:
      'Questions on one skill differ. One with few answers is taken to be much like the rest.',
    choice: varyingBy(['skill', 'item']),
  },
  {
    value: 'proficiency',
    label: '+ Proficiency',
    phrase: 'proficiency',
    meaning: 'Students differ, so answers on one skill say something about the others.',
    choice: varyingBy(['skill', 'item', 'proficiency']),
  },
  {
    value: 'drift',
    label: '+ Drift',
    phrase: 'drift',
    meaning: 'A student’s proficiency can change from one answer to the next.',
    choice: varyingBy(['skill', 'item', 'proficiency'], true),
  },
  {
    value: 'all',
    label: '+ History (BKT+)',
    phrase: 'history',
    meaning: 'Gaps in practice and repeats of a question count, and so does a student’s group.',
    choice: named('bkt-plus'),
  },
];

export function rungsUpTo(last: string): Rung[] {
  return LADDER.slice(0, 1 + LADDER.findIndex(({ value }) => value === last));
}
