/** Values that scatter around their group's mean, which scatters around a mean of all groups. */
export interface NestedNormal {
  readonly mean: number;
  /** The sd of the mean of all groups, and of each group's mean around it. */
  readonly overall: number;
  readonly between: number;
  /** For each value, its group, and its sd around the group's mean. */
  readonly groupOf: readonly number[];
  readonly within: readonly number[];
}

/** The log density, up to a constant, with both kinds of mean integrated out. Linear in the values. */
export function nestedNormal(
  { mean, overall, between, groupOf, within }: NestedNormal,
  values: readonly number[],
): { logDensity: number; gradient: number[] } {
  const groups = new Map<number, { precision: number; sum: number }>();
  const groupAt = (i: number): { precision: number; sum: number } => {
    const group = groups.get(groupOf[i]) ?? { precision: 0, sum: 0 };
    groups.set(groupOf[i], group);
    return group;
  };
  values.forEach((value, i) => {
    groupAt(i).precision += within[i] ** -2;
    groupAt(i).sum += (value - mean) * within[i] ** -2;
  });
  const all = { precision: overall ** -2, sum: 0 };
  for (const { precision, sum } of groups.values()) {
    all.precision += precision / (1 + between ** 2 * precision);
    all.sum += sum / (1 + between ** 2 * precision);
  }
  const gradient = values.map((value, i) => {
    const { precision, sum } = groupAt(i);
    const centre = (all.sum / all.precision + between ** 2 * sum) / (1 + between ** 2 * precision);
    return (mean + centre - value) * within[i] ** -2;
  });
  const logDensity = gradient.reduce((sum, slope, i) => sum + (slope * (values[i] - mean)) / 2, 0);
  return { logDensity, gradient };
}
