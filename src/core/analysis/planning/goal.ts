/** What a plan is asked for, what it gives, and the 1/√n law: Coetzee 2014, Section 5. */
import { probit } from 'simple-statistics';
import { checkChoice, checkNumber, InputError, type NumberRule } from '../../text/errors.ts';
import { SEED_RULE } from '../../math/random.ts';
import { KT_NAMES, type KtName } from '../../hmm/values.ts';
import { checkGiven } from '../coetzee/design.ts';

export interface Goal<Name extends string = KtName> {
  readonly parameter: Name;
  /** How far from the truth an estimate may be. */
  readonly margin: number;
  /** The share of samples that must be within the margin. Defaults to 0.95. */
  readonly confidence?: number;
  /** Plans for a fit without the default priors and bounds. */
  readonly mle?: boolean;
  readonly seed?: number;
}

export type FullGoal<Name extends string = KtName> = Required<Goal<Name>>;

/** What simulation found for one class size. */
export interface Check {
  /** In each simulated class. Where they are fewer than planned, errors are scaled by 1/√n. */
  readonly students: number;
  readonly classes: number;
  /** The share of classes within the margin, and its 95% Monte Carlo interval. */
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

export interface Plan {
  /** Null where no size can be shown to be enough. The warnings then say why. */
  readonly students: number | null;
  /** The standard deviation of the estimate in a large class, times √n. */
  readonly unitSd: number;
  /** What simulation found for classes of that many students, unless they are too large. */
  readonly check?: Check;
  readonly warnings: readonly string[];
}

export const TOO_MANY = 'Even a billion students would not be enough.';

export function noPlan(reason: string): Plan {
  return { students: null, unitSd: Infinity, warnings: [reason] };
}

export const MARGIN_RULE = { min: 0.0001, max: 0.5 } as const;
export const CONFIDENCE_RULE = { min: 0.5, max: 0.9999 } as const;

/** The goal with its defaults filled in, or an error that names what is wrong with it. */
export function checkGoalFor<Name extends string>(
  goal: Goal<Name>,
  names: readonly Name[],
  marginRule: NumberRule,
): FullGoal<Name> {
  checkGiven('The request', goal);
  const { parameter, margin, confidence = 0.95, mle = false, seed = 1 } = goal;
  if (typeof mle !== 'boolean') throw new InputError('mle must be true or false.');
  return {
    parameter: checkChoice('The parameter', parameter, names),
    margin: checkNumber('The margin', margin, marginRule),
    confidence: checkNumber('The confidence', confidence, CONFIDENCE_RULE),
    mle,
    seed: checkNumber('The seed', seed, SEED_RULE),
  };
}

export const checkGoal = (goal: Goal): FullGoal => checkGoalFor(goal, KT_NAMES, MARGIN_RULE);

export function marginFor(unitSd: number, students: number, confidence = 0.95): number {
  return (probit((1 + confidence) / 2) * unitSd) / Math.sqrt(students);
}

export function studentsFor(
  unitSd: number,
  { margin, confidence }: Pick<Goal, 'margin' | 'confidence'>,
): number {
  return Math.max(1, Math.ceil((marginFor(unitSd, 1, confidence) / margin) ** 2));
}
