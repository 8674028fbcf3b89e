import { InputError } from '../../text/errors.ts';
import type { Switches } from '../../inference/types.ts';
import type { Model, Switch } from '../model.ts';
import { cards } from './cards.ts';
import type { Structure } from './structure.ts';

/** One model of the family, before its switches are set. */
export interface Variant extends Pick<Model, 'id' | 'name' | 'card'> {
  readonly emission: Structure['emission'];
  readonly trait?: boolean;
  readonly dynamic?: boolean;
  readonly skillSets?: boolean;
}

const HOT = { trait: true, dynamic: true };

// With one skill to an item the two kinds of noise coincide. HO-KT takes the one indexed by skill.
export const variants: readonly Variant[] = [
  { id: 'hot-dina', name: 'HOT-DINA', card: cards.hotDina, emission: 'dina', ...HOT },
  { id: 'hot-nida', name: 'HOT-NIDA', card: cards.hotNida, emission: 'nida', ...HOT },
  { id: 'ho-kt', name: 'HO-KT', card: cards.hoKt, emission: 'nida', ...HOT, skillSets: true },
  { id: 'kt-dina', name: 'KT+DINA', card: cards.ktDina, emission: 'dina', dynamic: true },
  { id: 'kt-nida', name: 'KT+NIDA', card: cards.ktNida, emission: 'nida', dynamic: true },
  { id: 'dina', name: 'DINA', card: cards.dina, emission: 'dina' },
  { id: 'nida', name: 'NIDA', card: cards.nida, emission: 'nida' },
  { id: 'ho-dina', name: 'HO-DINA', card: cards.hoDina, emission: 'dina', trait: true },
  { id: 'ho-nida', name: 'HO-NIDA', card: cards.hoNida, emission: 'nida', trait: true },
  { id: 'llm', name: 'LLM', card: cards.llm, emission: 'llm' },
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

export function switchesOf({ dynamic, trait, skillSets }: Variant): Switch[] {
  if (dynamic) return skillSets ? [clock] : [clock, update];
  return trait ? [] : [classes];
}

export function structureOf(variant: Variant, switches: Switches = {}): Structure {
  const { emission, trait, dynamic, skillSets = false } = variant;
  const independent = dynamic || switches.classes === 'independent';
  return {
    emission,
    skillSets,
    start: trait ? 'trait' : independent ? 'independent' : 'table',
    clock: dynamic ? (switches.clock === 'step' ? 'step' : 'practice') : 'none',
    update: switches.update === 'hardest' ? 'hardest' : 'exact',
  };
}

export function findVariant(id: string): Variant {
  const variant = variants.find((entry) => entry.id === id);
  if (variant) return variant;
  const ids = variants.map((entry) => entry.id).join(', ');
  throw new InputError(`"${id}" is not a model of mastery patterns. Those are: ${ids}.`);
}
