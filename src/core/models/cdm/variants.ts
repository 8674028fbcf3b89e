import { InputError } from '../../text/errors.ts';
import type { Switches } from '../../inference/types.ts';
import type { Model, ModelCard, Switch } from '../model.ts';
import { isRecipeId, readRecipe, type Point } from '../recipe.ts';
import { cards } from './cards.ts';
import { CREDITS, type Structure } from './structure.ts';

/** One model of the family, before its switches are set. */
export interface Variant extends Pick<Model, 'id' | 'name' | 'card'> {
  readonly point: Point;
}

const named = (id: string, name: string, card: ModelCard, recipe: string): Variant => ({
  id,
  name,
  card,
  point: readRecipe(recipe) as Point,
});

export const variants: readonly Variant[] = [
  named('hot-dina', 'HOT-DINA', cards.hotDina, 'dynamic.multiple.product.trait.dino'),
  named('hot-nida', 'HOT-NIDA', cards.hotNida, 'dynamic.multiple.product.trait.nido'),
  named('ho-kt', 'HO-KT', cards.hoKt, 'dynamic.single.student-skill.trait.slip-guess'),
  named('kt-dina', 'KT+DINA', cards.ktDina, 'dynamic.multiple.product.no-trait.dino'),
  named('kt-nida', 'KT+NIDA', cards.ktNida, 'dynamic.multiple.product.no-trait.nido'),
  named('dina', 'DINA', cards.dina, 'static.multiple.product.no-trait.dino'),
  named('nida', 'NIDA', cards.nida, 'static.multiple.product.no-trait.nido'),
  named('ho-dina', 'HO-DINA', cards.hoDina, 'static.multiple.product.trait.dino'),
  named('ho-nida', 'HO-NIDA', cards.hoNida, 'static.multiple.product.trait.nido'),
  named('llm', 'LLM', cards.llm, 'static.multiple.sigmoid.no-trait.no-noise'),
];

const clock: Switch = {
  name: 'clock',
  label: 'Clock',
  help: 'When a skill can be learned: only when it is practised, or at every step, as in Xu & Mostow.',
  choices: [
    { value: 'practice', label: 'When practised' },
    { value: 'step', label: 'At every step' },
  ],
};

const update: Switch = {
  name: 'update',
  afterFitting: true,
  label: 'Update',
  help: "How an answer changes belief: in all skills jointly by Bayes' rule, or in the hardest skill only, as in Xu & Mostow.",
  choices: [
    { value: 'exact', label: 'Exact, all skills' },
    { value: 'hardest', label: 'Hardest skill only' },
  ],
};

const classes: Switch = {
  name: 'classes',
  label: 'Skill patterns',
  help: 'Whether any pattern of skills can be common or rare, or skills are known independently.',
  choices: [
    { value: 'table', label: 'Free table' },
    { value: 'independent', label: 'Independent skills' },
  ],
};

export function switchesOf(point: Point): Switch[] {
  const { start, emission, credit, skillSets } = structureOf(point);
  if (point.time !== 'dynamic') return start === 'table' ? [classes] : [];
  return skillSets || credit || emission === 'llm' ? [clock] : [clock, update];
}

// With one skill to an item the two kinds of noise coincide. It takes the one indexed by skill.
const EMISSIONS = { DINO: 'dina', NIDO: 'nida', 'slip/guess': 'nida', none: 'llm' } as const;

export function structureOf(point: Point, switches: Switches = {}): Structure {
  const { time, credit, trait, noise, testLength } = point;
  const skillSets = point.skills === 'single';
  // Credit for the student alone leaves all skills one difficulty, and without a trait they have one slope.
  const personal = skillSets && credit !== 'per skill';
  const shared = [
    ...(personal && trait === 'no trait' ? ['a'] : []),
    ...(credit === 'per student' ? ['b'] : []),
  ];
  const table = time === 'static' && !skillSets && switches.classes !== 'independent';
  return {
    emission: EMISSIONS[noise],
    credit: CREDITS.find((rule) => rule === credit && noise !== 'none'),
    skillSets,
    start: personal || trait === 'latent trait' ? 'trait' : table ? 'table' : 'independent',
    shared: shared.length > 0 ? shared : undefined,
    clock:
      time === 'static' ? 'none' : testLength || switches.clock === 'step' ? 'step' : 'practice',
    testLength,
    update: switches.update === 'hardest' ? 'hardest' : 'exact',
  };
}

/** The point of one of the family's models, whether named or built. */
export function findVariant(id: string): Point {
  const point = isRecipeId(id) ? readRecipe(id) : variants.find((entry) => entry.id === id)?.point;
  if (point && 'time' in point && hasPatterns(point)) return point;
  const ids = variants.map((entry) => entry.id).join(', ');
  throw new InputError(`"${id}" is not a model of mastery patterns. Those are: ${ids}.`);
}

/** With a single skill and no noise, there is only a curve. */
export const hasPatterns = ({ skills, noise }: Point): boolean =>
  skills === 'multiple' || noise !== 'none';
