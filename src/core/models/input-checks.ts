/** Checks on what a program hands to the library. Types do not bind a caller in JavaScript. */
import type { Dataset, Design } from '../data/dataset.ts';
import { identityQ, type QMatrix } from '../data/qmatrix.ts';
import { count, quoted } from '../text/wording.ts';
import { checkChoice, checkNumber, InputError } from '../text/errors.ts';
import { clamp } from '../math/clamp.ts';
import type { Switches } from '../inference/types.ts';
import type { Model, Tracer } from './base/model.ts';
import type { Parameters, ParameterSpec } from '../inference/parameters.ts';
import { LEAST_FORECAST, trackedSkills } from './base/tracing.ts';

function checkList(label: string, list: unknown, length?: number): void {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) {
    throw new InputError(`${label} must be an array.`);
  }
  const found = (list as unknown[]).length;
  if (length !== undefined && found !== length) {
    throw new InputError(`${label} must hold ${count(length, 'value')}, not ${found}.`);
  }
}

function checkNames(label: string, names: readonly string[]): void {
  checkList(label, names);
  const seen = new Set<string>();
  for (const name of names) {
    if (typeof name !== 'string') throw new InputError(`${label} must hold names, as strings.`);
    if (seen.has(name)) throw new InputError(`${label} holds ${quoted(name)} twice.`);
    seen.add(name);
  }
}

/** Cheap enough for a hot loop: the message is made only on failure. */
function checkIndex(label: string, index: number, size: number): number {
  if (Number.isInteger(index) && index >= 0 && index < size) return index;
  return checkNumber(label, index, { min: 0, max: size - 1, whole: true });
}

function checkAnswer(correct: number | boolean): number {
  return typeof correct === 'boolean' ? Number(correct) : checkIndex('The answer', correct, 2);
}

export function checkQMatrix(q: QMatrix): void {
  checkNames('q.items', q?.items);
  checkNames('q.skills', q.skills);
  checkList('q.skillsOf', q.skillsOf, q.items.length);
  q.skillsOf.forEach((skills, item) => {
    checkList('Each row of q.skillsOf', skills);
    if (skills.length === 0) {
      throw new InputError(`The step ${quoted(q.items[item])} needs no skill in the Q-matrix.`);
    }
    for (const skill of skills) checkIndex('A skill in q.skillsOf', skill, q.skills.length);
    if (skills.some((skill, at) => skills.indexOf(skill) < at)) {
      throw new InputError(`The step ${quoted(q.items[item])} lists one of its skills twice.`);
    }
  });
}

function checkDesign(design: Design): void {
  checkNames('students', design?.students);
  checkQMatrix(design.q);
  if (design.groupOf) checkList('groupOf', design.groupOf, design.students.length);
}

export function checkDataset(data: Dataset): void {
  if (!data?.correct) throw new InputError('data must be a Dataset, as readData gives it.');
  checkDesign(data);
  const { students, q, start, item, correct } = data;
  checkList('correct', correct);
  checkList('item', item, correct.length);
  checkList('start', start, students.length + 1);
  const rises = start.every((at, n) => Number.isInteger(at) && (n === 0 || at >= start[n - 1]));
  if (!rises || start[0] !== 0 || start[students.length] !== correct.length) {
    throw new InputError(`start must rise from 0 to the number of answers, ${correct.length}.`);
  }
  for (let i = 0; i < correct.length; i++) {
    checkIndex('An item', item[i], q.items.length);
    checkIndex('An answer', correct[i], 2);
  }
}

const MEMBERS = {
  name: 'string',
  dimensions: 'object',
  card: 'object',
  tracks: 'string',
  switches: 'object',
  parameters: 'function',
  fit: 'function',
  tracer: 'function',
  learner: 'function',
} satisfies Partial<Record<keyof Model, string>>;

export function checkModel(model: Model): void {
  if (typeof model?.id !== 'string' || !/^[a-z][a-z0-9-]*$/.test(model.id)) {
    throw new InputError(
      'A model needs an id of small letters, digits and hyphens, such as "my-kt".',
    );
  }
  for (const [member, type] of Object.entries(MEMBERS)) {
    const own = model[member as keyof Model];
    if (own && typeof own === type) continue;
    throw new InputError(`The model "${model.id}" needs its "${member}", of type ${type}.`);
  }
}

/** A constant that the skills' own terms can absorb has no key here, and a fit may lack it. */
const SMALLEST: Design = { students: [''], q: identityQ(['']) };

/** Refuses a value that is out of its domain. */
export function checkValues(specs: readonly ParameterSpec[], parameters: Parameters): void {
  if (!(parameters instanceof Map) || ![...parameters.values()].every((v) => v instanceof Map)) {
    throw new InputError('parameters must be a Map of Maps, as toParameters gives it.');
  }
  for (const { name, domain } of specs) {
    const [min, max] = domain;
    for (const [of, value] of (parameters as Parameters).get(name) ?? []) {
      if (Number.isFinite(value) && value >= min && value <= max) continue;
      checkNumber(`${name} of ${quoted(of)}`, value, { min, max });
    }
  }
}

/** A skill that has no values gets pooled ones, but one that has only some is a mistake. */
function checkComplete(
  model: Model,
  specs: readonly ParameterSpec[],
  design: Design,
  parameters: Parameters,
): void {
  const needed = specs.filter((spec) => !spec.drawn && spec.keys(SMALLEST).length > 0);
  const absent = needed.find(({ name }) => !parameters.get(name)?.size);
  if (absent) {
    throw new InputError(`${model.name} needs values of "${absent.name}", and none were given.`);
  }
  const bySkill = needed.filter(({ per }) => per === 'skill');
  const skills = bySkill[0]?.keys(design) ?? [];
  const has = ({ name }: ParameterSpec, skill: string): boolean =>
    parameters.get(name)?.has(skill) ?? false;
  // Another model's values may be by item. They name no skill, and are pooled.
  const named = bySkill.filter((spec) => skills.some((skill) => has(spec, skill)));
  for (const skill of skills) {
    const [given, missing] = [true, false].map((is) => named.find((s) => has(s, skill) === is));
    if (given && missing) {
      throw new InputError(
        `The skill ${quoted(skill)} has a value of "${given.name}", but none of "${missing.name}".`,
      );
    }
  }
}

function checkedTracer(tracer: Tracer, items: number, skills: number): Tracer {
  const [mastery, ready] = [tracer.mastery?.bind(tracer), tracer.ready?.bind(tracer)];
  return {
    predict: (item) =>
      clamp(
        tracer.predict(checkIndex('The item', item, items)),
        LEAST_FORECAST,
        1 - LEAST_FORECAST,
      ),
    update: (item, correct) =>
      tracer.update(checkIndex('The item', item, items), checkAnswer(correct)),
    mastery: mastery && ((skill) => mastery(checkIndex('The skill', skill, skills))),
    ready: ready && ((item) => ready(checkIndex('The item', item, items))),
  };
}

/** A checked value for every one of a model's switches. */
export function completeSwitches(model: Model, chosen: Switches = {}): Switches {
  const switches = Object.fromEntries(model.switches.map((s) => [s.name, s.choices[0].value]));
  for (const [name, value] of Object.entries(chosen)) {
    const values = model.switches.find((s) => s.name === name)?.choices.map((c) => c.value);
    if (!values) throw new InputError(`${model.name} has no setting "${name}".`);
    switches[name] = checkChoice(`"${name}"`, value, values);
  }
  return switches;
}

/** The same model, with tracers that refuse bad input and never forecast exactly 0 or 1. */
export function withInputChecks(model: Model): Model {
  return {
    ...model,
    tracer(design, parameters, chosen) {
      checkDesign(design);
      const switches = completeSwitches(model, chosen);
      const specs = model.parameters(switches);
      checkValues(specs, parameters);
      checkComplete(model, specs, design, parameters);
      const tracerFor = model.tracer(design, parameters, switches);
      const [items, skills] = [design.q.items.length, trackedSkills(model, design.q).length];
      return (student) =>
        checkedTracer(
          tracerFor(checkIndex('The student', student, design.students.length)),
          items,
          skills,
        );
    },
  };
}
