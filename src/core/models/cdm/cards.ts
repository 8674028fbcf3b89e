import type { ModelCard } from '../model.ts';

const tex = String.raw;

export const traitCurve = (a: string, b: string): string =>
  tex`P(\alpha_k^{(0)} = 1 \mid \theta) = \sigma\big(1.7\,${a}(\theta - ${b})\big), \quad \theta \sim N(0, 1)`;
const TRAIT = traitCurve('a_k', 'b_k');
export const PRIOR = tex`P(\alpha_k^{(0)} = 1) = \text{prior}_k`;
export const CLASSES = tex`P(\boldsymbol\alpha) = \prod_k P(\alpha_k \mid \alpha_1, \dots, \alpha_{k-1})`;
export const LEARN = tex`P(\alpha_k^{(t+1)} = 1 \mid \alpha_k^{(t)} = 0) = \text{learn}_k`;
export const ETA = tex`\eta_j = \prod_k \alpha_k^{\,q_{jk}}`;
export const DINA = tex`P(y = 1) = (1 - \text{slip}_j)^{\eta_j}\, \text{guess}_j^{\,1 - \eta_j}`;
export const NIDA = tex`P(y = 1) = \prod_k \big[(1 - \text{slip}_k)^{\alpha_k}\, \text{guess}_k^{\,1 - \alpha_k}\big]^{q_{jk}}`;
export const ONE_SKILL = tex`P(y = 1) = (1 - \text{slip}_k)^{\alpha_k}\, \text{guess}_k^{\,1 - \alpha_k}`;
export const LLM = tex`P(y = 1) = \sigma\Big(\text{intercept}_j + \sum_k q_{jk}\, \text{effect}_{jk}\, \alpha_k\Big)`;

const PRACTICE_CLOCK =
  "By default a skill is learned only when it is practised. The paper's Equation 4, where any skill can be learned at any step, is the step clock.";
const EXACT_UPDATE =
  "By default each answer updates all skills jointly by Bayes' rule. The paper's rule, which updates the hardest skill only, is a switch, clamped because it can pass 1.";
const ONLINE_THETA =
  "Predictions learn a student's proficiency from their earlier answers, and never use the fitted value.";
const FROM_SUMMARY =
  "It follows the short description in Xu & Mostow 2014; Studer's thesis was not consulted.";
export const SPLIT_TABLE =
  'With more than 8 skills, each connected group of skills has a class table of its own, and the groups are independent.';
const MARGINAL_FIT =
  'It is fitted on the marginal likelihood over a grid of proficiencies, where the original used MCMC.';

export const cards = {
  hotDina: {
    idea: "A student's general proficiency sets which skills they start with, and practice teaches the rest. A step needs all of its skills, and each step has its own chances of a guess and a slip.",
    equations: [TRAIT, LEARN, ETA, DINA],
    citation: 'Xu & Mostow 2014',
    simplifications: [PRACTICE_CLOCK, EXACT_UPDATE, ONLINE_THETA],
  },
  hotNida: {
    idea: "A student's general proficiency sets which skills they start with, and practice teaches the rest. Each skill in a step can be guessed or slipped separately, and all must succeed.",
    equations: [TRAIT, LEARN, NIDA],
    citation: 'Xu & Mostow 2014, where it is named but not fitted',
    simplifications: [PRACTICE_CLOCK, EXACT_UPDATE, ONLINE_THETA],
  },
  ktDina: {
    idea: 'Each skill starts known or unknown and is learned with practice, as in knowledge tracing. A step needs all of its skills, and each step has its own chances of a guess and a slip.',
    equations: [PRIOR, LEARN, ETA, DINA],
    citation: 'Studer 2012',
    simplifications: [FROM_SUMMARY],
  },
  ktNida: {
    idea: 'Each skill starts known or unknown and is learned with practice, as in knowledge tracing. Each skill in a step can be guessed or slipped separately, and all must succeed.',
    equations: [PRIOR, LEARN, NIDA],
    citation: 'Studer 2012',
    simplifications: [FROM_SUMMARY],
  },
  hoKt: {
    idea: 'Knowledge tracing in which stronger students are more likely to start out knowing each skill. Answers on one skill therefore say something about skills that the student has not yet met.',
    equations: [TRAIT, LEARN, ONE_SKILL],
    citation: 'Xu & Mostow 2013',
    simplifications: ['Each distinct set of skills counts as one skill.', ONLINE_THETA],
  },
  dina: {
    idea: 'Each student has a fixed set of skills, and an item needs all of its own. Noise belongs to the item: a student who has them may slip, and one who lacks any may guess.',
    equations: [CLASSES, ETA, DINA],
    citation: 'Junker & Sijtsma 2001; de la Torre 2009',
    simplifications: [SPLIT_TABLE],
  },
  nida: {
    idea: 'Each student has a fixed set of skills, and an item needs every one of its own to be applied correctly. Noise belongs to the skill, so lacking two skills is worse than lacking one.',
    equations: [CLASSES, NIDA],
    citation: 'Maris 1999; Junker & Sijtsma 2001',
    simplifications: [SPLIT_TABLE],
  },
  hoDina: {
    idea: "A student's general proficiency sets which skills they have, so skills tend to come together. An item needs all of its skills, and has its own chances of a guess and a slip.",
    equations: [TRAIT, ETA, DINA],
    citation: 'de la Torre & Douglas 2004',
    simplifications: [MARGINAL_FIT, ONLINE_THETA],
  },
  hoNida: {
    idea: "A student's general proficiency sets which skills they have, so skills tend to come together. Each skill in an item can be guessed or slipped separately, and all must succeed.",
    equations: [TRAIT, NIDA],
    citation: 'de la Torre & Douglas 2004',
    simplifications: [MARGINAL_FIT, ONLINE_THETA],
  },
  llm: {
    idea: 'In the linear logistic model each student has a fixed set of skills, and each one that an item uses adds to the log-odds of a right answer. Having one skill can therefore make up for lacking another.',
    equations: [CLASSES, LLM],
    citation: 'Maris 1999',
    simplifications: [SPLIT_TABLE],
  },
} satisfies Record<string, ModelCard>;
