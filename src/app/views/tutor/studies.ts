/** Each tab's numbers, from the view's settings. */
import type { Course } from '../../../core/analysis/tutor/exact.ts';
import { whoPays, type Fairness } from '../../../core/analysis/tutor/fairness.ts';
import {
  attrition,
  tradeOff,
  watchClass,
  type Attrition,
  type AttritionFits,
  type TradeOff,
  type Watched,
} from '../../../core/analysis/tutor/scenario.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { fairnessOf, isPlain, rulesOf, scenarioOf } from './requests.ts';
import type { TutorValues } from './settings.ts';

export interface Study<Result> {
  /** On the page's own thread. Undefined where that would hold up a slider. */
  now(values: TutorValues): Result | undefined;
  later(values: TutorValues, runner: TaskRunner): Promise<Result>;
}

/** Up to this cap, and a fit to this many answers, the work is of the order of a redraw. */
const QUICK = { most: 100, answers: 1000 };

const isQuick = (values: TutorValues): boolean =>
  isPlain(values) &&
  values.most <= QUICK.most &&
  (values.tutor !== 'fitted' || values.trained * values.steps <= QUICK.answers);

const classOf = (values: TutorValues) => ({ ...scenarioOf(values), size: values.size });
const allRulesOf = (values: TutorValues) => ({ ...scenarioOf(values), rules: rulesOf(values) });

export const classStudy: Study<Watched> = {
  now: (values) => (isQuick(values) ? watchClass(classOf(values)) : undefined),
  later: (values, runner) => runner.run('watchClass', classOf(values)),
};

export const tradeOffStudy: Study<TradeOff> = {
  now: (values) => (isQuick(values) ? tradeOff(allRulesOf(values)) : undefined),
  later: (values, runner) => runner.run('tradeOff', allRulesOf(values)),
};

export const fairnessStudy: Study<Fairness> = {
  now: (values) => (values.most <= QUICK.most ? whoPays(fairnessOf(values)) : undefined),
  later: (values, runner) => runner.run('whoPays', fairnessOf(values)),
};

export const attritionStudy: Study<Attrition> = {
  now: (values) => (isQuick(values) ? attrition(scenarioOf(values)) : undefined),
  later: (values, runner) => runner.run('attrition', scenarioOf(values)),
};

export const fitsStudy: Study<AttritionFits> = {
  now: () => undefined,
  later: (values, runner) =>
    runner.run('fitAttrition', { ...scenarioOf(values), size: values.logged, mle: values.mle }),
};

/** A learning curve ends where fewer than this share of the students are left. */
const LEAST_SHARE = 0.05;

/** The share of right answers among those who are given each problem. */
export function curveOf({ practising, right }: Course): number[] {
  return practising.filter((left) => left >= LEAST_SHARE).map((left, t) => right[t] / left);
}
