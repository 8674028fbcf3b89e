/** The family's published models. Each is a recipe, whose card gives the equations. */
import type { Model, ModelCard } from '../base/model.ts';
import { readRecipe, type Point } from '../base/recipe.ts';

/** One model of the family, before its switches are set. */
export interface Variant extends Pick<Model, 'id' | 'name'> {
  readonly point: Point;
  /** In place of the same entries of its recipe's card. */
  readonly card?: Partial<ModelCard>;
}

function named(id: string, name: string, recipe: string, card: Variant['card']): Variant {
  return { id, name, point: readRecipe(recipe) as Point, card };
}

const PRACTICE_CLOCK =
  "By default a skill is learned only when it is practised. The paper's Equation 4, where any skill can be learned at any step, is the step clock.";
const EXACT_UPDATE =
  "By default each answer updates all skills jointly by Bayes' rule. The paper's rule, which updates the hardest skill only, is a switch, clamped because it can pass 1.";
const ONLINE_THETA =
  "Predictions learn a student's proficiency from their earlier answers, and never use the fitted value.";
const FROM_SUMMARY =
  "It follows the short description in Xu & Mostow 2014; Studer's thesis was not consulted.";
const MARGINAL_FIT =
  'It is fitted on the marginal likelihood over a grid of proficiencies, where the original used MCMC.';

export const variants: readonly Variant[] = [
  named('hot-dina', 'HOT-DINA', 'dynamic.multiple.product.trait.dino', {
    idea: "A student's general proficiency sets which skills they start with, and practice teaches the rest. A step needs all of its skills, and each step has its own chances of a guess and a slip.",
    citation: 'Xu & Mostow 2014',
    simplifications: [PRACTICE_CLOCK, EXACT_UPDATE, ONLINE_THETA],
  }),
  named('hot-nida', 'HOT-NIDA', 'dynamic.multiple.product.trait.nido', {
    idea: "A student's general proficiency sets which skills they start with, and practice teaches the rest. Each skill in a step can be guessed or slipped separately, and all must succeed.",
    citation: 'Xu & Mostow 2014, where it is named but not fitted',
    simplifications: [PRACTICE_CLOCK, EXACT_UPDATE, ONLINE_THETA],
  }),
  named('ho-kt', 'HO-KT', 'dynamic.single.student-skill.trait.slip-guess', {
    idea: 'Knowledge tracing in which stronger students are more likely to start out knowing each skill. Answers on one skill therefore say something about skills that the student has not yet met.',
    citation: 'Xu & Mostow 2013',
    simplifications: ['Each distinct set of skills counts as one skill.', ONLINE_THETA],
  }),
  named('kt-dina', 'KT+DINA', 'dynamic.multiple.product.no-trait.dino', {
    idea: 'Each skill starts known or unknown and is learned with practice, as in knowledge tracing. A step needs all of its skills, and each step has its own chances of a guess and a slip.',
    citation: 'Studer 2012',
    simplifications: [FROM_SUMMARY],
  }),
  named('kt-nida', 'KT+NIDA', 'dynamic.multiple.product.no-trait.nido', {
    idea: 'Each skill starts known or unknown and is learned with practice, as in knowledge tracing. Each skill in a step can be guessed or slipped separately, and all must succeed.',
    citation: 'Studer 2012',
    simplifications: [FROM_SUMMARY],
  }),
  named('dina', 'DINA', 'static.multiple.product.no-trait.dino', {
    idea: 'Each student has a fixed set of skills, and an item needs all of its own. Noise belongs to the item: a student who has them may slip, and one who lacks any may guess.',
    citation: 'Junker & Sijtsma 2001; de la Torre 2009',
  }),
  named('nida', 'NIDA', 'static.multiple.product.no-trait.nido', {
    idea: 'Each student has a fixed set of skills, and an item needs every one of its own to be applied correctly. Noise belongs to the skill, so lacking two skills is worse than lacking one.',
    citation: 'Maris 1999; Junker & Sijtsma 2001',
  }),
  named('ho-dina', 'HO-DINA', 'static.multiple.product.trait.dino', {
    idea: "A student's general proficiency sets which skills they have, so skills tend to come together. An item needs all of its skills, and has its own chances of a guess and a slip.",
    citation: 'de la Torre & Douglas 2004',
    simplifications: [MARGINAL_FIT, ONLINE_THETA],
  }),
  named('ho-nida', 'HO-NIDA', 'static.multiple.product.trait.nido', {
    idea: "A student's general proficiency sets which skills they have, so skills tend to come together. Each skill in an item can be guessed or slipped separately, and all must succeed.",
    citation: 'de la Torre & Douglas 2004',
    simplifications: [MARGINAL_FIT, ONLINE_THETA],
  }),
  named('llm', 'LLM', 'static.multiple.sigmoid.no-trait.no-noise', {
    idea: 'In the linear logistic model each student has a fixed set of skills, and each one that an item uses adds to the log-odds of a right answer. Having one skill can therefore make up for lacking another.',
    citation: 'Maris 1999',
  }),
];
