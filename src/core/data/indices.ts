/** Passes over long lists of indices. Typed arrays' own `map` and `filter` are several times slower. */

/** 0, 1, …, count − 1. */
export function indices(count: number): Int32Array {
  const all = new Int32Array(count);
  for (let i = 0; i < count; i++) all[i] = i;
  return all;
}

/** values[at[0]], values[at[1]], … They may be written over `at` itself. */
export function gather(
  values: ArrayLike<number>,
  at: Int32Array,
  gathered: Int32Array = new Int32Array(at.length),
): Int32Array {
  for (let i = 0; i < at.length; i++) gathered[i] = values[at[i]];
  return gathered;
}

export function gatherBytes(values: Uint8Array, at: Int32Array): Uint8Array {
  const gathered = new Uint8Array(at.length);
  for (let i = 0; i < at.length; i++) gathered[i] = values[at[i]];
  return gathered;
}

export function where(list: Int32Array, keep: (value: number, i: number) => boolean): Int32Array {
  const kept = new Int32Array(list.length);
  let count = 0;
  for (let i = 0; i < list.length; i++) if (keep(list[i], i)) kept[count++] = list[i];
  return kept.subarray(0, count);
}

/** For each index below `size`, its position in `list`, or −1. */
export function positionsIn(list: ArrayLike<number>, size: number): Int32Array {
  const positions = new Int32Array(size).fill(-1);
  for (let i = 0; i < list.length; i++) positions[list[i]] = i;
  return positions;
}

/** For each index below `size`, how often `list` holds it. */
export function tally(list: ArrayLike<number>, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let i = 0; i < list.length; i++) counts[list[i]]++;
  return counts;
}

/** The distinct indices in `list`, ascending. All are below `size`. */
export function distinct(list: ArrayLike<number>, size: number): number[] {
  const positions = positionsIn(list, size);
  return Array.from(where(indices(size), (index) => positions[index] >= 0));
}
