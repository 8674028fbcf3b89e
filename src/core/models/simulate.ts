import type { Dataset, Design, Schedule } from '../data/dataset.ts';
import { PAPER_Q, SEPARATE_Q, type QMatrix } from '../data/qmatrix.ts';
import { checkNumber, InputError } from '../text/errors.ts';
import { createRandom, randomIndex, SEED_RULE } from '../math/random.ts';
import { resolveModel, type ModelChoice } from './catalogue.ts';
import { checkQMatrix, checkValues } from './input-checks.ts';
import type { Model } from './model.ts';
import {
  toParameters,
  typicalParameters,
  valuesOf,
  type Parameters,
  type ParameterValue,
} from '../inference/parameters.ts';
import { trackedSkills } from './tracing.ts';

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

/** Separate skills for the models that trace one skill at a time, and the paper's for the rest. */
export function defaultQ({ dimensions }: Model): QMatrix {
  return dimensions.time === 'dynamic' &&
    dimensions.skills === 'single' &&
    dimensions.noise !== 'none'
    ? SEPARATE_Q
    : PAPER_Q;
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

export function simulate(request: SimulationRequest): Simulation {
  const { model, switches } = resolveModel(request);
  const schedule = randomSchedule(request);
  const specs = model.parameters(switches);
  const chosen: Parameters = request.parameters ?? new Map();
  checkValues(specs, chosen);
  const given = new Map([...typicalParameters(specs, schedule), ...chosen]);
  const leftOut = specs.find(({ name, drawn }) => !drawn && !chosen.has(name));
  const spare = [...chosen.keys()].find((name) => !specs.some((spec) => spec.name === name));
  if (leftOut && spare !== undefined) {
    throw new InputError(
      `${model.name} has no parameter "${spare}", and "${leftOut.name}" is not given.`,
    );
  }
  const values = specs
    .filter((spec) => !spec.drawn)
    .flatMap((spec): ParameterValue[] => {
      const column = valuesOf(spec, schedule, given);
      return spec.keys(schedule).map((of, i) => ({
        name: spec.name,
        of,
        estimate: column[i],
      }));
    });

  const learnerFor = model.learner(schedule, toParameters(values), switches);
  const correct = new Uint8Array(schedule.item.length);
  const skills = request.recordKnowledge ? trackedSkills(model, schedule.q).length : 0;
  checkNumber('Answers × skills', correct.length * skills, { min: 0, max: MAX_RECORDED_STATES });
  const knowledge = new Uint8Array(correct.length * skills);
  let hidden = false;
  schedule.students.forEach((of, student) => {
    const learner = learnerFor(student, createRandom(request.seed, ANSWER_STREAM, student));
    hidden = skills > 0 && learner.knows !== undefined;
    for (let i = schedule.start[student]; i < schedule.start[student + 1]; i++) {
      for (let k = 0; k < skills; k++) knowledge[i * skills + k] = learner.knows?.(k) ? 1 : 0;
      correct[i] = learner.answer(schedule.item[i]);
    }
    for (const [name, estimate] of Object.entries(learner.drawn ?? {})) {
      values.push({ name, of, estimate });
    }
  });
  return {
    data: { ...schedule, correct },
    truth: toParameters(values),
    knowledge: hidden ? knowledge : undefined,
  };
}
