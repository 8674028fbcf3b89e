import type { Design } from '../../data/dataset.ts';
import { connectedSkills, type QMatrix } from '../../data/qmatrix.ts';
import { clamp } from '../../math/clamp.ts';
import { NO_GRID } from '../../math/quadrature.ts';
import { logStayOf, TINY } from '../../math/underflow.ts';
import type { Tracer } from '../base/model.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { timePoint } from '../base/time-points.ts';
import type { Belief } from './belief.ts';
import { emissionOf, meanEmission } from './base/emission.ts';
import { factoredBelief } from './factored-belief.ts';
import { jointBeliefMaker } from './joint-belief.ts';
import { readValues, type Values } from './base/specs.ts';
import { jointShares, marginalShare, startOf } from './base/start.ts';
import { MAX_JOINT_SKILLS, trackedDesign, type Structure } from './base/structure.ts';

/** Groups of skills that are independent given proficiency, with a maker of beliefs for each. */
interface Filters {
  readonly groups: readonly (readonly number[])[];
  readonly makers: readonly (() => Belief)[];
  readonly nodeWeights: Float64Array;
}

/** Xu & Mostow 2014, Equation 9: the largest b. Models without b take the lowest prior. */
function hardestPlaces(q: QMatrix, { b, prior }: Values): number[] {
  const hardness = b ?? prior.map((chance) => -chance);
  return q.skillsOf.map((skills) =>
    skills.reduce((best, skill, i) => (hardness[skill] > hardness[skills[best]] ? i : best), 0),
  );
}

function filtersOf(
  structure: Structure,
  q: QMatrix,
  values: Values,
  parameters: Parameters,
): Filters {
  const start = startOf(structure, q, values, parameters);
  const emission = emissionOf(structure, q, values);
  const tables = Array.from(start.grid.nodes, (theta) => start.tablesAt(theta));
  const tableOf: number[] = [];
  tables[0].forEach(({ skills }, table) => skills.forEach((skill) => (tableOf[skill] = table)));
  const links = [...q.skillsOf, ...tables[0].map((table) => table.skills)];
  const groups = connectedSkills({ ...q, skillsOf: links });
  const hardest = structure.update === 'hardest' ? hardestPlaces(q, values) : undefined;
  const isJoint = (group: number[]): boolean => !hardest && group.length <= MAX_JOINT_SKILLS;
  const sharesByNode = (group: number[]): Float64Array[] => {
    const own = [...new Set(group.map((skill) => tableOf[skill]))];
    return tables.map((atNode) =>
      jointShares(
        group,
        own.map((table) => atNode[table]),
      ),
    );
  };

  if (groups.length === 1 && isJoint(groups[0])) {
    // With one group, proficiency has nothing to carry between groups and is integrated out once.
    const byNode = sharesByNode(groups[0]);
    const mixed = byNode[0].map((_, s) =>
      start.grid.weights.reduce((sum, weight, g) => sum + weight * byNode[g][s], 0),
    );
    const maker = jointBeliefMaker(q, groups[0], emission, [mixed]);
    return { groups, makers: [maker], nodeWeights: NO_GRID.weights };
  }
  const firstChances = (skill: number): Float64Array =>
    Float64Array.from(tables, (atNode) => marginalShare(atNode[tableOf[skill]], skill));
  const onChances = meanEmission(structure, q, emission);
  const factored = { q, emission: onChances, nodes: tables.length, firstChances, hardest };
  const makers = groups.map((group) =>
    isJoint(group)
      ? jointBeliefMaker(q, group, emission, sharesByNode(group))
      : () => factoredBelief(factored),
  );
  return { groups, makers, nodeWeights: start.grid.weights };
}

/**
 * Tracers that start from the population's prior. Each answer updates its own group of skills and
 * the weights of the proficiency nodes, through which it informs every other group.
 */
export function tracerMaker(
  structure: Structure,
  design: Design,
  parameters: Parameters,
): () => Tracer {
  const values = readValues(structure, design, parameters);
  const { q } = trackedDesign(structure, design);
  const { groups, makers, nodeWeights } = filtersOf(structure, q, values, parameters);
  const groupOf = new Int32Array(q.skills.length);
  groups.forEach((skills, group) => skills.forEach((skill) => (groupOf[skill] = group)));
  const logStay = values.learn?.map(logStayOf);
  const scratch = new Float64Array(nodeWeights.length);

  return () => {
    const weights = nodeWeights.slice();
    const beliefs = new Map<number, { belief: Belief; time: number }>();
    const chances = new Float64Array(weights.length);
    let predicted = -1;
    let step = 0;

    const learn = (belief: Belief, skills: readonly number[], steps: number): void => {
      for (const k of skills) if (logStay[k] < 0) belief.learn(k, steps * logStay[k]);
    };
    /** Under the step clock, a group catches up on the steps that have passed when next needed. */
    const beliefAbout = (skill: number): Belief => {
      const group = groupOf[skill];
      const time = timePoint(step, structure.testLength);
      let entry = beliefs.get(group);
      if (!entry) beliefs.set(group, (entry = { belief: makers[group](), time: 0 }));
      if (entry.time < time) learn(entry.belief, groups[group], time - entry.time);
      entry.time = time;
      return entry.belief;
    };
    const mix = (byNode: Float64Array): number => {
      let sum = 0;
      for (let g = 0; g < weights.length; g++) sum += weights[g] * byNode[g];
      return clamp(sum, 0, 1);
    };
    const known = (skills: readonly number[]): number => {
      beliefAbout(skills[0]).known(skills, scratch);
      return mix(scratch);
    };
    const predict = (item: number): number => {
      if (predicted !== item) beliefAbout(q.skillsOf[item][0]).predict(item, chances);
      predicted = item;
      return mix(chances);
    };
    const reweigh = (correct: number): void => {
      let total = 0;
      for (let g = 0; g < weights.length; g++) {
        total += weights[g] *= correct ? chances[g] : 1 - chances[g];
      }
      for (let g = 0; g < weights.length; g++) {
        weights[g] = Math.max(weights[g] / total, TINY);
      }
    };

    return {
      predict,
      mastery: (skill) => known([skill]),
      ready: (item) => known(q.skillsOf[item]),
      update(item, correct) {
        predict(item);
        reweigh(correct);
        predicted = -1;
        const belief = beliefAbout(q.skillsOf[item][0]);
        belief.observe(item, correct);
        if (structure.clock === 'practice') learn(belief, q.skillsOf[item], 1);
        if (structure.clock === 'step') step++;
      },
    };
  };
}

export function filterNotices(structure: Structure, design: Design): string[] {
  if (structure.update === 'hardest') return [];
  const sizes = connectedSkills(trackedDesign(structure, design).q).map((group) => group.length);
  const factored = sizes.reduce((sum, size) => (size > MAX_JOINT_SKILLS ? sum + size : sum), 0);
  if (factored === 0) return [];
  return [
    `${factored} skills are linked in groups of more than ${MAX_JOINT_SKILLS}, so they are followed by a factored filter: a close approximation that treats them as independent after each answer.`,
  ];
}
