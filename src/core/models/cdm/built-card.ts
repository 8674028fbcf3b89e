/** The card of a recipe, put together from a sentence and an equation for each of its parts. */
import type { ModelCard } from '../base/model.ts';
import { BUILT_CITATION, type Point } from '../base/recipe.ts';
import { testsNote } from '../base/time-points.ts';
import { CORNER } from './base/credit.ts';
import type { Credit, Structure } from './base/structure.ts';

const tex = String.raw;

const PRIOR = tex`P(\alpha_k^{(0)} = 1) = \text{prior}_k`;
const CLASSES = tex`P(\boldsymbol\alpha) = \prod_k P(\alpha_k \mid \alpha_1, \dots, \alpha_{k-1})`;
const LEARN = tex`P(\alpha_k^{(t+1)} = 1 \mid \alpha_k^{(t)} = 0) = \text{learn}_k`;
const ETA = tex`\eta_j = \prod_k \alpha_k^{\,q_{jk}}`;
const DINA = tex`P(y = 1) = (1 - \text{slip}_j)^{\eta_j}\, \text{guess}_j^{\,1 - \eta_j}`;
const NIDA = tex`P(y = 1) = \prod_k \big[(1 - \text{slip}_k)^{\alpha_k}\, \text{guess}_k^{\,1 - \alpha_k}\big]^{q_{jk}}`;
const ONE_SKILL = tex`P(y = 1) = (1 - \text{slip}_k)^{\alpha_k}\, \text{guess}_k^{\,1 - \alpha_k}`;
const LLM = tex`P(y = 1) = \sigma\Big(\text{intercept}_j + \sum_k q_{jk}\, \text{effect}_{jk}\, \alpha_k\Big)`;

type Part = readonly [sentence: string, ...equations: string[]];

const RULES: Readonly<Record<Credit, Part>> = {
  minimum: [
    'A step is as likely to go right as its weakest skill',
    tex`P(y = 1) = \min_{k \in S_j} e_k`,
  ],
  maximum: [
    'Any one of a step’s skills will do, so the strongest decides',
    tex`P(y = 1) = \max_{k \in S_j} e_k`,
  ],
  sum: [
    'A step’s skills add to its chance in equal parts, so one can make up for another',
    tex`P(y = 1) = \frac{1}{|S_j|} \sum_{k \in S_j} e_k`,
  ],
  'weighted average': [
    'A step leans on some of its skills more than on others, by weights that are fitted',
    tex`P(y = 1) = \sum_{k \in S_j} \text{weight}_{jk}\, e_k \Big/ \sum_{k \in S_j} \text{weight}_{jk}`,
  ],
  sigmoid: [
    'A step’s skills add to its log-odds in equal parts',
    tex`P(y = 1) = \sigma\Big(\frac{1}{|S_j|} \sum_{k \in S_j} \operatorname{logit} e_k\Big)`,
  ],
};

function startPart({ start, shared = [] }: Structure, { trait }: Point): Part {
  if (start !== 'trait') {
    return ['Each skill starts known or unknown', start === 'table' ? CLASSES : PRIOR];
  }
  const [a, b] = ['a', 'b'].map((name) => (shared.includes(name) ? name : `${name}_k`));
  const level = trait === 'latent trait' ? 'general proficiency' : 'own level';
  const skills = shared.includes('b') ? 'equally hard skills' : 'skills';
  return [
    `A student’s ${level} sets which of the ${skills} they start with`,
    tex`P(\alpha_k^{(0)} = 1 \mid \theta) = \sigma\big(1.7\,${a}(\theta - ${b})\big), \quad \theta \sim N(0, 1)`,
  ];
}

function timePart({ time }: Point): Part {
  if (time === 'static') return ['nothing is learned'];
  return [
    time === 'dynamic' ? 'learning comes with practice' : 'learning comes only between tests',
    LEARN,
  ];
}

function answerPart({ emission, credit, skillSets }: Structure): Part {
  if (skillSets)
    return ['A known skill can still be slipped, and an unknown one guessed', ONE_SKILL];
  if (emission === 'llm') {
    return ['Each known skill adds an amount of its own to the log-odds of a right answer', LLM];
  }
  const [owner, index] = emission === 'dina' ? ['the step', 'j'] : ['each skill', 'k'];
  const noise = `and guesses and slips belong to ${owner}`;
  if (!credit) {
    return [
      `A step needs all of its skills, ${noise}`,
      ...(emission === 'dina' ? [ETA, DINA] : [NIDA]),
    ];
  }
  const [rule, equation] = RULES[credit];
  const applied = tex`e_k = (1 - \text{slip}_${index})^{\alpha_k}\, \text{guess}_${index}^{\,1 - \alpha_k}`;
  return [`${rule}, ${noise}`, applied, equation];
}

export function builtCard(point: Point, structure: Structure): ModelCard {
  const parts = [startPart(structure, point), timePart(point), answerPart(structure)];
  const [start, time, answer] = parts.map(([sentence]) => sentence);
  return {
    idea: `${start}, and ${time}. ${answer}.`,
    equations: parts.flatMap((part) => part.slice(1)),
    citation: BUILT_CITATION,
    simplifications: [
      point.testLength && testsNote(point.testLength),
      structure.skillSets && 'Each distinct set of skills counts as one skill.',
      point.noise === 'NIDO' &&
        ['minimum', 'maximum'].includes(point.credit) &&
        `Where two skills’ chances are within ${CORNER} of each other, they are blended, so that the fit is smooth.`,
      structure.start === 'table' &&
        'With more than 8 skills, each connected group of skills has a class table of its own, and the groups are independent.',
      structure.shared?.includes('a') &&
        'As in Prior per student, a student’s level θ shifts the log-odds of all skills alike. It is inferred from earlier answers, so it works for new students.',
    ].filter((note) => typeof note === 'string'),
  };
}
