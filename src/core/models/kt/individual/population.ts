/**
 * KT in which students differ. A student has a hidden level z for some of the four parameters,
 * which shifts that parameter's log-odds by spread × z on every skill.
 */
import type { Design } from '../../../data/dataset.ts';
import type { QMatrix } from '../../../data/qmatrix.ts';
import { clamp } from '../../../math/clamp.ts';
import type { Grid } from '../../../math/quadrature.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../../inference/parameters.ts';
import { perSkill } from '../../../inference/specs.ts';
import { byName, type KtName, type Tables } from '../../../hmm/values.ts';

export interface Variation {
  /** The value at level 0: one for each skill set, or one for the model. */
  readonly centre: ParameterSpec;
  /** Absent where all students are alike. */
  readonly spread?: ParameterSpec;
  readonly levels: Grid;
}

export type Population = Readonly<Record<KtName, Variation>>;

/** For each parameter, a table by skill at each of its levels. */
export type LevelTables = Readonly<Record<KtName, readonly Float64Array[]>>;

/** A level of each of learn, guess and slip. The prior's levels are kept apart, being cheaper. */
export interface RateType {
  readonly learn: number;
  readonly guess: number;
  readonly slip: number;
  readonly weight: number;
}

export function rateTypes(population: Population): RateType[] {
  const weights = byName((name) => [...population[name].levels.weights]);
  return weights.learn.flatMap((l, learn) =>
    weights.guess.flatMap((g, guess) =>
      weights.slip.map((s, slip) => ({ learn, guess, slip, weight: l * g * s })),
    ),
  );
}

/** One rate type's tables, with the prior at one level. Nothing is forgotten. */
export function tablesAt(tables: LevelTables, type: RateType, priorLevel = 0): Tables {
  return {
    prior: tables.prior[priorLevel],
    learn: tables.learn[type.learn],
    guess: tables.guess[type.guess],
    slip: tables.slip[type.slip],
    forget: new Float64Array(tables.learn[0].length),
  };
}

/** A lone centre serves every skill. */
export function atLevels(
  levels: Grid,
  centres: Float64Array,
  spread: number,
  skills: number,
): Float64Array[] {
  return Array.from(levels.nodes, (z) => {
    const oddsRatio = Math.exp(spread * z);
    const table = centres.map((centre) => scaleOdds(centre, oddsRatio));
    return table.length === skills ? table : new Float64Array(skills).fill(table[0]);
  });
}

export function scaleOdds(probability: number, oddsRatio: number): number {
  const scaled = probability * clamp(oddsRatio, Number.MIN_VALUE, Number.MAX_VALUE);
  return scaled / (scaled + (1 - probability));
}

export function levelTablesOf(
  population: Population,
  design: Design,
  sets: QMatrix,
  parameters: Parameters,
): LevelTables {
  const read = (spec: ParameterSpec): Float64Array =>
    valuesOf(
      spec.per === 'skill' ? { ...spec, ...perSkill } : spec,
      { ...design, q: sets },
      parameters,
    );
  return byName((name) => {
    const { centre, spread, levels } = population[name];
    return atLevels(levels, read(centre), spread ? read(spread)[0] : 0, sets.skills.length);
  });
}
