/** Simulated classes whose true mastery is known. They share no code with the models. */
import { randomNormal } from 'd3-random';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { datasetOf } from '../support/datasets.ts';

export interface Known {
  data: Dataset;
  /** By student and then skill. */
  knows: boolean[][];
}

export interface Recipe {
  pupils?: number;
  /** The share of the class that knows each topic. */
  shares?: number[];
  /** How strongly topics go together, from 0 to 1. */
  linked?: number;
  /** Whether a topic's questions share one guess and one slip. */
  alike?: boolean;
  /** The sd of questions' difficulty, in log-odds. */
  spread?: number;
  /** Ability on each topic is normal, and knowing is being above average. */
  smooth?: boolean;
  /** Each topic's last question needs the next topic too. */
  crossed?: boolean;
  absent?: number;
  miskeyed?: number;
  /** Topics whose answers are tosses of a coin with this chance. */
  coins?: Record<number, number>;
}

const times = <T>(length: number, make: (i: number) => T) =>
  Array.from({ length }, (_, i) => make(i));

function toolsFor(seed: number) {
  const random = createRandom(seed, 14);
  const between = (low: number, high: number) => low + (high - low) * random();
  return { random, between, normal: randomNormal.source(random)() };
}

/** 20 to 35 pupils, 3 topics, 4 or 5 questions each, and guess and slip from 0.05 to 0.35. */
export function quiz(seed: number, recipe: Recipe = {}): Known {
  const { random, between, normal } = toolsFor(seed);
  const { pupils = Math.floor(between(20, 36)), linked = 0, spread = 0, absent = 0 } = recipe;
  const { shares = times(3, () => between(0.3, 0.7)) } = recipe;
  const noise = () => [between(0.05, 0.35), between(0.05, 0.35)];
  const questions = times(3, (topic) => {
    const [size, common] = [random() < 0.5 ? 4 : 5, noise()];
    return times(size, (i) => ({
      topics:
        recipe.crossed && i === size - 1
          ? [topic, (topic + 1) % 3].toSorted((x, y) => x - y)
          : [topic],
      noise: recipe.alike ? common : noise(),
      ease: spread * normal(),
    }));
  }).flat();
  const abilities = times(pupils, () => {
    const general = normal();
    return shares.map(
      (share) =>
        logit(share) / 1.7 + Math.sqrt(linked) * general + Math.sqrt(1 - linked) * normal(),
    );
  });
  const answers = abilities.map((ability) =>
    questions.flatMap(({ topics, noise: [guess, slip], ease }, item) => {
      const least = Math.min(...topics.map((topic) => ability[topic]));
      const odds = recipe.smooth ? 1.7 * least : logit(least > 0 ? 1 - slip : guess);
      const right = random() < (recipe.coins?.[topics[0]] ?? logistic(odds + ease));
      return random() < absent ? [] : [[item, +(right !== (item === recipe.miskeyed))] as const];
    }),
  );
  const q = numberedQ(questions.map(({ topics }) => topics.map((topic) => topic + 1)));
  return { data: datasetOf(q, answers), knows: abilities.map((own) => own.map((x) => x > 0)) };
}

/**
 * The same sizes and noise, with 6 to 15 tries at each skill and learn from 0.05 to 0.25. `knows`
 * is the state at the last answer, and `knowsAfter` includes what that answer taught.
 */
export function practiceLog(
  seed: number,
  recipe: Recipe = {},
): Known & { knowsAfter: boolean[][] } {
  const { random, between, normal } = toolsFor(seed);
  const { pupils = Math.floor(between(20, 36)), spread = 0 } = recipe;
  const skills = times(3, () => ({
    prior: between(0.1, 0.5),
    learn: between(0.05, 0.25),
    guess: between(0.05, 0.35),
    slip: between(0.05, 0.35),
  }));
  const students = times(pupils, () => {
    const ability = spread * normal();
    return skills.map(({ prior, learn, guess, slip }, k) => {
      let [before, after] = [false, random() < prior];
      const answers = times(Math.floor(between(6, 16)), () => {
        before = after;
        after ||= random() < learn;
        const chance = logistic(logit(before ? 1 - slip : guess) + ability);
        return [k, +(random() < (recipe.coins?.[k] ?? chance))] as const;
      });
      return { answers, before, after };
    });
  });
  return {
    data: datasetOf(
      numberedQ([[1], [2], [3]]),
      students.map((own) => own.flatMap(({ answers }) => answers)),
    ),
    knows: students.map((own) => own.map(({ before }) => before)),
    knowsAfter: students.map((own) => own.map(({ after }) => after)),
  };
}
