/** One skill's answers. Sequence n runs from start[n] to start[n + 1]. */
export interface Sequences {
  readonly start: Int32Array;
  readonly correct: Uint8Array;
  /** How many students gave each sequence. Defaults to 1. */
  readonly weight?: Float64Array;
}

/** Set on a node whose answer is right. */
export const RIGHT = 1;
/** Set on the first of two siblings: a walk saves its state before it takes this answer. */
export const SAVE = 2;
/** Set on the second of two siblings: a walk first goes back to the state that it saved last. */
export const RESTORE = 4;

/**
 * Sequences with their common beginnings merged, so that students who have answered alike share
 * the work. There is one node for each distinct prefix, in depth-first order.
 */
export interface PrefixTree {
  /** The number of nodes. The arrays may be longer. */
  readonly size: number;
  /** RIGHT, SAVE and RESTORE. */
  readonly flags: Uint8Array;
  /** Each node's parent plus 1, so that 0 stands for the empty prefix. */
  readonly parent: Int32Array;
  /** The weight of the sequences that end at each node. */
  readonly ends: Float64Array;
  /** The most states that a walk holds saved at once, or more. */
  readonly forks: number;
}

/** Linear in the number of answers. */
export function buildPrefixTree(sequences: Sequences): PrefixTree {
  const { child, weights, size } = buildTrie(sequences);
  const flags = new Uint8Array(size);
  const parent = new Int32Array(size);
  const ends = new Float64Array(size);
  // Right-hand siblings still to visit, each with its parent's place.
  const waiting = new Int32Array(2 * (sequences.start.length - 1));
  let forks = 0;
  for (let i = 0, node = 0, top = 0; i < size; i++) {
    const wrong = child[2 * node];
    const right = child[2 * node + 1];
    parent[i] = i;
    if (wrong && right) {
      flags[i] = SAVE;
      waiting[2 * top] = right;
      waiting[2 * top + 1] = i;
      forks = Math.max(forks, ++top);
      node = wrong;
    } else if (wrong || right) {
      flags[i] = right ? RIGHT : 0;
      node = wrong + right;
    } else {
      flags[i] = RIGHT | RESTORE;
      node = waiting[2 * --top];
      parent[i] = waiting[2 * top + 1];
    }
    ends[i] = weights[node];
  }
  return { size, flags, parent, ends, forks };
}

/** Kept from one trie to the next, so that a fit of many skills leaves little garbage. */
let room = { child: new Int32Array(0), weights: new Float64Array(0) };

/** Node 0 is the empty prefix, and `child[2 × node + answer]` is 0 where no sequence goes on. */
function buildTrie({ start, correct, weight }: Sequences) {
  const capacity = start[start.length - 1] - start[0] + 1;
  if (room.weights.length < capacity) {
    room = { child: new Int32Array(2 * capacity), weights: new Float64Array(capacity) };
  }
  const child = room.child.fill(0, 0, 2 * capacity);
  const weights = room.weights.fill(0, 0, capacity);
  let size = 0;
  for (let n = 0; n + 1 < start.length; n++) {
    if (weight?.[n] === 0) continue;
    let node = 0;
    for (let i = start[n], end = start[n + 1]; i < end; i++) {
      node = child[2 * node + correct[i]] ||= ++size;
    }
    weights[node] += weight ? weight[n] : 1;
  }
  return { child, weights, size };
}
