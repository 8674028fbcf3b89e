import { addCounts, type Column } from '../../../inference/problem.ts';
import { logStayOf } from '../../../math/underflow.ts';
import { type Structure } from '../structure.ts';
import type { AnswerTable } from './answer-table.ts';
import type { Group } from './groups.ts';
import type { Pass } from './pass.ts';
import { programOf } from './program.ts';
import { backward, forward, type Workspace } from './forward-backward.ts';

/** Receives the smoothed distribution over patterns at each of a group's steps. */
export type Observer = (student: number, time: number, posterior: Float64Array) => void;

/**
 * The pass over sequences in which skills can be learned.
 *
 * @param room How many numbers it may keep so that `recall` need not pass a sequence again.
 */
export function learningPass(
  structure: Structure,
  group: Group,
  { classes: patterns, likelihood, counts }: AnswerTable,
  learn: Column | undefined,
  { room, observe }: { room: number; observe?: Observer },
): Pass {
  const { row, live, size, moving, gap, moves } = programOf(structure, group, Boolean(observe));
  const { tape, firstOf, keepsAll } = tapeFor(moves, patterns, room);
  const rates = learn?.value ?? new Float64Array(0);
  const [successes, failures, logStay] = [0, 1, 2].map(() => new Float64Array(rates.length));
  const { start, student, time } = group;
  // prettier-ignore
  const work: Workspace = {
    row, live, size, moving, gap, moves, start, patterns, likelihood, counts,
    tape, firstOf, rates, logStay, successes, failures,
  };
  return {
    begin() {
      for (let k = 0; k < rates.length; k++) {
        logStay[k] = logStayOf(rates[k]);
        successes[k] = failures[k] = 0;
      }
    },
    backward: (sequence, evidence) => backward(work, sequence, evidence),
    recall(sequence, evidence) {
      if (keepsAll) for (let s = 0; s < patterns; s++) evidence[s] = tape[firstOf[sequence] + s];
      else backward(work, sequence, evidence);
    },
    forward: (sequence, posterior) =>
      forward(
        work,
        sequence,
        posterior,
        observe && ((i) => observe(student[sequence], time[i], posterior)),
      ),
    end() {
      if (learn) successes.forEach((count, k) => addCounts(learn, k, count, failures[k]));
    },
  };
}

/** Every sequence has a stretch of its own if all fit in `room` numbers, and otherwise they share one. */
function tapeFor(
  moves: readonly number[],
  patterns: number,
  room: number,
): { tape: Float64Array; firstOf: Int32Array; keepsAll: boolean } {
  const keepsAll = moves.reduce((sum, count) => sum + patterns + count, 0) <= room;
  let length = 0;
  const firstOf = Int32Array.from(moves, (count) => {
    const first = keepsAll ? length : 0;
    length = Math.max(length, first + patterns + count);
    return first;
  });
  return { tape: new Float64Array(length), firstOf, keepsAll };
}
