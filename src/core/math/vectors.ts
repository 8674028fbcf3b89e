export function dot(x: Float64Array, y: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * y[i];
  return sum;
}

/** target += factor × source. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

export function difference(x: Float64Array, y: Float64Array): Float64Array {
  const result = x.slice();
  addScaled(result, -1, y);
  return result;
}

/** The largest magnitude. */
export function largest(vector: Float64Array): number {
  let most = 0;
  for (let i = 0; i < vector.length; i++) most = Math.max(most, Math.abs(vector[i]));
  return most;
}

export function sumOf(vector: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += vector[i];
  return sum;
}

/** Turns logarithms into values whose largest is 1, and returns the logarithm taken out. */
export function exponentiate(values: Float64Array): number {
  let top = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > top) top = values[i];
  for (let i = 0; i < values.length; i++) values[i] = Math.exp(values[i] - top);
  return top;
}
