/** The Tutor view's sliders against a bare redraw, and the exact outcomes at their hardest. */
import { BASELINE } from '../../src/core/analysis/coetzee/design.ts';
import { assessRule, exactCourse } from '../../src/core/analysis/tutor/exact.ts';
import { criterionOf, readRule } from '../../src/core/models/stopping.ts';
import { inBrowser } from '../browser.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { slider } from './browser.ts';

/** Answers say so little that beliefs never merge, and most students practise for long. */
const NOISY = { prior: 0.2, learn: 0.005, guess: 0.45, slip: 0.4 };

async function exact(truth: typeof NOISY, rule: string, most: number): Promise<Row> {
  const request = { truth, rule, most };
  const found = assessRule(request);
  const finer = exactCourse(truth, criterionOf(readRule(rule), truth), most, 1.2e7 / most);
  const gap = (name: keyof typeof found): string =>
    Math.abs(found[name] - finer[name]).toExponential(0);
  return {
    work: `${rule} over ${most} problems at ${Object.values(truth).join(', ')}`,
    ours: duration(await secondsOf(() => assessRule(request), 0.1)),
    peer: `With 4 times the scores, problems moves ${gap('problems')} and tooEarly ${gap('tooEarly')}`,
  };
}

export default async function* (): AsyncGenerator<Row> {
  yield await exact(BASELINE, 'threshold:0.95', 30);
  yield await exact(NOISY, 'threshold:0.99', 500);
  yield await exact(NOISY, 'average:0.75:0.1', 500);
  yield* inBrowser(async function* (open) {
    yield await slider(open, 'tutor?tab=trade-off', 'Learn');
    yield await slider(
      open,
      'tutor?tab=trade-off&prior=0.1&learn=0.05&slip=0.2&guess=0.3',
      'Guess',
    );
    yield await slider(open, 'tutor?tab=fairness', 'Guess');
    yield await slider(open, 'tutor?tab=attrition', 'Learn');
  });
}
