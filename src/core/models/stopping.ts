/** The rules by which a tutor stops practice. */
import { logit } from '../math/logistic.ts';
import { randomIndex, type Random } from '../math/random.ts';
import { checkNumber, InputError, type NumberRule } from '../text/errors.ts';
import { quoted } from '../text/wording.ts';
import type { QMatrix } from '../data/qmatrix.ts';
import { condition, transition } from '../hmm/filter.ts';
import type { KtValues } from '../hmm/values.ts';
import type { Tracer } from './base/model.ts';

export const RULE_KINDS = ['threshold', 'streak', 'average', 'fixed'] as const;
export type RuleKind = (typeof RULE_KINDS)[number];

export function byKind<T>(entry: (kind: RuleKind) => T): Record<RuleKind, T> {
  return Object.fromEntries(RULE_KINDS.map((kind) => [kind, entry(kind)])) as Record<RuleKind, T>;
}

export interface Rule {
  readonly kind: RuleKind;
  /** The belief, run of right answers, average or number of problems that ends practice. */
  readonly level: number;
  /** The newest answer's share of a moving average. */
  readonly weight?: number;
}

export const USUAL_WEIGHT = 0.3;
export const PROBLEMS_RULE = { min: 0, max: 10_000, whole: true } as const;
const SHARE = { min: 0, max: 1 } as const;
const LEVELS: Record<RuleKind, NumberRule> = {
  threshold: SHARE,
  streak: PROBLEMS_RULE,
  average: SHARE,
  fixed: PROBLEMS_RULE,
};

export const RULE_FORMS = 'threshold:0.95, streak:3, average:0.75 or fixed:10';

/** Checks a rule, or reads one from its text. `average:0.75:0.2` also gives the weight. */
export function readRule(given: Rule | string): Rule {
  const text =
    typeof given === 'object' && given
      ? [given.kind, given.level, given.weight ?? []].flat().join(':')
      : String(given);
  const [name, ...parts] = text.split(':');
  const kind = RULE_KINDS.find((candidate) => candidate === name);
  const numbers = parts.map((part) => (part.trim() === '' ? NaN : Number(part)));
  const [level = NaN, weight = USUAL_WEIGHT] = numbers;
  if (!kind || Number.isNaN(level + weight) || parts.length > (kind === 'average' ? 2 : 1)) {
    throw new InputError(`A rule is written like ${RULE_FORMS}, not ${quoted(text)}.`);
  }
  checkNumber(`The level of the ${kind} rule`, level, LEVELS[kind]);
  if (kind !== 'average') return { kind, level };
  if (level === 1) throw new InputError('A moving average never reaches 1. Give a lower level.');
  return { kind, level, weight: checkNumber('The weight of the newest answer', weight, SHARE) };
}

/** Every rule keeps one score for a student, and stops practice once it is at least `goal`. */
export interface Criterion {
  readonly start: number;
  readonly goal: number;
  /** For either answer it is monotone in the score, and in the same direction for both. */
  readonly next: (score: number, correct: number) => number;
}

/** A score that equals the goal on paper may fall short of it by rounding. */
const ROUNDING = 1e-12;

const NO_MODEL: KtValues = { prior: 0, learn: 0, guess: 0, slip: 0 };

/** A threshold's score is the log-odds of the `tutor`'s belief, after the chance to learn. */
export function criterionOf(rule: Rule, tutor: KtValues = NO_MODEL): Criterion {
  const { kind, level, weight = USUAL_WEIGHT } = rule;
  const { prior, learn, guess, slip, forget } = tutor;
  const next: Record<RuleKind, Criterion['next']> = {
    threshold: (belief, correct) =>
      transition(condition(belief, correct, guess, slip), learn, forget),
    streak: (run, correct) => (run + 1) * correct,
    average: (mean, correct) => (1 - weight) * mean + weight * correct,
    fixed: (problems) => problems + 1,
  };
  const [start, goal] = kind === 'threshold' ? [logit(prior), logit(level)] : [0, level];
  return { start, goal: goal - ROUNDING, next: next[kind] };
}

/** How many of `answers` a student gives before the rule stops them, or −1 if it never does. */
export function stopTime({ start, goal, next }: Criterion, answers: ArrayLike<number>): number {
  let score = start;
  for (let t = 0; t < answers.length; t++) {
    if (score >= goal) return t;
    score = next(score, answers[t]);
  }
  return score >= goal ? answers.length : -1;
}

interface Tutor {
  /** The planned item, or another if its skills are mastered. Undefined once they all are. */
  choose(planned: number): number | undefined;
  see(item: number, correct: number): void;
}

/**
 * One student's tutor, which applies `rule` to each skill set. A threshold is held against the true
 * model's belief, or against its chance of a right answer where it tracks no mastery.
 */
export function tutorOf(
  rule: Rule,
  sets: QMatrix,
  tracer: Tracer | undefined,
  random: Random,
): Tutor {
  const { start, goal, next } = criterionOf(rule);
  const scores = new Float64Array(sets.skills.length).fill(start);
  const setOf = (item: number): number => sets.skillsOf[item][0];
  const scoreOf = (item: number): number =>
    tracer ? logit(tracer.ready?.(item) ?? tracer.predict(item)) : scores[setOf(item)];
  const mastered = new Set<number>();
  let open = [...sets.items.keys()];
  return {
    choose(planned) {
      for (let item = planned; open.length > 0; item = open[randomIndex(random, open.length)]) {
        if (mastered.has(setOf(item))) continue;
        if (scoreOf(item) < goal) return item;
        mastered.add(setOf(item));
        open = open.filter((other) => !mastered.has(setOf(other)));
      }
      return undefined;
    },
    see(item, correct) {
      if (tracer) tracer.update(item, correct);
      else scores[setOf(item)] = next(scores[setOf(item)], correct);
    },
  };
}
