import { addCounts, type Column } from '../../../inference/problem.ts';
import { logStayOf } from '../../../math/underflow.ts';
import type { AnswerTable } from './answer-table.ts';
import { backward, forward, type Workspace } from './forward-backward.ts';
import type { Pass } from './pass.ts';
import type { Program } from './program.ts';

/**
 * The pass over sequences in which skills can be learned.
 *
 * @param room How many numbers it may keep, so that `recall` need not pass a sequence again.
 */
export function learningPass(
  program: Program,
  { classes: patterns, likelihood, counts }: AnswerTable,
  learn: Column,
  room: number,
  observe?: Workspace['observe'],
): Pass {
  // Every sequence has a stretch of tape if all fit in the room, and otherwise they share one.
  const keepsAll = program.moves.reduce((sum, count) => sum + patterns + count, 0) <= room;
  let length = 0;
  const firstOf = Int32Array.from(program.moves, (count) => {
    const first = keepsAll ? length : 0;
    length = Math.max(length, first + patterns + count);
    return first;
  });
  const tape = new Float64Array(length);
  const rates = learn.value;
  const [logStay, successes, failures] = [0, 1, 2].map(() => new Float64Array(rates.length));
  const bySkill = { rates, logStay, successes, failures };
  const work = { program, patterns, likelihood, counts, tape, firstOf, observe, ...bySkill };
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
    forward: (sequence, posterior) => forward(work, sequence, posterior),
    end: () => successes.forEach((count, k) => addCounts(learn, k, count, failures[k])),
  };
}
