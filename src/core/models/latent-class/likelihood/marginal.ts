import type { Columns, Problem } from '../../../estimation/problem.ts';
import { NO_GRID } from '../../../math/quadrature.ts';
import { specsOf } from '../specs.ts';
import { LEAST_WEIGHT, THETA_GRID } from '../start.ts';
import type { Structure } from '../structure.ts';
import { answerTable, type AnswerTable } from './answer-table.ts';
import { studentsOf, type Group } from './groups.ts';
import { learningPass, type Observer } from './learning-pass.ts';
import type { Pass } from './pass.ts';
import { startTable, type StartTable } from './start-table.ts';
import { staticPass } from './static-pass.ts';

/** Someone who wants the posteriors that a pass computes on its way. */
export interface Listeners {
  readonly onProficiency?: (student: number, weights: Float64Array) => void;
  readonly observerOf?: (group: Group) => Observer;
}

/** A group, ready to be evaluated. */
interface Part {
  readonly answers: AnswerTable;
  readonly start: StartTable;
  readonly pass: Pass;
  /** The current chain's likelihood from each class, and at each node. */
  readonly byClass: Float64Array;
  readonly byNode: Float64Array;
  readonly posterior: Float64Array;
}

/** Weighs a chain's evidence by the first distribution at each node. */
function weighNodes({ start: { shares }, byClass, byNode }: Part, weights: Float64Array): number {
  let total = 0;
  for (let g = 0, at = 0; g < byNode.length; g++) {
    let sum = 0;
    for (let c = 0; c < byClass.length; c++) sum += shares[at++] * byClass[c];
    byNode[g] = sum;
    total += weights[g] *= sum;
  }
  for (let g = 0; g < byNode.length; g++) weights[g] = Math.max(weights[g] / total, LEAST_WEIGHT);
  return Math.log(total);
}

/** The expected count of each first class among `copies` students, given the nodes' posterior. */
function weighClasses(part: Part, weights: Float64Array, copies: number): void {
  const { start, byClass, byNode, posterior } = part;
  const { shares, slopes } = start;
  for (let g = 0, at = 0; g < byNode.length; g++) {
    const weight = (copies * weights[g]) / byNode[g];
    for (let c = 0; c < byClass.length; c++, at++) {
      const slope = weight * byClass[c];
      slopes[at] += slope;
      posterior[c] = slope * shares[at] + (g > 0 ? posterior[c] : 0);
    }
  }
}

/**
 * The exact likelihood of some groups' answers, with their parameters' keys laid end to end.
 * Proficiency touches only the first state, so one backward pass over a chain serves every node,
 * and a student's chains in different groups meet only in the weights of the nodes.
 */
export function marginalOf(
  structure: Structure,
  groups: readonly Group[],
  { onProficiency, observerOf }: Listeners = {},
): Problem {
  const specs = specsOf({ ...structure, skillSets: false }).filter((spec) => !spec.drawn);
  const keys = specs.map((spec) => groups.map(({ q }) => spec.keys({ students: [], q })));
  const mixed = structure.start !== 'trait' || (groups.length === 1 && !onProficiency);
  const grid = mixed ? NO_GRID : THETA_GRID;
  const orderless = structure.clock === 'none' && !observerOf;

  function partsOn(columns: Columns<string>): Part[] {
    const offsets = specs.map(() => 0);
    return groups.map((group, index) => {
      const own = Object.fromEntries(
        specs.map(({ name }, i) => {
          const span = [offsets[i], (offsets[i] += keys[i][index].length)] as const;
          const { value, gradient, curvature } = columns[name];
          const views = [value, gradient, curvature].map((array) => array.subarray(...span));
          return [name, { value: views[0], gradient: views[1], curvature: views[2] }];
        }),
      );
      const answers = answerTable(structure, group.q, own, orderless);
      return {
        answers,
        start: startTable(structure, own, answers, mixed),
        pass: orderless
          ? staticPass(group, answers)
          : learningPass(structure, group, answers, own.learn, observerOf?.(group)),
        byClass: new Float64Array(answers.classes),
        byNode: new Float64Array(grid.nodes.length),
        posterior: new Float64Array(answers.classes),
      };
    });
  }

  const students = studentsOf(structure, groups, !onProficiency && !observerOf);
  const weights = new Float64Array(grid.nodes.length);
  let bound: { columns: Columns<string>; parts: Part[] } | undefined;

  function logLikelihood(columns: Columns<string>): number {
    if (bound?.columns !== columns) bound = { columns, parts: partsOn(columns) };
    const { parts } = bound;
    for (const { answers, start, pass } of parts) {
      answers.refresh();
      start.refresh();
      pass.begin();
    }
    let total = 0;
    for (const { student, chains, copies } of students) {
      for (let g = 0; g < weights.length; g++) weights[g] = grid.weights[g];
      for (const { group, chain } of chains) {
        const part = parts[group];
        total += copies * (part.pass.backward(chain, part.byClass) + weighNodes(part, weights));
      }
      onProficiency?.(student, weights);
      for (const { group, chain } of chains) {
        weighClasses(parts[group], weights, copies);
        parts[group].pass.forward(chain, parts[group].posterior);
      }
    }
    for (const { answers, start, pass } of parts) {
      pass.end();
      answers.differentiate();
      start.differentiate();
    }
    return total;
  }

  const costOf = ({ item, student, skills }: Group): number =>
    (item.length * (orderless ? 0.25 : 4) + student.length * weights.length) * 2 ** skills.length;
  return {
    blocks: Object.fromEntries(specs.map((spec, i) => [spec.name, { spec, keys: keys[i].flat() }])),
    cost: groups.reduce((sum, group) => sum + costOf(group), 0),
    logLikelihood,
  };
}
