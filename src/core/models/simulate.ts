import type { Dataset, Design, Schedule } from '../data/dataset.ts';
import { combineSkills, numberedQ, PAPER_Q, SEPARATE_Q, type QMatrix } from '../data/qmatrix.ts';
import { checkNumber, InputError } from '../text/errors.ts';
import { createRandom, randomIndex, SEED_RULE } from '../math/random.ts';
import { resolveModel, type ModelChoice } from './catalogue.ts';
import { checkQMatrix, checkValues, completeSwitches } from './input-checks.ts';
import type { Learner, Model } from './base/model.ts';
import {
  toParameters,
  typicalParameters,
  valuesOf,
  type Parameters,
  type ParameterSpec,
  type ParameterValue,
} from '../inference/parameters.ts';
import { readRule, tutorOf, type Rule } from './stopping.ts';
import { trackedSkills } from './base/tracing.ts';

const MAX_SIMULATED_ANSWERS = 5_000_000;
const MAX_RECORDED_STATES = 500_000_000;

export interface ClassRequest {
  readonly q: QMatrix;
  readonly students: number;
  readonly steps: number;
  readonly seed: number;
}

export interface SimulationRequest extends ModelChoice, ClassRequest {
  /** A parameter that is left out takes its typical values. */
  readonly parameters?: Parameters;
  /** Whether to record what each student truly knew at each step. */
  readonly recordKnowledge?: boolean;
  /** A rule, such as `threshold:0.95`, that ends practice on each skill. `steps` is then the most. */
  readonly stop?: Rule | string;
}

export interface Simulation {
  readonly data: Dataset;
  /** Every true value, with those that were drawn for the students. */
  readonly truth: Parameters;
  /** 1 where a tracked skill was known at an answer, indexed by response × skills + skill. */
  readonly knowledge?: Uint8Array;
}

// Each student has streams of their own, so a larger class extends a smaller one.
const ITEM_STREAM = 0;
const ANSWER_STREAM = 1;
const REDRAW_STREAM = 2;

const THREE_ITEMS_EACH = numberedQ([1, 2, 3, 4].flatMap((k) => [[k], [k], [k]]));

/**
 * Separate skills for the models that trace one skill at a time, with several items each where items
 * have values of their own. The paper's for the rest.
 */
export function defaultQ(model: Model): QMatrix {
  if (model.tracks !== 'skill sets' || model.dimensions.skills !== 'single') return PAPER_Q;
  const byItem = model.parameters(completeSwitches(model)).some(({ per }) => per === 'item');
  return byItem ? THREE_ITEMS_EACH : SEPARATE_Q;
}

/** The names of a simulated class, which is dealt into two groups. */
export function simulatedDesign(q: QMatrix, students: number): Design {
  return {
    students: Array.from({ length: students }, (_, student) => `s${student + 1}`),
    groupOf: Array.from({ length: students }, (_, student) => `group${(student % 2) + 1}`),
    q,
  };
}

/** A class whose students meet items at random (Xu & Mostow 2014, Section 4.1). */
export function randomSchedule({ q, students, steps, seed }: ClassRequest): Schedule {
  const size = { min: 1, max: MAX_SIMULATED_ANSWERS, whole: true };
  checkNumber('The number of students', students, size);
  checkNumber('The number of steps', steps, size);
  checkNumber('Students × steps', students * steps, size);
  checkNumber('The seed', seed, SEED_RULE);
  checkQMatrix(q);
  if (q.items.length === 0) throw new InputError('The Q-matrix has no step that needs a skill.');
  const item = new Int32Array(students * steps);
  for (let student = 0; student < students; student++) {
    const random = createRandom(seed, ITEM_STREAM, student);
    for (let t = 0; t < steps; t++) item[student * steps + t] = randomIndex(random, q.items.length);
  }
  return {
    ...simulatedDesign(q, students),
    start: Int32Array.from({ length: students + 1 }, (_, student) => student * steps),
    item,
  };
}

/** Every value of `specs` in a design. A parameter that is not `chosen` takes its typical ones. */
export function trueValues(
  specs: readonly ParameterSpec[],
  design: Design,
  chosen: Parameters,
): ParameterValue[] {
  const given = new Map([...typicalParameters(specs, design), ...chosen]);
  return specs.flatMap((spec) => {
    const column = valuesOf(spec, design, given);
    return spec.keys(design).map((of, i) => ({ name: spec.name, of, estimate: column[i] }));
  });
}

/** The true values of a request, but for the drawn ones, and the maker of its students. */
export function learnersOf(
  request: Pick<SimulationRequest, 'model' | 'switches' | 'parameters' | 'seed'>,
  design: Design,
): { values: ParameterValue[]; learnerFor: (student: number) => Learner } {
  const { model, switches } = resolveModel(request);
  const specs = model.parameters(switches);
  const chosen: Parameters = request.parameters ?? new Map();
  checkValues(specs, chosen);
  const leftOut = specs.find(({ name, drawn }) => !drawn && !chosen.has(name));
  const spare = [...chosen.keys()].find((name) => !specs.some((spec) => spec.name === name));
  if (leftOut && spare !== undefined) {
    throw new InputError(
      `${model.name} has no parameter "${spare}", and "${leftOut.name}" is not given.`,
    );
  }
  const shared = specs.filter((spec) => !spec.drawn);
  const values = trueValues(shared, design, chosen);
  const make = model.learner(design, toParameters(values), switches);
  return {
    values,
    learnerFor: (student) => make(student, createRandom(request.seed, ANSWER_STREAM, student)),
  };
}

export function simulate(request: SimulationRequest): Simulation {
  const { model, switches } = resolveModel(request);
  const schedule = randomSchedule(request);
  const { values, learnerFor } = learnersOf(request, schedule);
  const rule = request.stop === undefined ? undefined : readRule(request.stop);
  const tracerFor =
    rule?.kind === 'threshold' ? model.tracer(schedule, toParameters(values), switches) : undefined;
  const sets = combineSkills(schedule.q);
  const start = new Int32Array(schedule.start.length);
  const item = new Int32Array(schedule.item.length);
  const correct = new Uint8Array(item.length);
  const skills = request.recordKnowledge ? trackedSkills(model, schedule.q).length : 0;
  checkNumber('Answers × skills', correct.length * skills, { min: 0, max: MAX_RECORDED_STATES });
  const knowledge = new Uint8Array(correct.length * skills);
  let hidden = false;
  let i = 0;
  schedule.students.forEach((of, student) => {
    const learner = learnerFor(student);
    const tutor =
      rule &&
      tutorOf(rule, sets, tracerFor?.(student), createRandom(request.seed, REDRAW_STREAM, student));
    hidden = skills > 0 && learner.knows !== undefined;
    for (let step = schedule.start[student]; step < schedule.start[student + 1]; step++, i++) {
      const chosen = tutor ? tutor.choose(schedule.item[step]) : schedule.item[step];
      if (chosen === undefined) break;
      for (let k = 0; k < skills; k++) knowledge[i * skills + k] = learner.knows?.(k) ? 1 : 0;
      item[i] = chosen;
      correct[i] = learner.answer(chosen);
      tutor?.see(chosen, correct[i]);
    }
    start[student + 1] = i;
    for (const [name, estimate] of Object.entries(learner.drawn ?? {})) {
      values.push({ name, of, estimate });
    }
  });
  if (i === 0) throw new InputError('The rule stops every student before their first answer.');
  return {
    data: { ...schedule, start, item: item.slice(0, i), correct: correct.slice(0, i) },
    truth: toParameters(values),
    knowledge: hidden ? knowledge.subarray(0, i * skills) : undefined,
  };
}
