import { InputError } from '../../text/errors.ts';
import type { Switches } from '../../inference/types.ts';
import type { Switch } from '../base/model.ts';
import { isRecipeId, readRecipe, type Point } from '../base/recipe.ts';
import { variants } from './named.ts';
import { CREDITS, type Structure } from './base/structure.ts';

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
  throw new InputError(`"${id}" is not a cognitive diagnosis model. Those are: ${ids}.`);
}

/** With a single skill and no noise, there is only a curve. */
export const hasPatterns = ({ skills, noise }: Point): boolean =>
  skills === 'multiple' || noise !== 'none';
