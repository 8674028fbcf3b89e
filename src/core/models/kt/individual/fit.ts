import type { Dataset } from '../../../data/dataset.ts';
import { combineSkills } from '../../../data/qmatrix.ts';
import type { Block, Column, Problem } from '../../../inference/problem.ts';
import type { FitOptions } from '../../../inference/types.ts';
import { toParameters, valuesOf } from '../../../inference/parameters.ts';
import { countUses, withBorrowing } from '../../pooling.ts';
import { sequencesOfSkill, splitBySkill } from '../../../hmm/sequences.ts';
import { byName, KT_NAMES } from '../../../hmm/values.ts';
import { fitEach } from '../fit-each.ts';
import { COST_PER_ANSWER, logitDerivatives } from '../../../hmm/class-forward-backward.ts';
import { offPlateau } from '../tables.ts';
import { mixtureOf } from './mixture.ts';
import { atLevels, rateTypes, type Population } from './population.ts';

/** The marginal likelihood of a population, started from plain KT. Blocks take their specs' names. */
export function populationProblem(
  population: Population,
  data: Dataset,
  options: FitOptions,
): Problem {
  const sets = combineSkills(data.q);
  const sequences = splitBySkill(data, sets);
  const plain = fitEach(sets.skills, (skill) => sequencesOfSkill(sequences, skill), {
    ...options,
    // Alone and unbounded, a skill may swap known and unknown, and then disagrees with the rest.
    mle: false,
    intervals: false,
  });
  const starts = toParameters(plain.estimates);
  const blocks: Record<string, Block> = {};
  for (const { centre, spread } of Object.values(population)) {
    const start = valuesOf(centre, data, starts).map(offPlateau);
    blocks[centre.name] = { spec: centre, keys: centre.keys(data), start };
    if (spread) blocks[spread.name] = { spec: spread, keys: spread.keys(data) };
  }
  const expect = mixtureOf(population, sequences, data.students.length);
  const problem: Problem = {
    blocks,
    multimodal: rateTypes(population).length > 1,
    cost: COST_PER_ANSWER * data.correct.length * rateTypes(population).length,
    logLikelihood(columns) {
      const own = byName((name) => {
        const { centre, spread } = population[name];
        return { centre: columns[centre.name], spread: spread && columns[spread.name] };
      });
      const tables = byName((name) => {
        const { centre, spread } = own[name];
        return atLevels(
          population[name].levels,
          centre.value,
          spread?.value[0] ?? 0,
          sets.skills.length,
        );
      });
      const { logLikelihood, counts } = expect(tables);
      for (const name of KT_NAMES) {
        population[name].levels.nodes.forEach((z, level) =>
          addLevel(own[name], z, tables[name][level], counts[name][level]),
        );
      }
      return logLikelihood;
    },
  };
  const { bySkill } = countUses(sets, data.item);
  return withBorrowing(
    problem,
    ({ spec }) => (spec.per === 'skill' ? bySkill : undefined),
    options,
  );
}

/** The chain rule through logit(table[k]) = logit(centre) + spread × z. */
function addLevel(
  { centre, spread }: { centre: Column; spread?: Column },
  z: number,
  table: Float64Array,
  counts: Float64Array,
): void {
  for (let k = 0; k < table.length; k++) {
    const { score, information } = logitDerivatives(table, counts, k);
    const at = k % centre.value.length;
    const slope = 1 / (centre.value[at] * (1 - centre.value[at]));
    centre.gradient[at] += score * slope;
    centre.curvature[at] += information * slope * slope;
    if (!spread) continue;
    spread.gradient[0] += score * z;
    spread.curvature[0] += information * z * z;
  }
}
