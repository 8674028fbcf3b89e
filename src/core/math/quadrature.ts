export interface Grid {
  readonly nodes: Float64Array;
  /** They sum to 1. */
  readonly weights: Float64Array;
}

/** A single node at 0, for where nothing varies. */
export const NO_GRID: Grid = { nodes: Float64Array.of(0), weights: Float64Array.of(1) };

/** Evenly spaced nodes on ±`span` with standard normal weights, for integrating out proficiency. */
export function normalGrid(count: number, span: number): Grid {
  const nodes = Float64Array.from({ length: count }, (_, i) => span * ((2 * i) / (count - 1) - 1));
  const density = nodes.map((node) => Math.exp(-0.5 * node * node));
  const total = density.reduce((sum, value) => sum + value);
  return { nodes, weights: density.map((value) => value / total) };
}

export interface Moments {
  readonly mean: number;
  readonly variance: number;
}

export function momentsOf({ nodes, weights }: Grid): Moments {
  const mean = nodes.reduce((sum, node, i) => sum + weights[i] * node, 0);
  const variance = nodes.reduce((sum, node, i) => sum + weights[i] * (node - mean) ** 2, 0);
  return { mean, variance };
}
