/** A model's values, laid out as what each skill, item, group and so on adds to KT's log-odds. */
import type { Design } from '../../../data/dataset.ts';
import { isLinked } from '../../../data/qmatrix.ts';
import { combineSkills } from '../../../data/qmatrix.ts';
import type { Population } from '../../../hmm/level-filter.ts';
import { SIZE } from '../../../hmm/values.ts';
import { valuesOf, type Parameters } from '../../../inference/parameters.ts';
import { logistic, logit } from '../../../math/logistic.ts';
import { COVARIATES, type Skills } from './history.ts';
import { groupsOf, type Source, type Structure, type Term } from './terms.ts';

/** A row for each of a source's keys, and a column for each of KT's parameters. */
export type Effects = Readonly<Record<Source, Float64Array>>;

export interface Layout extends Skills {
  /** The names of the rows. */
  readonly keys: Readonly<
    Partial<Record<Source, readonly string[]>> & { skill: readonly string[] }
  >;
  /** Each student's group. Without groups, all have one row that stays 0. */
  readonly groupOf: Int32Array;
}

export function layoutOf(design: Design): Layout {
  const sets = combineSkills(design.q);
  const group = groupsOf(design);
  const rowOf = new Map(group.map((name, row) => [name, row]));
  return {
    keys: { skill: sets.skills, item: sets.items, group },
    skillOf: Int32Array.from(sets.skillsOf, ([skill]) => skill),
    skillsOf: isLinked(design.q) ? design.q.skillsOf : undefined,
    groupOf: Int32Array.from(design.students, (_, n) => rowOf.get(design.groupOf?.[n] ?? '') ?? 0),
  };
}

const SOURCES = ['base', 'skill', 'item', 'group', 'proficiency', 'drift', ...COVARIATES] as const;

export function createEffects({ keys }: Layout): Effects {
  const tables = SOURCES.map((by) => [by, new Float64Array(SIZE * (keys[by]?.length || 1))]);
  return Object.fromEntries(tables) as Effects;
}

/** Fills `effects` from each term's values. What no term gives a value to never happens. */
export function writeEffects(
  effects: Effects,
  terms: readonly Term[],
  values: readonly Float64Array[],
): Effects {
  for (const source of SOURCES) effects[source].fill(0);
  effects.base.fill(-Infinity);
  effects.drift[0] = -Infinity;
  terms.forEach(({ spec, source, into }, t) => {
    const isChance = spec.scale === 'probability';
    const [table, own] = [effects[source], isChance ? values[t].map(logit) : values[t]];
    for (const [column, sign] of into) {
      if (isChance) effects[source === 'drift' ? source : 'base'][column] = 0;
      for (let row = 0; row < own.length; row++) table[row * SIZE + column] += sign * own[row];
    }
  });
  for (let i = 0; i < effects.skill.length; i++) effects.skill[i] += effects.base[i % SIZE];
  return effects;
}

/** A new item or group adds nothing, and a new skill gets the mean of the others. */
export function readEffects(
  { terms }: Structure,
  design: Design,
  layout: Layout,
  parameters: Parameters,
): Effects {
  const values = terms.map(({ spec, source }) => {
    const keys = layout.keys[source] ?? spec.keys(design);
    const given = parameters.get(spec.name);
    return source === 'item' || source === 'group'
      ? Float64Array.from(keys, (key) => given?.get(key) ?? 0)
      : valuesOf({ ...spec, keys: () => keys }, design, parameters);
  });
  return writeEffects(createEffects(layout), terms, values);
}

export function populationOf({ levels }: Structure, { proficiency, drift }: Effects): Population {
  const shifts = levels.z.map((z, i) => z * proficiency[i % SIZE]);
  return {
    weights: levels.weights,
    z: levels.z,
    shifts,
    drift: logistic(drift[0]),
    memory: drift[1],
  };
}

/** What some covariates, which begin at `from`, add to the log-odds in `column`. */
export function historyEffect(
  { gap, rights, wrongs, last, related }: Effects,
  column: number,
  x: ArrayLike<number>,
  from = 0,
): number {
  return (
    x[from] * gap[column] +
    x[from + 1] * rights[column] +
    x[from + 2] * wrongs[column] +
    x[from + 3] * last[column] +
    x[from + 4] * related[column]
  );
}
