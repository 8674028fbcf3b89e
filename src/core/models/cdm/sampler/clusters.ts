import type { Layout } from './layout.ts';
import type { Problem } from './problem.ts';

/** A skill is a satellite of a hub that is needed by at least this share of its answers. */
const SATELLITE_SHARE = 0.6;
export const MOST_SATELLITES = 3;
/** Items with more skills than this are not searched for hubs, which keeps the search linear. */
const WIDEST_ITEM = 32;

/** One student's answers on a cluster's skills, in order. */
export interface MergedSequence {
  /** The student's sequence on each of the cluster's skills, or −1. */
  readonly sequences: Int32Array;
  readonly answers: number[];
  /** For each answer, a bit for each of the cluster's skills that it needs. */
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

/** Merges each student's sequences on the cluster's skills. */
export function mergeSequences(layout: Layout, cluster: readonly number[]): MergedSequence[] {
  const { firstSequence, studentOf, first, answer } = layout;
  const sequencesOf = new Map<number, Int32Array>();
  cluster.forEach((skill, member) => {
    for (let p = firstSequence[skill]; p < firstSequence[skill + 1]; p++) {
      const sequences = sequencesOf.get(studentOf[p]) ?? new Int32Array(cluster.length).fill(-1);
      sequencesOf.set(studentOf[p], sequences.fill(p, member, member + 1));
    }
  });
  return [...sequencesOf.values()].map((sequences) => {
    const at = sequences.map((p) => (p < 0 ? 0 : first[p]));
    const head = (member: number): number =>
      at[member] < first[sequences[member] + 1] ? answer[at[member]] : Infinity;
    const sequence: MergedSequence = { sequences, answers: [], needs: [] };
    for (;;) {
      let next = Infinity;
      for (let member = 0; member < sequences.length; member++) next = Math.min(next, head(member));
      if (next === Infinity) return sequence;
      let needs = 0;
      for (let member = 0; member < sequences.length; member++) {
        if (head(member) !== next) continue;
        needs |= 1 << member;
        at[member]++;
      }
      sequence.answers.push(next);
      sequence.needs.push(needs);
    }
  });
}
