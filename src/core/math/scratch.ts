/** Two cache lines, since processors fetch lines in pairs. */
const PADDING_BYTES = 128;

/**
 * Zeroes for a hot loop to write to, on cache lines of their own. A browser packs the small typed
 * arrays of all its workers side by side, and two cores that write to one line slow each other.
 */
export function scratch(length: number): Float64Array {
  return new Float64Array(padded(8 * length), PADDING_BYTES, length);
}

export function scratchIntegers(length: number): Int32Array {
  return new Int32Array(padded(4 * length), PADDING_BYTES, length);
}

function padded(bytes: number): ArrayBuffer {
  return new ArrayBuffer(bytes + 2 * PADDING_BYTES);
}
