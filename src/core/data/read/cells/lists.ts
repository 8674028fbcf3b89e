/** What the reader's rules often ask of a list. */

/** Whether more than half of the list passes the test. */
export const mostOf = <T>(list: readonly T[], test: (member: T, i: number) => unknown): boolean =>
  list.filter(test).length > list.length / 2;

/** The largest number, passing over NaN. It is −∞ for an empty list. */
export const maxOf = (numbers: readonly number[]): number =>
  numbers.reduce((x, y) => (y > x ? y : x), -Infinity);

/** The members by their keys. One without a key is left out. */
export function grouped<T>(
  list: readonly T[],
  keyOf: (member: T) => string | undefined,
): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const member of list) {
    const key = keyOf(member);
    if (key !== undefined && groups.get(key)?.push(member) === undefined) groups.set(key, [member]);
  }
  return groups;
}
