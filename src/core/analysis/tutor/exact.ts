/** What a rule does to KT's students, summed over every sequence of answers. */
import { checkNumber, InputError } from '../../text/errors.ts';
import { VECTOR_NAMES, type KtValues } from '../../hmm/values.ts';
import {
  criterionOf,
  PROBLEMS_RULE,
  readRule,
  type Criterion,
  type Rule,
} from '../../models/stopping.ts';

export interface RuleOutcome {
  /** The mean number of problems given. */
  readonly problems: number;
  /** The share of all students whom the rule stops while they do not know the skill. */
  readonly tooEarly: number;
  /** The mean number of problems given to a student who already knew it. */
  readonly overPractice: number;
  /** The share whom the rule has not stopped after the last problem. */
  readonly unfinished: number;
}

/** An outcome, with what happens at each problem until practice is over. */
export interface Course extends RuleOutcome {
  /** The share of all students who are given the problem. */
  readonly practising: readonly number[];
  /** The share of all students who are given it and answer rightly. */
  readonly right: readonly number[];
}

export interface RuleRequest {
  readonly truth: KtValues;
  /** The values behind a threshold's belief. They default to the true ones. */
  readonly tutor?: KtValues;
  readonly rule: Rule | string;
  /** The most problems that a student is given. */
  readonly most: number;
}

export function checkKtValues(whose: string, values: KtValues): void {
  const all = { ...values, forget: values?.forget ?? 0 };
  for (const name of VECTOR_NAMES) checkNumber(whose + name, all[name], { min: 0, max: 1 });
}

/** About how many scores `assessRule` follows, over all its problems. */
const WORK = 3e6;
const FEWEST_SCORES = 1000;

export function assessRule(request: RuleRequest): RuleOutcome {
  if (!request?.truth) throw new InputError('Give the truth: prior, learn, guess and slip.');
  const { truth, tutor = truth, rule, most } = request;
  checkKtValues('', truth);
  checkKtValues("The tutor's ", tutor);
  checkNumber('The most problems', most, PROBLEMS_RULE);
  const criterion = criterionOf(readRule(rule), tutor);
  const scores = Math.max(FEWEST_SCORES, WORK / Math.max(most, 20));
  const { problems, tooEarly, overPractice, unfinished } = exactCourse(
    truth,
    criterion,
    most,
    scores,
  );
  return { problems, tooEarly, overPractice, unfinished };
}

/**
 * The forward algorithm over (score, hidden state). Students with one score share a future, so a
 * list holds each score, in order, with the shares who have it without and with the skill.
 * Beliefs can double in number at each problem. Past `scores` of them, the nearest are joined.
 */
export function exactCourse(
  truth: KtValues,
  { start, goal, next }: Criterion,
  most: number,
  scores: number,
): Course {
  const { prior, learn, guess, slip, forget = 0 } = truth;
  const [practising, right]: number[][] = [[], []];
  let [problems, tooEarly, overPractice, unfinished] = [0, 0, 0, 0];
  let list = new Float64Array(6 * Math.min(scores, FEWEST_SCORES));
  let spare = new Float64Array(list.length);
  list.set([start, 1 - prior, prior]);
  let size = 3;
  // Far below the error of joining scores, which is about 1/scores² at worst.
  const negligible = scores ** -4;
  let tolerance = negligible;
  for (let t = 0; ; t++) {
    for (; size > 0 && list[size - 3] >= goal; size -= 3) tooEarly += list[size - 2];
    size = join(list, size, (tolerance = Math.max(negligible, tolerance / 2)));
    while (size > 3 * scores) size = join(list, size, (tolerance *= 4));
    let unknown = 0;
    let known = 0;
    for (let i = 0; i < size; i += 3) {
      unknown += list[i + 1];
      known += list[i + 2];
    }
    if (t === most) unfinished = Math.min(unknown + known, 1);
    if (t === most || unknown + known < negligible) break;
    practising.push(unknown + known);
    right.push(unknown * guess + known * (1 - slip));
    problems += unknown + known;
    overPractice += known;

    // Either answer keeps the scores in order or reverses them, so two runs are merged.
    if (spare.length < 2 * size) spare = new Float64Array(4 * size);
    const last = size - 3;
    const reversed =
      next(list[0], 0) > next(list[last], 0) || next(list[0], 1) > next(list[last], 1);
    const step = reversed ? -3 : 3;
    const end = reversed ? -3 : size;
    let atWrong = reversed ? last : 0;
    let atRight = atWrong;
    let ifWrong = next(list[atWrong], 0);
    let ifRight = next(list[atRight], 1);
    for (let to = 0; to < 2 * size; to += 3) {
      const correct = atWrong === end || (atRight !== end && ifRight < ifWrong);
      const from = correct ? atRight : atWrong;
      const without = list[from + 1] * (correct ? guess : 1 - guess);
      const having = list[from + 2] * (correct ? 1 - slip : slip);
      spare[to] = correct ? ifRight : ifWrong;
      spare[to + 1] = without * (1 - learn) + having * forget;
      spare[to + 2] = without * learn + having * (1 - forget);
      if (correct && (atRight += step) !== end) ifRight = next(list[atRight], 1);
      if (!correct && (atWrong += step) !== end) ifWrong = next(list[atWrong], 0);
    }
    [list, spare] = [spare, list];
    size *= 2;
  }
  return { problems, tooEarly, overPractice, unfinished, practising, right };
}

/** A share this many times its neighbour's keeps its score, which may lie right on the goal. */
const DOMINANT = 1000;

/**
 * Joins neighbouring scores at their mean, while the lesser share × the distance (the earth mover's
 * cost) stays within `tolerance` for each joined score. Returns the list's new size.
 */
function join(list: Float64Array, size: number, tolerance: number): number {
  let to = -3;
  let spent = 0;
  for (let i = 0; i < size; i += 3) {
    const share = list[i + 1] + list[i + 2];
    if (share === 0) continue;
    const held = to < 0 ? 0 : list[to + 1] + list[to + 2];
    const gap = to < 0 || list[i] === list[to] ? 0 : list[i] - list[to];
    spent += Math.min(held, share) * Math.abs(gap);
    if (to >= 0 && spent <= tolerance) {
      if (share > DOMINANT * held) list[to] = list[i];
      else if (held < DOMINANT * share) list[to] += (gap * share) / (held + share);
      list[to + 1] += list[i + 1];
      list[to + 2] += list[i + 2];
    } else {
      to += 3;
      spent = 0;
      list[to] = list[i];
      list[to + 1] = list[i + 1];
      list[to + 2] = list[i + 2];
    }
  }
  return to + 3;
}
