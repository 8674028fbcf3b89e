/** Following a student whose levels are hidden. */
import type { QMatrix } from '../../../data/qmatrix.ts';
import type { Tracer } from '../../model.ts';
import { LEAST_PROBABILITY, LEAST_WEIGHT } from '../../../math/underflow.ts';
import { hmmTracer, valuesBySkill } from '../single-skill.ts';
import type { Tables } from '../../../hmm/values.ts';
import { rateTypes, tablesAt, type LevelTables, type Population } from './population.ts';

/** One combination of levels: its share of the population, and the values that it has. */
export interface StudentType {
  readonly weight: number;
  readonly tables: Tables;
}

export function studentTypes(population: Population, tables: LevelTables): StudentType[] {
  return rateTypes(population).flatMap((type) =>
    Array.from(population.prior.levels.weights, (weight, level) => ({
      weight: type.weight * weight,
      tables: tablesAt(tables, type, level),
    })),
  );
}

/** Runs KT for every type, and updates the types' weights by Bayes' rule after each answer. */
export function mixtureTracers(sets: QMatrix, types: readonly StudentType[]): () => Tracer {
  const values = types.map(({ tables }) => valuesBySkill(tables));
  return () => {
    const tracers = values.map((own) => hmmTracer(sets, own));
    const weights = types.map(({ weight }) => weight);
    const mean = (valueOf: (tracer: Required<Tracer>) => number): number =>
      Math.min(
        1,
        tracers.reduce((sum, tracer, i) => sum + weights[i] * valueOf(tracer), 0),
      );
    return {
      predict: (item) => mean((tracer) => tracer.predict(item)),
      update(item, correct) {
        let total = 0;
        tracers.forEach((tracer, i) => {
          const chance = tracer.predict(item);
          total += weights[i] *= (correct ? chance : 1 - chance) + LEAST_PROBABILITY;
          tracer.update(item, correct);
        });
        // The floor lets a type that a long run ruled out come back.
        weights.forEach((weight, i) => (weights[i] = Math.max(weight / total, LEAST_WEIGHT)));
      },
      mastery: (skill) => mean((tracer) => tracer.mastery(skill)),
      ready: (item) => mean((tracer) => tracer.ready(item)),
    };
  };
}
