import { timePoint } from '../../base/time-points.ts';
import type { Structure } from '../base/structure.ts';
import { FOREIGN, type Group } from './groups.ts';

/** What a learning pass does at each of a group's steps. Sets of skills are bit masks. */
export interface Program {
  readonly start: Group['start'];
  /** The step's row of the answer table, or FOREIGN. */
  readonly row: Int32Array;
  /** The skills that this step or a later one needs. The others are summed out. */
  readonly live: Int32Array;
  /** The number of patterns of the live skills. */
  readonly size: Int32Array;
  /** The live skills that can be learned before the step, and the number of tries at them. */
  readonly moving: Int32Array;
  readonly gap: Int32Array;
  /** For each sequence, its acts of learning from one pattern to another. */
  readonly moves: readonly number[];
}

function countBits(mask: number): number {
  let count = 0;
  for (let left = mask; left > 0; left &= left - 1) count++;
  return count;
}

/** With `keepAll`, every skill stays live to the end of each sequence. */
export function programOf(
  { clock, testLength }: Structure,
  group: Group,
  keepAll: boolean,
): Program {
  const { q, item, correct, start } = group;
  const time = group.time.map((step) => timePoint(step, testLength));
  const patterns = 1 << q.skills.length;
  const masks = q.skillsOf.map((skills) => skills.reduce((mask, k) => mask | (1 << k), 0));
  const skillsAt = (i: number): number => (item[i] === FOREIGN ? 0 : masks[item[i]]);
  const [row, live, size, moving, gap] = [0, 1, 2, 3, 4].map(() => new Int32Array(item.length));
  const moves = group.student.map((_, sequence) => {
    let needed = keepAll ? patterns - 1 : 0;
    let count = 0;
    for (let i = start[sequence + 1] - 1; i >= start[sequence]; i--) {
      const first = i === start[sequence];
      row[i] = item[i] === FOREIGN ? FOREIGN : (2 * item[i] + correct[i]) * patterns;
      live[i] = needed |= skillsAt(i);
      size[i] = 1 << countBits(needed);
      gap[i] = clock === 'step' ? time[i] - (first ? 0 : time[i - 1]) : 1;
      if (clock === 'step' && gap[i] > 0) moving[i] = needed;
      if (clock === 'practice' && !first) moving[i] = needed & skillsAt(i - 1);
      count += (countBits(moving[i]) * size[i]) / 2;
    }
    return count;
  });
  return { start, row, live, size, moving, gap, moves };
}
