import type { QMatrix } from '../../../data/qmatrix.ts';
import { twoPl } from '../../../math/logistic.ts';
import { NO_GRID, normalGrid, type Grid } from '../../../math/quadrature.ts';
import { offEdges } from '../../../math/underflow.ts';
import type { Parameters } from '../../../inference/parameters.ts';
import { patternShares, readTables, subPattern, type ClassTable } from './class-table.ts';
import type { Values } from './specs.ts';
import { type Structure } from './structure.ts';

export const THETA_GRID = normalGrid(33, 4);

/** What students know before their first answer: independent tables, given proficiency. */
export interface Start {
  readonly grid: Grid;
  /** Every skill is in exactly one table. */
  tablesAt(proficiency: number): readonly ClassTable[];
}

export function startOf(
  structure: Structure,
  q: QMatrix,
  values: Values,
  parameters: Parameters,
): Start {
  const { a, b, prior } = values;
  const independent = (chance: (skill: number) => number): ClassTable[] =>
    q.skills.map((_, k) => ({ skills: [k], shares: patternShares([chance(k)]) }));
  if (structure.start === 'trait') {
    // Xu & Mostow 2014, Equation 3.
    return { grid: THETA_GRID, tablesAt: (theta) => independent((k) => twoPl(theta, a[k], b[k])) };
  }
  const pooled = prior.reduce((sum, value) => sum + value) / prior.length;
  const tables =
    structure.start === 'table'
      ? readTables(q, parameters.get('prior') ?? new Map<string, number>(), pooled)
      : independent((k) => prior[k]);
  return { grid: NO_GRID, tablesAt: () => tables };
}

/** The chance of each pattern of `skills` under the tables that hold exactly those skills. */
export function jointShares(
  skills: readonly number[],
  tables: readonly ClassTable[],
): Float64Array {
  const joint = new Float64Array(1 << skills.length).fill(1);
  for (const table of tables) {
    const bits = table.skills.map((skill) => skills.indexOf(skill));
    for (let s = 0; s < joint.length; s++) joint[s] *= offEdges(table.shares[subPattern(s, bits)]);
  }
  return joint;
}

/** The chance that one of a table's skills is known. */
export function marginalShare({ skills, shares }: ClassTable, skill: number): number {
  const bit = 1 << skills.indexOf(skill);
  return shares.reduce((sum, share, pattern) => (pattern & bit ? sum + share : sum), 0);
}
