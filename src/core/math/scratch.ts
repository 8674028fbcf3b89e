/** Two cache lines' worth of doubles, since processors fetch lines in pairs. */
const PADDING = 16;

/**
 * Zeroes for a hot loop to write to, on cache lines of their own. A browser packs the small typed
 * arrays of all its workers side by side, and two cores that write to one line slow each other.
 */
export function scratch(length: number): Float64Array {
  return new Float64Array(length + 2 * PADDING).subarray(PADDING, PADDING + length);
}
