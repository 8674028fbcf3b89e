/** The five dimensions of Xu & Mostow 2014, and distances between points among them. */
import { catalogue } from '../../../core/models/catalogue.ts';
import type { Dimensions, Model } from '../../../core/models/base/model.ts';
import { DIMENSIONS, objectionTo, POINTS } from '../../../core/models/base/recipe.ts';

export type Dimension = keyof Dimensions;

interface Axis<Value extends string> {
  readonly label: string;
  readonly help: string;
  /** How each value is written. */
  readonly values: Readonly<Partial<Record<Value, string>>>;
}

export const AXES: { readonly [Name in Dimension]: Axis<Dimensions[Name]> } = {
  time: {
    label: 'Time',
    help: 'Whether what a student knows stays fixed, changes only between tests (such as a pre-test and a post-test), or changes from step to step.',
    values: { static: 'Static', 'time points': 'Pre/post', dynamic: 'Dynamic' },
  },
  skills: {
    label: 'Skills',
    help: 'Whether a step tests a single skill, or can need several at once.',
    values: { single: 'Single', multiple: 'Multiple' },
  },
  credit: {
    label: 'Credit',
    help: 'Who gets the credit or blame for an answer. With one skill it is the student, the skill or both. With several, their chances are multiplied, the weakest or the strongest decides, they add up equally or by weights, or they add up inside a sigmoid.',
    values: {
      'per student': 'Per student',
      'per skill': 'Per skill',
      'student + skill': 'Student + skill',
      product: 'Product',
      minimum: 'Minimum',
      maximum: 'Disjunctive (max)',
      sum: 'Compensatory (+)',
      'weighted average': 'Weighted average',
      sigmoid: 'Sigmoid',
    },
  },
  trait: {
    label: 'Latent trait',
    help: 'Whether one hidden proficiency lies behind all of a student’s skills.',
    values: { 'no trait': 'No trait', 'latent trait': 'Trait' },
  },
  noise: {
    label: 'Noise',
    help: 'Where lucky guesses and careless slips come in: nowhere, on a single skill, on each of several skills (NIDO), or on the step as a whole (DINO).',
    values: { none: 'No noise', 'slip/guess': 'Slip/guess', NIDO: 'NIDO', DINO: 'DINO' },
  },
};

export { DIMENSIONS };

export const MAPPED: readonly Model[] = catalogue.filter((model) => !model.baseline);

export function choicesOn(dimension: Dimension): { value: string; label: string }[] {
  return Object.entries<string>(AXES[dimension].values).map(([value, label]) => ({ value, label }));
}

export function labelOn(dimension: Dimension, point: Partial<Dimensions>): string {
  return choicesOn(dimension).find(({ value }) => value === point[dimension])?.label ?? '';
}

/** The dimensions on which a point departs from those that `part` gives. */
export function departures(point: Dimensions, part: Partial<Dimensions>): Dimension[] {
  return DIMENSIONS.filter((name) => name in part && point[name] !== part[name]);
}

export function modelsAt(part: Partial<Dimensions>): Model[] {
  return MAPPED.filter((model) => departures(model.dimensions, part).length === 0);
}

/** The points that are models, with the published ones first. */
const RUNNING = POINTS.filter((point) => !objectionTo(point)).toSorted(
  (x, y) => Number(modelsAt(y).length > 0) - Number(modelsAt(x).length > 0),
);

export function runningAt(part: Partial<Dimensions>): Dimensions[] {
  return RUNNING.filter((point) => departures(point, part).length === 0);
}

/** The models' points by their distance from `point`, with those first that keep what the user has just `moved`. */
export function nearest(point: Dimensions, moved: Partial<Dimensions>): Dimensions[] {
  const distance = (other: Dimensions): number =>
    DIMENSIONS.length * departures(other, moved).length + departures(other, point).length;
  return RUNNING.toSorted((x, y) => distance(x) - distance(y));
}
