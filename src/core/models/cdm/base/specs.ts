import { valuesOf, type Parameters, type ParameterSpec } from '../../../inference/parameters.ts';
import type { Design } from '../../../data/dataset.ts';
import type { Columns } from '../../../inference/problem.ts';
import * as specs from '../../../inference/specs.ts';
import { joinNames } from '../../base/compound-keys.ts';
import { tableGroups, tableKeys } from './class-table.ts';
import { weightedSkills } from './credit.ts';
import type { Structure } from './structure.ts';

// Xu & Mostow 2014, Tables 3 and 4. Table 4 prints 1 − slip.
const PAPER_LEARN = [0.8, 0.6, 0.5, 0.3];
const PAPER_GUESS = [
  0.35, 0.4, 0.13, 0.15, 0.29, 0.39, 0.1, 0.4, 0.15, 0.16, 0.38, 0.11, 0.26, 0.35,
];
const PAPER_SLIP = [
  0.33, 0.34, 0.33, 0.1, 0.35, 0.4, 0.39, 0.19, 0.26, 0.24, 0.27, 0.17, 0.11, 0.15,
];

const prior = { ...specs.prior, start: 0.5 };
const curve = [
  { ...specs.discrimination, start: 1 },
  { ...specs.difficulty, start: 0 },
];

const tablePrior: ParameterSpec = {
  ...prior,
  meaning: 'The chance of knowing the first-named skill, given the others as known (1) or not (0).',
  per: 'skill pattern',
  keys: ({ q }) => tableGroups(q).flatMap((group) => tableKeys(group.map((k) => q.skills[k]))),
  typical: [0.55, 0.4, 0.7, 0.35, 0.5, 0.6, 0.75],
};

const intercept: ParameterSpec = {
  ...specs.REAL,
  ...specs.perItem,
  name: 'intercept',
  role: 'term',
  colour: 'b',
  label: 'Intercept',
  meaning: 'The log-odds of a right answer from a student who has none of its skills.',
  start: -1,
  typical: [-1.5, -1, -2, -1.2, -0.8],
};

const effect: ParameterSpec = {
  name: 'effect',
  role: 'term',
  colour: 'a',
  label: 'Skill effect',
  meaning: 'How much knowing the skill adds to the log-odds of a right answer to the item.',
  per: 'item skill',
  keys: ({ q }) =>
    q.items.flatMap((item, j) => q.skillsOf[j].map((k) => joinNames([item, q.skills[k]]))),
  ...specs.POSITIVE,
  start: 1.5,
  range: [0, 5],
  typical: [2.5, 2, 3, 2.2, 1.5, 1.8, 1.2],
};

const weight: ParameterSpec = {
  ...effect,
  name: 'weight',
  label: 'Weight',
  meaning: 'How much the skill counts in the item, where its first skill by name counts 1.',
  keys: ({ q }) =>
    q.items.flatMap((item, j) => weightedSkills(q, j).map((k) => joinNames([item, q.skills[k]]))),
  start: 1,
  prior: { family: 'lognormal', values: [0, 1] },
  typical: [2, 0.5, 1.5, 0.7, 1],
};

const BETWEEN_TESTS = {
  meaning: 'The chance of learning the skill between one test and the next.',
};

export function specsOf(structure: Structure): ParameterSpec[] {
  const { emission, credit, start, shared, clock, testLength, skillSets } = structure;
  const perSkill = skillSets ? specs.perSkillSet : specs.perSkill;
  const noise = emission === 'dina' ? specs.perItem : perSkill;
  const built = credit ?? shared ?? testLength;
  const inPaper =
    !built && start === 'trait' && clock !== 'none' && (emission === 'dina' || skillSets);
  const learn = { ...specs.learn, ...perSkill, ...(testLength && BETWEEN_TESTS) };
  const paper = (typical: number[]): { typical?: number[] } => (inPaper ? { typical } : {});
  const starting = {
    trait: curve.map((spec) => ({
      ...spec,
      ...(shared?.includes(spec.name) ? specs.perModel : perSkill),
    })),
    independent: [{ ...prior, ...perSkill }],
    table: [tablePrior],
  };
  return [
    ...starting[start],
    ...(clock === 'none' ? [] : [{ ...learn, ...paper(PAPER_LEARN) }]),
    ...(emission === 'llm'
      ? [intercept, effect]
      : [
          { ...specs.guess, ...noise, start: 0.25, ...paper(PAPER_GUESS) },
          { ...specs.slip, ...noise, start: 0.15, ...paper(PAPER_SLIP) },
        ]),
    ...(credit === 'weighted average' ? [weight] : []),
    ...(start === 'trait' ? [specs.proficiency] : []),
  ];
}

/** Each parameter's values in the order of its keys, by name. */
export type Values = Readonly<Record<string, Float64Array>>;

export function valuesIn(columns: Columns<string>): Values {
  return Object.fromEntries(Object.entries(columns).map(([name, { value }]) => [name, value]));
}

/**
 * Looks every value up by name, and gives a shared one to each skill. Students' proficiencies are
 * left out: they have seen the future.
 */
export function readValues(structure: Structure, design: Design, parameters: Parameters): Values {
  return Object.fromEntries(
    specsOf({ ...structure, shared: undefined })
      .filter((spec) => !spec.drawn)
      .map((spec) => [spec.name, valuesOf(spec, design, parameters)]),
  );
}
