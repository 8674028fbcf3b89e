import type { Dataset } from '../../data/dataset.ts';
import { WIDEST_SPACING } from './lattice.ts';

/** Students with the same tally of answers, and the lattice that their posterior last needed. */
export interface Pattern {
  readonly students: number[];
  /** Each is 2 × an item's place in the cohort + the answer or, past those, one of its bundles. */
  readonly cells: Int32Array;
  readonly counts: Float64Array;
  spacing: number;
  mode: number;
}

/** Patterns that share one table of their items' curves. */
export interface Cohort {
  readonly items: Int32Array;
  /** Runs of BUNDLE cells that stand as one more cell each, so that a test costs fewer additions. */
  readonly bundles: Int32Array;
  readonly patterns: readonly Pattern[];
}

export const BUNDLE = 4;
/** With fewer patterns, too few share a bundle to pay for it. */
const LEAST_TO_BUNDLE = 100;

/** A shared table has about this many times the nodes of one student's own. */
const SHARING_COST = 6;

/** One cohort where students meet much the same items, and otherwise one for each pattern. */
export function cohortsOf(data: Dataset): Cohort[] {
  const patterns = patternsOf(data);
  const cells = patterns.reduce((sum, pattern) => sum + pattern.cells.length, 0);
  if (cells > SHARING_COST * data.q.items.length) {
    const items = Int32Array.from(data.q.items.keys());
    return [
      patterns.length < LEAST_TO_BUNDLE
        ? { items, bundles: new Int32Array(), patterns }
        : bundled(items, patterns),
    ];
  }
  return patterns.map((pattern) => ({
    items: pattern.cells.map((cell) => cell >> 1),
    bundles: new Int32Array(),
    patterns: [{ ...pattern, cells: pattern.cells.map((cell, i) => 2 * i + (cell & 1)) }],
  }));
}

/** Bundles single answers to each run of BUNDLE neighbouring items, which can fall in only 16 ways. */
function bundled(items: Int32Array, patterns: readonly Pattern[]): Cohort {
  const bundles: number[] = [];
  const cellOf = new Map<number, number>();
  const shorten = (pattern: Pattern): Pattern => {
    const [cells, counts]: number[][] = [[], []];
    for (let i = 0; i < pattern.cells.length; i++) {
      const first = pattern.cells[i] >> 1;
      let [key, length] = [first, 0];
      while (
        first % BUNDLE === 0 &&
        length < BUNDLE &&
        pattern.counts[i + length] === 1 &&
        pattern.cells[i + length] >> 1 === first + length
      ) {
        key = 2 * key + (pattern.cells[i + length++] & 1);
      }
      counts.push(pattern.counts[i]);
      if (length < BUNDLE) {
        cells.push(pattern.cells[i]);
        continue;
      }
      const cell = cellOf.get(key) ?? 2 * items.length + cellOf.size;
      if (!cellOf.has(key)) bundles.push(...pattern.cells.subarray(i, i + BUNDLE));
      cellOf.set(key, cell);
      cells.push(cell);
      i += BUNDLE - 1;
    }
    return { ...pattern, cells: new Int32Array(cells), counts: new Float64Array(counts) };
  };
  return { items, patterns: patterns.map(shorten), bundles: new Int32Array(bundles) };
}

function patternsOf({ students, q, start, item, correct }: Dataset): Pattern[] {
  const patterns = new Map<string, Pattern>();
  const tally = new Int32Array(2 * q.items.length);
  students.forEach((_, student) => {
    const seen: number[] = [];
    for (let i = start[student]; i < start[student + 1]; i++) {
      const cell = 2 * item[i] + correct[i];
      if (tally[cell]++ === 0) seen.push(cell);
    }
    const cells = new Int32Array(seen).toSorted();
    const counts = cells.map((cell) => tally[cell]);
    for (const cell of seen) tally[cell] = 0;
    const key = `${cells.join()} ${counts.join()}`;
    const pattern = patterns.get(key) ?? {
      students: [],
      cells,
      counts: new Float64Array(counts),
      spacing: WIDEST_SPACING,
      mode: 0,
    };
    pattern.students.push(student);
    patterns.set(key, pattern);
  });
  return [...patterns.values()];
}
