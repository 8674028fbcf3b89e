/**
 * The Fisher information of any model, from its tracer alone. By the chain rule it is
 * Σ over steps of E[∇p ∇pᵀ / p(1 − p)], where p is the chance of a right answer given the answers
 * before it. The expectation is over simulated students, and ∇p is by forward differences.
 */
import { toParameters } from '../../inference/parameters.ts';
import { clamp } from '../../math/clamp.ts';
import { createRandom } from '../../math/random.ts';
import { studyOf, type StudyDesign } from './design.ts';

/** One more item for every student, before or after their others. */
export interface Extra {
  readonly item: number;
  readonly first: boolean;
  /** Their others are among so many of the first items. By default, among all. */
  readonly drawnFrom?: number;
}

export interface Sample {
  readonly design: StudyDesign;
  readonly seed: number;
  /** The students from number `from` up to `to`, each of whom has a random stream of their own. */
  readonly from: number;
  readonly to: number;
  readonly extra?: Extra;
  /** A direction d, to get the one number d′Id in place of the whole matrix I. */
  readonly along?: readonly number[];
}

const STEP = 1e-7;
/** On the edge of its domain a value's information is undefined, so it is taken just inside. */
const INSET = 1e-4;
/** Apart from the streams of simulated classes. */
const STREAM = 2 ** 29;

/** Summed over the sample's students: the lower triangle of a square matrix. */
export function informationOf(sample: Sample): Float64Array {
  const { seed, from, to, extra, along } = sample;
  const study = studyOf(sample.design);
  const { model, switches, design, values } = study;
  // Such a switch changes the tracer, and not the likelihood that is fitted.
  const afterwards = model.switches.filter(({ afterFitting }) => afterFitting);
  const exact = {
    ...switches,
    ...Object.fromEntries(afterwards.map((s) => [s.name, s.choices[0].value])),
  };
  const tracerAt = (direction: (j: number) => number): ReturnType<typeof model.tracer> => {
    const moved = values.map(({ name, of, estimate, domain: [low, high] }, j) => ({
      name,
      of,
      estimate: clamp(estimate, low + INSET, high - INSET) + STEP * direction(j),
    }));
    return model.tracer(design, toParameters(moved), exact);
  };
  const truthFor = tracerAt(() => 0);
  const movedFor = along
    ? [tracerAt((j) => along[j])]
    : values.map((_, k) => tracerAt((j) => Number(j === k)));

  const size = movedFor.length;
  const information = new Float64Array(size * size);
  for (let n = from; n < to; n++) {
    const random = createRandom(seed, STREAM, n);
    const { like, items } = study.student(n, random, extra?.drawnFrom);
    // The extra item's draw comes last, so that designs with and without it share all their others.
    const steps = items.map((item) => ({ item, draw: random(), chance: 0, correct: 0 }));
    if (extra) {
      const step = { item: extra.item, draw: random(), chance: 0, correct: 0 };
      steps.splice(extra.first ? 0 : steps.length, 0, step);
    }
    const truth = truthFor(like);
    for (const step of steps) {
      step.chance = truth.predict(step.item);
      step.correct = Number(step.draw < step.chance);
      truth.update(step.item, step.correct);
    }
    const slopes = new Float64Array(steps.length * size);
    movedFor.forEach((tracerFor, j) => {
      const tracer = tracerFor(like);
      for (let t = 0; t < steps.length; t++) {
        const { item, chance, correct } = steps[t];
        slopes[t * size + j] = (tracer.predict(item) - chance) / STEP;
        tracer.update(item, correct);
      }
    });
    steps.forEach(({ chance }, t) => {
      addOuter(information, slopes.subarray(t * size, (t + 1) * size), 1 / (chance * (1 - chance)));
    });
  }
  return information;
}

function addOuter(lower: Float64Array, slopes: Float64Array, weight: number): void {
  for (let j = 0; j < slopes.length; j++) {
    const factor = weight * slopes[j];
    if (factor === 0) continue;
    for (let k = 0, at = j * slopes.length; k <= j; k++) lower[at + k] += factor * slopes[k];
  }
}
