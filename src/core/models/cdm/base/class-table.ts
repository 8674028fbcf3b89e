/**
 * The free class table, written by the chain rule: the chance of each skill given every pattern of
 * the skills before it. That makes 2^K − 1 values, each free to lie anywhere in [0, 1].
 */
import { connectedSkills, type QMatrix } from '../../../data/qmatrix.ts';
import { joinNames, splitNames } from '../../base/compound-keys.ts';
import { MAX_JOINT_SKILLS } from './structure.ts';

/** Up to this many skills share one table. With more, each connected group has its own. */
const MAX_SKILLS_IN_ONE_TABLE = 8;

/** The skills of each table. A group too large for a table is left as independent skills. */
export function tableGroups(q: QMatrix): number[][] {
  if (q.skills.length <= MAX_SKILLS_IN_ONE_TABLE) return [q.skills.map((_, skill) => skill)];
  return connectedSkills(q).flatMap((group) =>
    group.length > MAX_JOINT_SKILLS ? group.map((skill) => [skill]) : [group],
  );
}

/** Keys such as "c | a=1 | b=0". Skill k given the earlier pattern s comes at 2^k − 1 + s. */
export function tableKeys(skills: readonly string[]): string[] {
  return skills.flatMap((skill, k) =>
    Array.from({ length: 1 << k }, (_, pattern) =>
      joinNames([skill, ...skills.slice(0, k).map((name, i) => `${name}=${(pattern >> i) & 1}`)]),
    ),
  );
}

/** Each pattern's probability, from conditionals in the order of `tableKeys`. */
export function patternShares(conditionals: ArrayLike<number>): Float64Array {
  const shares = new Float64Array(conditionals.length + 1);
  shares[0] = 1;
  for (let bit = 1; bit < shares.length; bit <<= 1) {
    for (let pattern = 0; pattern < bit; pattern++) {
      const known = conditionals[bit - 1 + pattern];
      shares[pattern | bit] = shares[pattern] * known;
      shares[pattern] *= 1 - known;
    }
  }
  return shares;
}

/** A distribution over the mastery patterns of some skills. Bit i stands for `skills[i]`. */
export interface ClassTable {
  readonly skills: readonly number[];
  readonly shares: Float64Array;
}

/** The pattern over `skills` within a pattern over more, where `bits[i]` is the place of skill i. */
export function subPattern(pattern: number, bits: readonly number[]): number {
  return bits.reduce((sub, bit, i) => sub | (((pattern >> bit) & 1) << i), 0);
}

/**
 * The tables that fitted values describe, summed over any skills that `q` lacks. A skill or an
 * entry without a value gets `pooled`.
 */
export function readTables(
  q: QMatrix,
  values: ReadonlyMap<string, number>,
  pooled: number,
): ClassTable[] {
  const byFirstSkill = new Map<string, string[]>();
  for (const key of values.keys()) {
    const [skill, ...given] = splitNames(key);
    const names = [...given.map((condition) => condition.slice(0, -2)), skill];
    const longest = byFirstSkill.get(names[0])?.length ?? 0;
    if (names.length > longest && names.length <= MAX_JOINT_SKILLS) {
      byFirstSkill.set(names[0], names);
    }
  }
  const unplaced = new Map(q.skills.map((name, skill) => [name, skill]));
  const tables = [...byFirstSkill.values()].map((names): ClassTable => {
    const bits = names.flatMap((name, bit) => (unplaced.has(name) ? [bit] : []));
    const skills = bits.map((bit) => unplaced.get(names[bit]) ?? 0);
    for (const name of names) unplaced.delete(name);
    const shares = new Float64Array(1 << bits.length);
    patternShares(tableKeys(names).map((key) => values.get(key) ?? pooled)).forEach(
      (share, pattern) => (shares[subPattern(pattern, bits)] += share),
    );
    return { skills, shares };
  });
  return [
    ...tables.filter((table) => table.skills.length > 0),
    ...[...unplaced.values()].map((k) => ({ skills: [k], shares: patternShares([pooled]) })),
  ];
}
