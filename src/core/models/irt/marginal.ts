/** The marginal likelihood ∫ N(θ; 0, 1) Πⱼ P(yⱼ | θ) dθ of each student, and its E-step (Bock & Aitkin 1981). */
import type { Dataset } from '../../data/dataset.ts';
import type { Column } from '../../inference/problem.ts';
import { momentsOf, type Moments } from '../../math/quadrature.ts';
import { sumOf } from '../../math/vectors.ts';
import { cohortsOf, type Pattern } from './cohorts.ts';
import { CurveTable, type Row } from './curve-table.ts';
import type { Curves } from './curves.ts';
import {
  curvatureOf,
  EDGE_WEIGHT,
  logPrior,
  MAX_CURVATURE,
  MAX_NODES,
  WIDEST_SPACING,
} from './lattice.ts';
import type { Posterior, TraitLikelihood } from './likelihood.ts';

const EDGE_DROP = -Math.log(EDGE_WEIGHT);
/** Doubling the spacing quadruples the curvature. The margin keeps a lattice from flipping to and fro. */
const MIN_CURVATURE = MAX_CURVATURE / 5;
/** A lattice grows both ways from the middle of the scratch arrays, and no further than their ends. */
const MIDDLE = 2 * MAX_NODES;
const USUAL_NODES = 20;

/** One pattern's lattice: the nodes from `from` to before `to`, with `centre` at MIDDLE. */
interface Lattice {
  readonly rows: Row[];
  /** Relative to the mode, whose log density is `logMax`. */
  readonly weights: Float64Array;
  from: number;
  to: number;
  centre: number;
  logMax: number;
}

/** An evaluation costs O(distinct student–item–answer cells × about 20 nodes). */
export function marginalLikelihood(data: Dataset, curves: Curves<Column>): TraitLikelihood {
  const cohorts = cohortsOf(data);
  const patterns = cohorts.flatMap((cohort) => cohort.patterns);
  const table = new CurveTable(curves, cohorts);
  const lattice: Lattice = {
    rows: Array.from({ length: 2 * MIDDLE }),
    weights: new Float64Array(2 * MIDDLE),
    from: 0,
    to: 0,
    centre: 0,
    logMax: 0,
  };
  const posteriors = (): Posterior[] =>
    cohorts.flatMap((cohort) => {
      table.open(cohort);
      return cohort.patterns.map((pattern) => {
        lay(lattice, pattern, table);
        return posteriorOn(lattice, pattern);
      });
    });
  const perNode = cohorts.reduce((sum, { items }) => sum + 60 * items.length, 0);
  return {
    cost: USUAL_NODES * patterns.reduce((sum, { cells }) => sum + 2 * cells.length + 20, perNode),
    evaluate() {
      let total = 0;
      for (const cohort of cohorts) {
        table.open(cohort);
        for (const pattern of cohort.patterns) {
          adapt(lattice, pattern, table);
          total += pattern.students.length * expect(lattice, pattern);
        }
        table.close();
      }
      return total;
    },
    posteriors,
    proficiencies() {
      const moments: Moments[] = [];
      for (const posterior of posteriors()) {
        const own = momentsOf(posterior);
        for (const n of posterior.students) moments[n] = own;
      }
      return moments;
    },
  };
}

/** Lays the lattice again, finer or coarser, until its spacing suits the posterior. */
function adapt(lattice: Lattice, pattern: Pattern, table: CurveTable): void {
  for (let refined = false; ;) {
    const covered = lay(lattice, pattern, table);
    const { weights, from, to } = lattice;
    const curvature = curvatureOf(weights, from, to, 1);
    const canWiden = !refined && pattern.spacing < WIDEST_SPACING;
    if (canWiden && (!covered || curvature < MIN_CURVATURE)) pattern.spacing *= 2;
    else if (curvature > MAX_CURVATURE && to - from <= MAX_NODES) {
      pattern.spacing /= 2;
      refined = true;
    } else return;
  }
}

/** Walks out from the last mode until the posterior fades. False if it ran out of room first. */
function lay(lattice: Lattice, pattern: Pattern, table: CurveTable): boolean {
  const { rows, weights } = lattice;
  const { cells, counts, spacing } = pattern;
  const centre = Math.round(pattern.mode / spacing) * spacing;
  let logMax = -Infinity;
  let modeAt = MIDDLE;
  for (let way = 1; way >= -1; way -= 2) {
    let at = way > 0 ? MIDDLE - 1 : MIDDLE;
    do {
      at += way;
      const theta = centre + (at - MIDDLE) * spacing;
      const { logChances } = (rows[at] = table.rowAt(theta));
      let log = logPrior(theta);
      for (let i = 0; i < cells.length; i++) log += counts[i] * logChances[cells[i]];
      weights[at] = log;
      if (log > logMax) {
        logMax = log;
        modeAt = at;
      }
    } while (weights[at] > logMax - EDGE_DROP && at > 0 && at < weights.length - 1);
    if (way > 0) lattice.to = at + 1;
    else lattice.from = at;
  }
  const { from, to } = lattice;
  for (let at = from; at < to; at++) weights[at] = Math.exp(weights[at] - logMax);
  pattern.mode = centre + (modeAt - MIDDLE) * spacing;
  lattice.centre = centre;
  lattice.logMax = logMax;
  return from > 0 && to < weights.length;
}

/** Spreads a pattern's answers over its posterior, and returns their log-likelihood. */
function expect({ rows, weights, from, to, logMax }: Lattice, pattern: Pattern): number {
  const { cells, counts, spacing, students } = pattern;
  let total = 0;
  for (let at = from; at < to; at++) total += weights[at];
  const scale = students.length / total;
  for (let at = from; at < to; at++) {
    if (weights[at] < EDGE_WEIGHT) continue;
    const { expected } = rows[at];
    const share = scale * weights[at];
    for (let i = 0; i < cells.length; i++) expected[cells[i]] += share * counts[i];
  }
  return logMax + Math.log(total * spacing);
}

function posteriorOn(
  { weights, from, to, centre }: Lattice,
  { students, spacing }: Pattern,
): Posterior {
  const own = weights.subarray(from, to);
  const total = sumOf(own);
  return {
    students,
    nodes: own.map((_, i) => centre + (from + i - MIDDLE) * spacing),
    weights: own.map((weight) => weight / total),
  };
}
