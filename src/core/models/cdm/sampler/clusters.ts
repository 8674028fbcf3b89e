import type { Layout } from './layout.ts';
import type { Problem } from './problem.ts';

/** A skill is a satellite of a hub that is needed by at least this share of its answers. */
const SATELLITE_SHARE = 0.6;
export const MOST_SATELLITES = 3;
/** Items with more skills than this are not searched for hubs, which keeps the search linear. */
const WIDEST_ITEM = 32;

/** One student's opportunities on a cluster's skills, in the order of their answers. */
export interface MergedSequence {
  /** The student's sequence on each of the cluster's skills, or −1. */
  readonly sequences: Int32Array;
  readonly opportunities: number[];
  /** For each opportunity, its skill's place in the cluster. */
  readonly members: number[];
  /** At an answer's last opportunity, a bit for each of the cluster's skills that it needs. Otherwise 0. */
  readonly needs: number[];
}

/**
 * Each hub, followed by its satellites: skills that are seldom met without it. The answers can
 * hardly tell which of them caused a failure, so the posterior may have a mode for each.
 */
export function findClusters({ item, skillsOf, skills }: Problem): number[][] {
  const answers = new Int32Array(skillsOf.length);
  for (const j of item) answers[j]++;
  const shared = Array.from({ length: skills }, () => new Map<number, number>());
  skillsOf.forEach((needed, j) => {
    if (needed.length > WIDEST_ITEM || answers[j] === 0) return;
    for (const x of needed) {
      for (const y of needed) shared[x].set(y, (shared[x].get(y) ?? 0) + answers[j]);
    }
  });
  const size = (skill: number): number => shared[skill].get(skill) ?? 0;
  return shared.flatMap((counts, hub) => {
    const satellites = [...counts]
      .filter(([skill, count]) => count >= SATELLITE_SHARE * size(skill))
      .filter(([skill]) => size(skill) < size(hub) || (size(skill) === size(hub) && skill > hub))
      .toSorted((x, y) => y[1] - x[1])
      .slice(0, MOST_SATELLITES);
    return satellites.length > 0 ? [[hub, ...satellites.map(([skill]) => skill)]] : [];
  });
}

export function mergeSequences(layout: Layout, cluster: readonly number[]): MergedSequence[] {
  const { firstSequence, studentOf, first, answer } = layout;
  const all: { member: number; p: number; o: number }[] = [];
  cluster.forEach((skill, member) => {
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      for (let o = first[p]; o < first[p + 1]; o++) all.push({ member, p, o });
    }
  });
  all.sort((x, y) => answer[x.o] - answer[y.o]);
  const merged: MergedSequence[] = [];
  all.forEach(({ member, p, o }, i) => {
    if (i === 0 || studentOf[p] !== studentOf[all[i - 1].p]) {
      const sequences = new Int32Array(cluster.length).fill(-1);
      merged.push({ sequences, opportunities: [], members: [], needs: [] });
    }
    const { sequences, opportunities, members, needs } = merged[merged.length - 1];
    sequences[member] = p;
    opportunities.push(o);
    members.push(member);
    const t = needs.push(1 << member) - 1;
    if (t === 0 || answer[o] !== answer[opportunities[t - 1]]) return;
    needs[t] |= needs[t - 1];
    needs[t - 1] = 0;
  });
  return merged;
}
