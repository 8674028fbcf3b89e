import type { Dataset } from '../../data/dataset.ts';
import { createColumn, type Column, type Problem } from '../../inference/problem.ts';
import { curveInformation } from './information.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { marginalLikelihood } from './marginal.ts';
import { movingLikelihood } from './moving-likelihood.ts';
import { addTerm, sourcesOf, type Structure } from './structure.ts';

/** Roughly the multiplications for each pair of values that a student's answers bear on, and their limit. */
const COST_PER_PAIR = 15;
const MOST_COST = 3e9;

/** Whether the information costs less directly than by an evaluation for each value. */
function paysDirectly({ terms }: Structure, data: Dataset, cost: number): boolean {
  const { students, start, q } = data;
  const values = terms.reduce((sum, { spec }) => sum + spec.keys(data).length, 0);
  const shareMet = (n: number): number => Math.min((start[n + 1] - start[n]) / q.items.length, 1);
  const pairs = students.reduce((sum, _, n) => sum + (shareMet(n) * values) ** 2, 0);
  return COST_PER_PAIR * pairs < Math.min(values * cost, MOST_COST);
}

/** The likelihood by a structure's own parameters: the chain rule round that by item curves. */
export function traitLikelihood(
  structure: Structure,
  data: Dataset,
): Omit<Problem, 'blocks'> & Pick<TraitLikelihood, 'proficiencies'> {
  const [a, b, c] = [0, 1, 2].map(() => createColumn(data.q.items.length));
  const curves = { a, b, c };
  const motion = { drift: createColumn(1), wander: createColumn(1) };
  const inner = structure.moves
    ? movingLikelihood(data, curves, motion, structure.moves)
    : marginalLikelihood(data, curves);
  const links = [
    ...structure.terms
      .filter(({ spec }) => spec.keys(data).length > 0)
      .map((term) => ({ ...term.spec, target: curves[term.into], sources: sourcesOf(term, data) })),
    ...Object.entries<Column>(structure.moves ? motion : {}).map(([name, target]) => ({
      name,
      target,
      sources: [[0]],
    })),
  ];
  const { cost, proficiencies, posteriors } = inner;
  const information: Problem['information'] = (offsets, size) => {
    const places = data.q.items.map((_, item) =>
      [a, b, c].map((curve) =>
        links.flatMap(({ name, target, sources }) => {
          const offset = offsets.get(name);
          return target === curve && offset !== undefined
            ? sources[item].map((at) => offset + at)
            : [];
        }),
      ),
    );
    const values = { a: a.value, b: b.value, c: c.value };
    return curveInformation(data, values, posteriors?.() ?? [], places, size);
  };
  return {
    cost,
    proficiencies,
    ...(posteriors && paysDirectly(structure, data, cost) && { information }),
    logLikelihood(columns) {
      for (const { value, gradient, curvature } of [a, b, c, motion.drift, motion.wander]) {
        for (const numbers of [value, gradient, curvature]) numbers.fill(0);
      }
      for (const { name, target, sources } of links) {
        addTerm(target.value, sources, columns[name].value);
      }
      const total = inner.evaluate();
      for (const { name, target, sources } of links) {
        const { gradient, curvature } = columns[name];
        sources.forEach((positions, item) => {
          for (const at of positions) {
            gradient[at] += target.gradient[item];
            curvature[at] += target.curvature[item];
          }
        });
      }
      return total;
    },
  };
}
