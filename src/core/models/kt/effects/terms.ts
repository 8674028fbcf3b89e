/** The parameters that a set of dependencies calls for, and where each enters KT's log-odds. */
import type { Design } from '../../../data/dataset.ts';
import { isLinked } from '../../../data/qmatrix.ts';
import type { Levels } from '../../../hmm/level-filter.ts';
import { SIZE, VECTOR_NAMES, type HmmName } from '../../../hmm/values.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import * as specs from '../../../inference/specs.ts';
import { NO_GRID, normalGrid, type Grid } from '../../../math/quadrature.ts';
import type { Dependencies, Factor } from '../../base/dependencies.ts';
import { COVARIATES, type Covariate } from './history.ts';

/** `base` is for a parameter that all skills share. The columns of `drift` are its rate and its memory. */
export type Source = Factor | Covariate | 'base' | 'drift';

export interface Term {
  readonly spec: ParameterSpec;
  readonly source: Source;
  /** Each column of its source's table that it adds to, and the factor that it takes there. */
  readonly into: readonly (readonly [column: number, factor: number])[];
  /** Before any answer is seen: the mean and sd, on the working scale, of it or of its values' centre. */
  readonly belief: { readonly mean: number; readonly sd: number };
  /** Set where its values are partly pooled. Its typical value is the spread expected beforehand. */
  readonly spread?: ParameterSpec;
}

/** All that the engine needs to know of a model. */
export interface Structure {
  readonly terms: readonly Term[];
  readonly levels: Levels;
  /** Set where maximum likelihood should be sought from many starts. */
  readonly multimodal?: boolean;
}

export function groupsOf({ groupOf = [] }: Design): string[] {
  return [...new Set(groupOf)];
}

/** Where each skill set has just one item, an item's offset would be its skill's own value over again. */
function itemsBesideSkills({ q }: Design): readonly string[] {
  const sets = new Set<string>();
  return q.skillsOf.some((skills) => sets.size === sets.add(String(skills)).size) ? q.items : [];
}

/** Drift smooths over a coarse grid. A steady proficiency is known closely, and needs a finer one. */
export const GRIDS = { drifting: normalGrid(5, 2.2), steady: normalGrid(21, 3.5) };

/** Values with a mean of 0 and an sd of 1, as the three items of a simulated skill then have. */
const SCATTER = [1.3, -0.2, -1.1];

const USUAL = {
  prior: { logOdds: -0.4, slope: 0.8, gap: 0 },
  learn: { logOdds: -1.5, slope: 0.4, gap: -0.2 },
  guess: { logOdds: -1, slope: 0.4, gap: 0 },
  slip: { logOdds: -2, slope: -0.5, gap: 0 },
  forget: { logOdds: -3.5, slope: -0.3, gap: 0.3 },
};
const SPREAD = { skill: 0.7, ease: 0.7, other: 0.4 };
/** Firm on a student's record, which could otherwise take the place of the hidden state in a small class. */
const SD = { value: 2, proficiency: 1, gap: 1, rights: 0.5, wrongs: 0.5, last: 0.3, related: 0.3 };
/** A spread is estimated as if this many more values had shown the one that is expected beforehand. */
export const SPREAD_WEIGHT = 2;

const into = (name: HmmName, sign = 1): [number, number] => [VECTOR_NAMES.indexOf(name), sign];

/** A number of log-odds, in the role and colour of the parameter that it moves. */
function effectSpec(of: HmmName, name: string, meaning: string, typical: number[]): ParameterSpec {
  const { role, colour } = specs.QUANTITIES[of];
  const label = name[0].toUpperCase() + name.slice(1).replaceAll('-', ' ');
  const range = [-2, 2] as const;
  return { ...specs.REAL, ...specs.perModel, name, label, meaning, role, colour, range, typical };
}

function spreadSpec(of: HmmName, what: string, per: string, usual: number): ParameterSpec {
  const meaning = `How much ${per}s differ in ${what}: a standard deviation, in log-odds.`;
  const spec = effectSpec(of, `${what}-${per}-spread`, meaning, [usual]);
  return { ...spec, ...specs.POSITIVE, range: [0, 3], drawn: true };
}

/** A parameter's own probability, for each skill set or for the model. */
export function valueTerm(name: HmmName, bySkill: boolean): Term {
  return {
    spec: { ...specs.QUANTITIES[name], ...(bySkill ? specs.perSkillSet : specs.perModel) },
    source: bySkill ? 'skill' : 'base',
    into: [into(name)],
    belief: { mean: USUAL[name].logOdds, sd: SD.value },
    spread: bySkill ? spreadSpec(name, name, 'skill', SPREAD.skill) : undefined,
  };
}

/** An easy item is both guessed more and slipped on less, so the two are pooled as ease and noise. */
const PAIRED = {
  guess: { what: 'ease', slip: -1, of: 'a right answer' },
  slip: { what: 'noise', slip: 1, of: 'both guess and slip' },
};

function offsetTerms(source: 'item' | 'group', names: HmmName[], bySkill: HmmName[]): Term[] {
  const both = names.includes('guess') && names.includes('slip');
  return names.map((name) => {
    const pair = both && (name === 'guess' || name === 'slip') ? PAIRED[name] : undefined;
    const what = pair?.what ?? name;
    const columns = pair ? [into('guess'), into('slip', pair.slip)] : [into(name)];
    const nested = columns.every(([column]) => bySkill.includes(VECTOR_NAMES[column]));
    const usual = what === 'ease' && source === 'item' ? SPREAD.ease : SPREAD.other;
    const turn = VECTOR_NAMES.indexOf(name);
    const scatter = SCATTER.map((_, i) => (-1) ** turn * SCATTER[(i + turn) % SCATTER.length]);
    const typical = (source === 'item' ? scatter : [0.5, -0.5]).map((z) => usual * z);
    const meaning = `What the ${source} adds to the log-odds of ${pair?.of ?? name}.`;
    const keys = source === 'group' ? groupsOf : nested ? itemsBesideSkills : specs.perItem.keys;
    return {
      spec: { ...effectSpec(name, `${what}-by-${source}`, meaning, typical), per: source, keys },
      source,
      into: columns,
      belief: { mean: 0, sd: Infinity },
      spread: spreadSpec(name, what, source, usual),
    };
  });
}

const CAUSES: Record<Covariate | 'proficiency', string> = {
  proficiency: 'each standard deviation of proficiency',
  gap: 'the logarithm of the steps since the skill was last met',
  rights: 'the logarithm of 1 + the student’s earlier right answers to the item',
  wrongs: 'the logarithm of 1 + the student’s earlier wrong answers to the item',
  last: 'a right answer just before. A wrong one takes as much away',
  related: 'the log-odds of the student’s right answers on the same skills, in other combinations',
};

function slopeTerm(name: HmmName, source: keyof typeof CAUSES, typical: number): Term {
  const meaning = `What is added to the log-odds of ${name} for ${CAUSES[source]}.`;
  const spec = effectSpec(name, `${name}-by-${source}`, meaning, [typical]);
  const ifShared = (design: Design): readonly string[] =>
    isLinked(design.q) ? spec.keys(design) : [];
  return {
    spec: source === 'related' ? { ...spec, keys: ifShared } : spec,
    source,
    into: [into(name)],
    belief: { mean: source === 'proficiency' ? typical : 0, sd: SD[source] },
  };
}

const DRIFT_LOOK = { ...specs.perModel, role: 'proficiency', colour: 'theta' } as const;
const DRIFT_TERMS: Term[] = [
  {
    spec: {
      ...specs.PROBABILITY,
      ...DRIFT_LOOK,
      name: 'proficiency-drift',
      label: 'Drift',
      meaning: 'The chance that a student’s proficiency changes between two answers.',
      range: [0, 0.2],
      typical: [0.01],
    },
    source: 'drift',
    into: [[0, 1]],
    belief: { mean: -4.5, sd: 1.5 },
  },
  {
    spec: {
      ...specs.POSITIVE,
      ...DRIFT_LOOK,
      name: 'drift-memory',
      label: 'Drift memory',
      meaning:
        'After this many hundreds of answers, half of all changes in proficiency return to one of the student’s earlier levels.',
      range: [0, 3],
      typical: [0.3],
    },
    source: 'drift',
    into: [[1, 100]],
    belief: { mean: -1.2, sd: 1.2 },
  },
];

/** Levels at which one proficiency moves every parameter. */
export function levelsOf({ nodes, weights }: Grid): Levels {
  return { weights, z: Float64Array.from([...nodes].flatMap((z) => Array<number>(SIZE).fill(z))) };
}

export function structureOf(dependencies: Dependencies): Structure {
  const names = VECTOR_NAMES.filter((name) => dependencies[name]);
  const by = (factor: Factor): HmmName[] =>
    names.filter((name) => dependencies[name]?.includes(factor));
  const varies = by('proficiency').length > 0;
  const drifts = varies && dependencies.drift;
  const historyTerms = (name: HmmName): Term[] =>
    name === 'guess' || name === 'slip'
      ? COVARIATES.slice(1).map((source) => slopeTerm(name, source, 0))
      : [slopeTerm(name, 'gap', USUAL[name].gap)];
  return {
    terms: [
      ...names.map((name) => valueTerm(name, by('skill').includes(name))),
      ...offsetTerms('item', by('item'), by('skill')),
      ...offsetTerms('group', by('group'), []),
      ...by('proficiency').map((name) => slopeTerm(name, 'proficiency', USUAL[name].slope)),
      ...(drifts ? DRIFT_TERMS : []),
      ...(dependencies.history ? names.slice(1).flatMap(historyTerms) : []),
    ],
    levels: levelsOf(drifts ? GRIDS.drifting : varies ? GRIDS.steady : NO_GRID),
  };
}
