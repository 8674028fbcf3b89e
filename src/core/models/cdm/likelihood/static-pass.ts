import { exponentiate } from '../../../math/vectors.ts';
import { LEAST_PRODUCT } from '../../../math/underflow.ts';
import type { AnswerTable } from './answer-table.ts';
import type { Group } from './groups.ts';
import type { Pass } from './pass.ts';

/**
 * Each sequence's product of answer-table rows as a binary tree, with equal subtrees stored once.
 * The rows come first, and factor `rows + i` is the product of factors left[i] and right[i].
 */
interface Products {
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly rootOf: Int32Array;
  readonly longest: number;
}

function shareProducts({ q, start, item, correct, student }: Group): Products {
  const rows = 2 * q.items.length;
  const sorted = Int32Array.from(item).map((j, i) => 2 * j + correct[i]);
  const [left, right]: number[][] = [[], []];
  const factorOf = new Map<number, number>();

  /** Splits at the highest bit in which the rows differ, so that all students split alike. */
  function build(from: number, to: number): number {
    if (to - from === 1) return sorted[from];
    const differing = sorted[from] ^ sorted[to - 1];
    let middle = differing ? from : (from + to) >> 1;
    while (differing && !((sorted[middle] >> (31 - Math.clz32(differing))) & 1)) middle++;
    const [first, second] = [build(from, middle), build(middle, to)];
    const key = first * (rows + sorted.length) + second;
    if (!factorOf.has(key)) {
      factorOf.set(key, rows + left.length);
      left.push(first);
      right.push(second);
    }
    return factorOf.get(key) ?? 0;
  }

  let longest = 0;
  const rootOf = Int32Array.from(student, (_, sequence) => {
    const [from, to] = [start[sequence], start[sequence + 1]];
    longest = Math.max(longest, to - from);
    sorted.subarray(from, to).sort();
    return build(from, to);
  });
  return { left: Int32Array.from(left), right: Int32Array.from(right), rootOf, longest };
}

/**
 * Without learning the order of answers does not matter, so students who answer some items alike
 * share that part of the work. Products become sums of logarithms where they could underflow.
 */
export function staticPass(group: Group, { classes, likelihood, counts }: AnswerTable): Pass {
  const products = shareProducts(group);
  const { left, rootOf, longest } = products;
  const factors = new Float64Array(likelihood.length + left.length * classes);
  const expected = new Float64Array(factors.length);
  const first = likelihood.length;
  const roots = Array.from(rootOf, (at) => factors.subarray(at * classes, (at + 1) * classes));
  let inLogs = false;

  function backward(sequence: number, evidence: Float64Array): number {
    evidence.set(roots[sequence]);
    return inLogs ? exponentiate(evidence) : 0;
  }

  return {
    begin() {
      expected.fill(0);
      let least = 1;
      let same = !inLogs;
      for (let i = 0; i < first; i++) {
        if (likelihood[i] < least) least = likelihood[i];
        same &&= likelihood[i] === factors[i];
      }
      // Most of the evaluations that give intervals move only the first distribution.
      if (same) return;
      inLogs = least ** longest < LEAST_PRODUCT;
      factors.set(inLogs ? likelihood.map(Math.log) : likelihood);
      multiply(products, factors, classes, inLogs);
    },
    backward,
    recall: backward,
    forward: (sequence, posterior) => addAt(expected, rootOf[sequence] * classes, posterior),
    end() {
      handDown(products, expected, classes);
      counts.set(expected.subarray(0, first));
    },
  };
}

function addAt(target: Float64Array, offset: number, values: Float64Array): void {
  for (let i = 0; i < values.length; i++) target[offset + i] += values[i];
}

/** Fills in the products, which lie at the end of `factors`. */
function multiply(
  { left, right }: Products,
  factors: Float64Array,
  classes: number,
  inLogs: boolean,
): void {
  for (let i = 0, at = factors.length - left.length * classes; i < left.length; i++) {
    let x = left[i] * classes;
    let y = right[i] * classes;
    const end = at + classes;
    if (inLogs) while (at < end) factors[at++] = factors[x++] + factors[y++];
    else while (at < end) factors[at++] = factors[x++] * factors[y++];
  }
}

/** Passes each product's expected counts to its two factors. */
function handDown({ left, right }: Products, expected: Float64Array, classes: number): void {
  for (let i = left.length - 1, end = expected.length; i >= 0; i--, end -= classes) {
    let x = left[i] * classes;
    let y = right[i] * classes;
    for (let at = end - classes; at < end; at++) {
      const count = expected[at];
      expected[x++] += count;
      expected[y++] += count;
    }
  }
}
