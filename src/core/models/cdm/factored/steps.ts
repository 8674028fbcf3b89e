/** A group's answers laid out for the factored filter. An opportunity is one skill at one answer. */
import { timePoint } from '../../base/time-points.ts';
import type { Group } from '../likelihood/groups.ts';
import type { Structure } from '../base/structure.ts';

export interface Steps {
  /** Sequence c's answers run from start[c] to start[c + 1]. */
  readonly start: readonly number[];
  readonly item: Int32Array;
  readonly correct: Uint8Array;
  /** Answer i's opportunities run from first[i] to first[i + 1]. */
  readonly first: Int32Array;
  readonly skill: Int32Array;
  /** The chances that the student had to learn the skill since its last opportunity. */
  readonly gap: Int32Array;
  /** The skills that each sequence meets. */
  readonly skillsMet: readonly (readonly number[])[];
  /** The most opportunities in a sequence. */
  readonly longest: number;
}

/**
 * Without learning the answers have no order, but the filter's error does. So each sequence takes
 * one order: a round of each item in turn, with those of fewer skills first.
 */
function orderless({ q, start, item }: Group): number[] {
  const byRank = [...q.items.keys()].toSorted(
    (x, y) => q.skillsOf[x].length - q.skillsOf[y].length || (q.items[x] < q.items[y] ? -1 : 1),
  );
  const rank: number[] = [];
  byRank.forEach((j, place) => (rank[j] = place));
  return start.slice(0, -1).flatMap((from, sequence) => {
    const rounds = new Map<number, number>();
    const keys = item.slice(from, start[sequence + 1]).map((j) => {
      const round = rounds.get(j) ?? 0;
      rounds.set(j, round + 1);
      return round * rank.length + rank[j];
    });
    return [...keys.keys()].toSorted((x, y) => keys[x] - keys[y]).map((i) => from + i);
  });
}

export function stepsOf({ clock, testLength }: Structure, group: Group): Steps {
  const { q, start } = group;
  const time = group.time.map((step) => timePoint(step, testLength));
  const order = clock === 'none' ? orderless(group) : [...group.item.keys()];
  const item = Int32Array.from(order, (i) => group.item[i]);
  const first = new Int32Array(item.length + 1);
  item.forEach((j, i) => (first[i + 1] = first[i] + q.skillsOf[j].length));
  const [skill, gap] = [0, 1].map(() => new Int32Array(first[item.length]));
  const skillsMet = group.student.map((_, sequence) => {
    const lastMet = new Map<number, number>();
    for (let i = start[sequence], o = first[i]; i < start[sequence + 1]; i++) {
      for (const k of q.skillsOf[item[i]]) {
        if (clock === 'step') gap[o] = time[i] - (lastMet.get(k) ?? 0);
        if (clock === 'practice') gap[o] = Number(lastMet.has(k));
        lastMet.set(k, time[i]);
        skill[o++] = k;
      }
    }
    return [...lastMet.keys()];
  });
  const correct = Uint8Array.from(order, (i) => group.correct[i]);
  const longest = start
    .slice(1)
    .reduce((most, to, c) => Math.max(most, first[to] - first[start[c]]), 0);
  return { start, item, correct, first, skill, gap, skillsMet, longest };
}
