/** Simulated skills, sound and faulty, and how often each flag is raised on them. */
import { summariseClass } from '../../src/core/analysis/report/class-summary.ts';
import { FLAGS } from '../../src/core/analysis/report/skill-flags.ts';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';

export interface Recipe {
  readonly prior?: number;
  readonly learn?: number;
  readonly guess?: number;
  /** Each student's log-odds of a right answer are shifted by up to this much. */
  readonly ability?: number;
  /** Practice stops after three right in a row, or half the time after two wrong. */
  readonly stop?: 'mastery' | 'failure';
  /** From the sixth try on, the items need another skill. */
  readonly hidden?: boolean;
}

const TRIES = 10;

/** The share of `skills` skills with each flag. A value that the recipe leaves out is drawn for each skill. */
export function flagRates(recipe: Recipe, students: number, skills: number, seed = 1) {
  const random = createRandom(seed, students);
  const between = (low: number, high: number) => low + (high - low) * random();
  const truths = Array.from({ length: skills }, () => ({
    prior: between(0.1, 0.6),
    learn: between(0.08, 0.4),
    guess: between(0.05, 0.35),
    slip: between(0.03, 0.15),
    ...recipe,
  }));
  const [item, correct, start]: number[][] = [[], [], [0]];
  for (let n = 0; n < students; n++) {
    const shift = between(-1, 1) * (recipe.ability ?? 0);
    truths.forEach(({ prior, learn, guess, slip }, skill) => {
      let [knows, past] = [random() < prior, ''];
      for (let t = 0; t < TRIES; t++) {
        if (recipe.hidden && t === 5) knows = random() < prior;
        const right = Number(random() < logistic(logit(knows ? 1 - slip : guess) + shift));
        item.push(skill);
        correct.push(right);
        past += right;
        knows ||= random() < learn;
        if (recipe.stop === 'mastery' && past.endsWith('111')) break;
        if (recipe.stop === 'failure' && past.endsWith('00') && random() < 0.5) break;
      }
    });
    start.push(item.length);
  }
  const data = {
    students: Array.from({ length: students }, (_, n) => `s${n}`),
    q: identityQ(truths.map((_, skill) => `k${skill}`)),
    start: Int32Array.from(start),
    item: Int32Array.from(item),
    correct: Uint8Array.from(correct),
  };
  const raised = summariseClass({ ...fitPoint({ model: 'kt', data }), data }).skills.flatMap(
    ({ flags }) => flags,
  );
  const shareOf = (flag: string) => raised.filter(({ kind }) => kind === flag).length / skills;
  return Object.fromEntries(FLAGS.map((flag) => [flag, shareOf(flag)]));
}

export const SOUND: Record<string, Recipe> = {
  Sound: {},
  'Sound, stops at three right': { stop: 'mastery' },
  'Sound, some give up': { stop: 'failure' },
  'Sound, ability varies': { ability: 1.5 },
};

export const FAULTY: Record<string, [Recipe, (typeof FLAGS)[number]]> = {
  'A second skill from try 6': [{ hidden: true }, 'a spike'],
  'Learn is 0': [{ learn: 0 }, 'no learning'],
  'Guess is 0.7': [{ guess: 0.7, prior: 0.1, learn: 0.1 }, 'implausible parameters'],
  'Prior is 0.98': [{ prior: 0.98 }, 'already known'],
};
