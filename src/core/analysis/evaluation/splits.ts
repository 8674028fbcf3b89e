import { shuffle } from 'simple-statistics';
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import { combineSkills } from '../../data/qmatrix.ts';
import { checkChoice, checkNumber, InputError } from '../../text/errors.ts';
import { createRandom, SEED_RULE } from '../../math/random.ts';

export const SPLITS = ['students', 'items', 'blocks'] as const;
export const FOLDS_RULE = { min: 2, max: 20, whole: true } as const;

export interface SplitSettings {
  /** Cross-validation by student (the default) or by item, or the 2 × 2 blocks of Xu & Mostow's Table 9. */
  readonly split?: (typeof SPLITS)[number];
  /** For cross-validation. The default is 5, or the number of students or items where that is fewer. */
  readonly folds?: number;
  readonly seed?: number;
  /** The same answers under other skills, whose items are dealt in place of the data's own. */
  readonly foldsBy?: Dataset;
}

/** The fold of an answer that is always trained on and never scored. */
export const NEVER_TESTED = -1;

export interface Folds {
  /** For each answer, the fold that holds it out. */
  readonly foldOf: Int8Array;
  /** For each fold, the answers that it leaves for training. */
  readonly training: readonly Dataset[];
}

export function splitAnswers(request: SplitSettings & { readonly data: Dataset }): Folds {
  const { data, split = 'students', folds = 5, seed = 1 } = request;
  checkChoice('The split', split, SPLITS);
  checkNumber('The number of folds', folds, FOLDS_RULE);
  checkNumber('The seed', seed, SEED_RULE);
  const foldOf = DEALERS[split](request.foldsBy ?? data, seed, folds);
  const count = 1 + foldOf.reduce((most, fold) => Math.max(most, fold), 0);
  const training = Array.from({ length: count }, (_, fold) =>
    selectAnswers(data, (response) => foldOf[response] !== fold),
  );
  return { foldOf, training };
}

const SPLIT_STREAM = 101;

/** Deals `count` things at random into groups of near-equal size. */
function deal(count: number, groups: number, seed: number, deck: number): number[] {
  const cards = Array.from({ length: count }, (_, i) => i % groups);
  return shuffle(cards, createRandom(seed, SPLIT_STREAM, deck));
}

function checkSeveral(count: number, noun: string): number {
  if (count >= 2) return count;
  throw new InputError(
    `Holding ${noun} out needs at least 2 ${noun}, and these data have ${count}.`,
  );
}

function studentFolds(data: Dataset, seed: number, folds: number): Int8Array {
  const foldOf = new Int8Array(data.correct.length);
  deal(checkSeveral(data.students.length, 'students'), folds, seed, 0).forEach((fold, student) => {
    foldOf.fill(fold, data.start[student], data.start[student + 1]);
  });
  return foldOf;
}

/** Items are dealt in the order of their first answers, so the Q-matrix has no say in the folds. */
function itemFolds(data: Dataset, seed: number, folds: number): Int8Array {
  const answered = [...new Set(data.item)];
  const ofItem = new Int8Array(data.q.items.length);
  deal(checkSeveral(answered.length, 'items'), folds, seed, 2).forEach((fold, at) => {
    ofItem[answered[at]] = fold;
  });
  return new Int8Array(data.item.map((item) => ofItem[item]));
}

/**
 * Xu & Mostow 2014, Table 9: students and skill sets are each halved, blocks I and IV train, and
 * II and III are tested. Where all items need the same skills, the items are halved.
 */
function blockFolds(data: Dataset, seed: number): Int8Array {
  const sets = combineSkills(data.q);
  const unitOf = sets.skillsOf.map(([set], item) => (sets.skills.length > 1 ? set : item));
  const unitHalf = deal(new Set(unitOf).size, 2, seed, 1);
  const foldOf = new Int8Array(data.correct.length);
  deal(checkSeveral(data.students.length, 'students'), 2, seed, 0).forEach((half, student) => {
    for (let i = data.start[student]; i < data.start[student + 1]; i++) {
      if (unitHalf[unitOf[data.item[i]]] === half) foldOf[i] = NEVER_TESTED;
    }
  });
  if (unitHalf.length < 2 || !foldOf.includes(0) || !foldOf.includes(NEVER_TESTED)) {
    throw new InputError(
      'The block split needs students who answer at least 2 different skills or items, and these data have too few.',
    );
  }
  return foldOf;
}

const DEALERS = { students: studentFolds, items: itemFolds, blocks: blockFolds };
