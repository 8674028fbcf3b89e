/** Simulated classes that break knowledge tracing's assumptions, each in one way. */
import { randomNormal } from 'd3-random';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { checkFit, type FitCheck } from '../../src/core/analysis/evaluation/check-fit.ts';
import { logistic, logit } from '../../src/core/math/logistic.ts';
import { bernoulli, createRandom, randomIndex } from '../../src/core/math/random.ts';
import type { ModelChoice } from '../../src/core/models/catalogue.ts';
import { fitPoint } from '../../src/core/models/fit.ts';

export interface ClassPlan {
  readonly students?: number;
  readonly steps?: number;
  readonly skills?: number;
  /** Prior, learn, guess and slip. */
  readonly truth?: readonly number[];
  /** The sd, in log-odds, of an ability that moves the chance of a right answer. */
  readonly ability?: number;
  /** Whether ability moves prior and learn too. */
  readonly ableToLearn?: boolean;
  /** Each skill's five items are this far apart in log-odds. */
  readonly itemGap?: number;
  readonly forget?: number;
  /** A tutor stops after this many right answers in a row. */
  readonly stopAfter?: number;
}

export function classOf(plan: ClassPlan, seed: number): Dataset {
  const { students = 300, steps = 10, skills = 1, ability = 0, itemGap = 0, forget = 0 } = plan;
  const [prior, learn, guess, slip] = plan.truth ?? [0.3, 0.15, 0.2, 0.1];
  const random = createRandom(seed, 7);
  const normal = randomNormal.source(random)();
  const draw = (chance: number, shift: number): number =>
    bernoulli(random, logistic(logit(chance) + shift));
  const [start, item, correct]: number[][] = [[0], [], []];
  for (let n = 0; n < students; n++) {
    const theta = ability * normal();
    const aptitude = plan.ableToLearn ? theta : 0;
    const known = Array.from({ length: skills }, () => draw(prior, aptitude));
    for (let t = 0, streak = 0; t < steps && streak !== plan.stopAfter; t++) {
      const [k, j] = [randomIndex(random, skills), randomIndex(random, 5)];
      const right = draw(known[k] ? 1 - slip : guess, theta + itemGap * (j - 2));
      known[k] = known[k] ? 1 - bernoulli(random, forget) : draw(learn, aptitude);
      streak = right * (streak + 1);
      item.push(5 * k + j);
      correct.push(right);
    }
    start.push(item.length);
  }
  return {
    students: Array.from({ length: students }, (_, n) => `s${n}`),
    q: numberedQ(Array.from({ length: 5 * skills }, (_, j) => [1 + Math.floor(j / 5)])),
    start: Int32Array.from(start),
    item: Int32Array.from(item),
    correct: Uint8Array.from(correct),
  };
}

export function fitAndCheck(data: Dataset, choice: ModelChoice = { model: 'kt' }): FitCheck {
  return checkFit({ ...fitPoint({ ...choice, data, intervals: false }), data });
}
