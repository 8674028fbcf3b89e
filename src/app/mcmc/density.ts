import { clamp } from '../../core/math/clamp.ts';

/**
 * A Gaussian kernel estimate of the draws' density at each of `x`, with Silverman's bandwidth.
 * Draws are mirrored at the ends of the prior, so that the curve does not sag against a bound.
 */
export function densityAt(
  x: readonly number[],
  chains: readonly Float32Array[],
  sd: number,
  { low, high }: { readonly low: number; readonly high: number },
): number[] {
  const spacing = x[1] - x[0];
  const total = chains.length * chains[0].length;
  const width = Math.max(0.9 * sd * total ** -0.2, spacing / 2);
  const counts = new Float64Array(x.length);
  for (const draws of chains) {
    for (const draw of draws) counts[clamp(Math.round((draw - x[0]) / spacing), 0, x.length - 1)]++;
  }
  const kernel = (distance: number): number =>
    Math.exp(-0.5 * (distance / width) ** 2) / (width * Math.sqrt(2 * Math.PI));
  return x.map((at) => {
    if (at < low || at > high) return 0;
    const weight = (from: number): number =>
      kernel(at - from) + kernel(at + from - 2 * low) + kernel(at + from - 2 * high);
    return counts.reduce((sum, count, bin) => sum + (count && count * weight(x[bin])), 0) / total;
  });
}
