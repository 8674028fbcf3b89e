/** A class from HOT-DINA, traced by HOT-DINA and by a separate KT for each skill. Both know the true values. */
import type { Dataset } from '../../data/dataset.ts';
import { numberedQ } from '../../data/qmatrix.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { resolveModel } from '../../models/catalogue.ts';
import { simulate } from '../../models/simulate.ts';

export interface SideBySideRequest {
  readonly students: number;
  readonly steps: number;
  readonly seed: number;
  readonly learn: number;
  readonly guess: number;
  readonly slip: number;
  /** Every skill's discrimination. */
  readonly a: number;
  /** The most skills that a step needs. */
  readonly mostSkills: number;
}

/** Each is indexed by response × skills + skill, and holds the state before that response. */
export interface SideBySide {
  readonly data: Dataset;
  readonly knowledge: Uint8Array;
  readonly together: Float64Array;
  readonly alone: Float64Array;
}

const SKILLS = [1, 2, 3, 4];

export function traceSideBySide(request: SideBySideRequest): SideBySide {
  const { learn, guess, slip, a, mostSkills, ...size } = request;
  const sets = Array.from({ length: 15 }, (_, i) => SKILLS.filter((k) => (i + 1) & (1 << (k - 1))));
  const q = numberedQ(sets.filter(({ length }) => length <= mostSkills));
  // A value under a name that the design lacks is pooled over all of it. With b = 0, half of
  // the class starts out knowing each skill.
  const forAll = (values: Record<string, number>): Parameters =>
    new Map(Object.entries(values).map(([name, value]) => [name, new Map([['', value]])]));
  const parameters = forAll({ a, b: 0, learn, guess, slip });
  const simulation = { ...size, model: 'hot-dina', q, parameters, recordKnowledge: true };
  const { data, knowledge = new Uint8Array() } = simulate(simulation);

  function beliefs(id: string, values: Parameters): Float64Array {
    const { model, switches } = resolveModel({ model: id });
    const tracerFor = model.tracer(data, values, switches);
    const all = new Float64Array(knowledge.length);
    data.students.forEach((_, student) => {
      const tracer = tracerFor(student);
      for (let i = data.start[student]; i < data.start[student + 1]; i++) {
        for (const k of SKILLS.keys()) all[i * SKILLS.length + k] = tracer.mastery?.(k) ?? NaN;
        tracer.update(data.item[i], data.correct[i]);
      }
    });
    return all;
  }
  return {
    data,
    knowledge,
    together: beliefs('hot-dina', parameters),
    alone: beliefs('product-kt', forAll({ prior: 0.5, learn, guess, slip })),
  };
}
