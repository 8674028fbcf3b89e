import type { Problem } from './problem.ts';

/**
 * The answers, regrouped by skill. A *sequence* is one student's answers on one skill, and an
 * *opportunity* is one answer in a sequence. A student who never meets a skill has no sequence for it.
 */
export interface Layout {
  /** Skill k's sequences run from firstSequence[k] to firstSequence[k + 1]. */
  readonly firstSequence: Int32Array;
  readonly studentOf: Int32Array;
  /** Sequence p's opportunities run from first[p] to first[p + 1]. */
  readonly first: Int32Array;
  /** Each opportunity's place in the dataset. */
  readonly answer: Int32Array;
  /** 2 × item + correct, for each opportunity. */
  readonly outcome: Int32Array;
  /** The distinct counts of clock ticks before a skill's opportunities, from firstGap[k] to firstGap[k + 1]. */
  readonly ticks: Int32Array;
  readonly firstGap: Int32Array;
  /** Each opportunity's place in `ticks`. */
  readonly gap: Int32Array;
  /** 1 for a skill that some answer needs together with another. */
  readonly linked: Uint8Array;
}

/** Linear in the number of opportunities. */
export function layOut(problem: Problem): Layout {
  const { start, item, correct, skillsOf, skills, clock } = problem;
  const next = new Int32Array(skills + 1);
  for (const j of item) for (const skill of skillsOf[j]) next[skill + 1]++;
  for (let skill = 0; skill < skills; skill++) next[skill + 1] += next[skill];
  const answer = new Int32Array(next[skills]);
  for (let i = 0; i < item.length; i++) {
    for (const skill of skillsOf[item[i]]) answer[next[skill]++] = i;
  }

  const owner = new Int32Array(item.length);
  for (let n = 0; n + 1 < start.length; n++) owner.fill(n, start[n], start[n + 1]);
  const firstSequence = new Int32Array(skills + 1);
  const outcome = new Int32Array(answer.length);
  const gap = new Int32Array(answer.length);
  const placeOfGap = new Int32Array(item.length + 1).fill(-1);
  const first: number[] = [];
  const distinct: number[] = [];
  const firstGap = new Int32Array(skills + 1);
  const linked = new Uint8Array(skills);
  for (let skill = 0, o = 0; skill < skills; skill++) {
    for (let student = -1; o < next[skill]; o++) {
      const i = answer[o];
      const opens = owner[i] !== student;
      student = owner[i];
      if (opens) first.push(o);
      const steps = i - (opens ? start[student] : answer[o - 1]);
      const ticks = clock === 'step' ? steps : Number(!opens);
      if (placeOfGap[ticks] < firstGap[skill]) placeOfGap[ticks] = distinct.push(ticks) - 1;
      gap[o] = placeOfGap[ticks];
      outcome[o] = 2 * item[i] + correct[i];
      if (skillsOf[item[i]].length > 1) linked[skill] = 1;
    }
    firstGap[skill + 1] = distinct.length;
    firstSequence[skill + 1] = first.length;
  }
  const studentOf = Int32Array.from(first, (o) => owner[answer[o]]);
  first.push(answer.length);
  return {
    firstSequence,
    studentOf,
    first: Int32Array.from(first),
    answer,
    outcome,
    ticks: Int32Array.from(distinct),
    firstGap,
    gap,
    linked,
  };
}

export function opportunitiesOf({ first, firstSequence }: Layout, skill: number): number {
  return first[firstSequence[skill + 1]] - first[firstSequence[skill]];
}
