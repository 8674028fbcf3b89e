import { binomial } from '../../math/binomial.ts';
import type { Random } from '../../math/random.ts';
import { scratch, scratchIntegers } from '../../math/scratch.ts';
import { RESTORE, RIGHT, SAVE, type PrefixTree } from '../../hmm/prefix-tree.ts';
import { chanceOfStopping, mostPrefixes, type Cohort } from './design.ts';

/**
 * Simulates a class straight into its prefix tree. The students who share a prefix are split
 * between its two continuations by one binomial draw, so the cost follows the number of distinct
 * prefixes and not of students. Each call overwrites the tree that the last one returned.
 */
export function createSampler(cohort: Cohort): (random: Random) => PrefixTree {
  const { prior, learn, guess, slip } = cohort.truth;
  const capacity = mostPrefixes(cohort);
  const flags = new Uint8Array(capacity);
  const parent = scratchIntegers(capacity);
  const ends = scratch(capacity);
  const tree = { size: 0, flags, parent, ends, forks: cohort.steps };
  const stopping = Float64Array.from({ length: cohort.steps + 1 }, (_, step) =>
    chanceOfStopping(cohort, step),
  );
  // For each right-hand sibling still to visit: its students, parent, step and chance of knowing.
  const waiting = new Int32Array(3 * cohort.steps);
  const waitingKnown = new Float64Array(cohort.steps);

  return (random) => {
    let students = cohort.students;
    let known = prior;
    let size = 0;
    for (let step = 0, top = 0; students > 0 || top > 0; size++) {
      if (students === 0) {
        students = waiting[3 * --top];
        parent[size] = waiting[3 * top + 1];
        step = waiting[3 * top + 2];
        known = waitingKnown[top];
        flags[size] = RIGHT | RESTORE;
      } else {
        const knownAndRight = known * (1 - slip);
        const chance = knownAndRight + (1 - known) * guess;
        const right = binomial(random, students, chance);
        parent[size] = size;
        flags[size] = right === students ? RIGHT : right > 0 ? SAVE : 0;
        if (flags[size] === SAVE) {
          waiting[3 * top] = right;
          waiting[3 * top + 1] = size;
          waiting[3 * top + 2] = step;
          waitingKnown[top++] = knownAndRight / chance;
        }
        const knownAndWrong = known * slip;
        if (right === students) known = knownAndRight / chance;
        else {
          known = knownAndWrong / (knownAndWrong + (1 - known) * (1 - guess));
          students -= right;
        }
      }
      known += (1 - known) * learn;
      const stop = stopping[++step];
      const stopped = stop === 0 ? 0 : stop === 1 ? students : binomial(random, students, stop);
      ends[size] = stopped;
      students -= stopped;
    }
    tree.size = size;
    return tree;
  };
}
