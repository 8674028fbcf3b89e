import type { QMatrix } from '../../data/qmatrix.ts';
import { offEdges } from '../../math/underflow.ts';
import type { Belief } from './belief.ts';
import { subPattern } from './base/class-table.ts';
import { patternsOf, type Emission } from './base/emission.ts';

/** An item's chance of a right answer under each pattern of `skills`, and its logarithms. */
interface ItemTable {
  readonly right: Float64Array;
  /** Indexed by the answer. */
  readonly logs: readonly Float64Array[];
}

function itemTable(
  q: QMatrix,
  item: number,
  skills: readonly number[],
  emission: Emission,
): ItemTable {
  const bits = q.skillsOf[item].map((skill) => skills.indexOf(skill));
  const own = patternsOf(q, item).map((known) => offEdges(emission(item, known)));
  const right = Float64Array.from(
    { length: 1 << skills.length },
    (_, s) => own[subPattern(s, bits)],
  );
  return { right, logs: [right.map((p) => Math.log1p(-p)), right.map(Math.log)] };
}

/**
 * The exact filter over the 2^K patterns of `skills`, given each pattern's first probability at
 * each node. A step costs O(2^K × nodes) for each skill that can be learned.
 */
export function jointBeliefMaker(
  q: QMatrix,
  skills: readonly number[],
  emission: Emission,
  sharesByNode: readonly Float64Array[],
): () => Belief {
  const tables = new Map<number, ItemTable>();
  const tableOf = (item: number): ItemTable => {
    const table = tables.get(item) ?? itemTable(q, item, skills, emission);
    tables.set(item, table);
    return table;
  };
  const nodes = sharesByNode.length;
  const first = Float64Array.from(
    { length: nodes << skills.length },
    (_, i) => sharesByNode[i % nodes][Math.floor(i / nodes)],
  );
  return () => new JointBelief(skills, tableOf, first.slice(), nodes);
}

/**
 * The mass of pattern s at node g is exp(logScale[s]) × mass[s × nodes + g]. Answers move only the
 * logarithm, so no streak is long enough to round a pattern away.
 */
class JointBelief implements Belief {
  private readonly skills: readonly number[];
  private readonly tableOf: (item: number) => ItemTable;
  private readonly mass: Float64Array;
  private readonly logScale: Float64Array;
  private readonly total: Float64Array;

  constructor(
    skills: readonly number[],
    tableOf: (item: number) => ItemTable,
    mass: Float64Array,
    nodes: number,
  ) {
    this.skills = skills;
    this.tableOf = tableOf;
    this.mass = mass;
    this.logScale = new Float64Array(1 << skills.length);
    this.total = new Float64Array(nodes);
  }

  predict(item: number, out: Float64Array): void {
    this.average(this.tableOf(item).right, 0, out);
  }

  known(skills: readonly number[], out: Float64Array): void {
    const mask = skills.reduce((bits, skill) => bits | (1 << this.skills.indexOf(skill)), 0);
    this.average(undefined, mask, out);
  }

  observe(item: number, correct: number): void {
    const { logScale } = this;
    const logs = this.tableOf(item).logs[correct];
    for (let s = 0; s < logScale.length; s++) logScale[s] += logs[s];
  }

  learn(skill: number, logStay: number): void {
    const { logScale, mass } = this;
    const nodes = this.total.length;
    const bit = 1 << this.skills.indexOf(skill);
    const logLearn = Math.log(-Math.expm1(logStay));
    for (let s = 0; s < logScale.length; s++) {
      if (s & bit) continue;
      const [from, to] = [s * nodes, (s | bit) * nodes];
      const arriving = logScale[s] + logLearn;
      const gap = arriving - logScale[s | bit];
      const ratio = Math.exp(-Math.abs(gap));
      const share = (gap > 0 ? 1 : ratio) / (1 + ratio);
      const rest = (gap > 0 ? ratio : 1) / (1 + ratio);
      for (let g = 0; g < nodes; g++) mass[to + g] = rest * mass[to + g] + share * mass[from + g];
      logScale[s | bit] = Math.max(arriving, logScale[s | bit]) + Math.log1p(ratio);
      logScale[s] += logStay;
    }
  }

  /** The mean of `values`, or without them the chance of a pattern that covers `mask`. */
  private average(values: Float64Array | undefined, mask: number, out: Float64Array): void {
    const { logScale, mass, total } = this;
    const nodes = total.length;
    let top = -Infinity;
    for (let s = 0; s < logScale.length; s++) top = Math.max(top, logScale[s]);
    for (let g = 0; g < nodes; g++) out[g] = total[g] = 0;
    for (let s = 0; s < logScale.length; s++) {
      const scale = Math.exp((logScale[s] -= top));
      const value = values ? values[s] : (s & mask) === mask ? 1 : 0;
      for (let g = 0, at = s * nodes; g < nodes; g++, at++) {
        const weight = scale * mass[at];
        total[g] += weight;
        out[g] += weight * value;
      }
    }
    for (let g = 0; g < nodes; g++) out[g] /= total[g];
  }
}
