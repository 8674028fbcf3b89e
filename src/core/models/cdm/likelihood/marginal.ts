import type { Columns, Problem } from '../../../inference/problem.ts';
import { THETA_GRID } from '../start.ts';
import type { Structure } from '../structure.ts';
import { answerTable, type AnswerTable } from './answer-table.ts';
import { blocksOf } from './blocks.ts';
import { distinctSequences, type Group } from './groups.ts';
import { linkedInformation, type FreeValue } from './linked-information.ts';
import { learningPass, type Observer } from './learning-pass.ts';
import { startTable } from './start-table.ts';
import { staticPass } from './static-pass.ts';
import { integrateAlone, integrateLinked, type GroupPass } from './integrate.ts';

/** Someone who wants the posteriors that a pass computes on its way. */
export interface Listeners {
  readonly onProficiency?: (student: number, weights: Float64Array) => void;
  readonly observerOf?: (group: Group) => Observer;
}

/** The most numbers that are kept between the two passes over linked groups, to save a pass. */
const MOST_KEPT = 8_000_000;

/** `linkedInformation` pays where there are many groups, each with few values. */
const LEAST_GROUPS = 5;
const MOST_VALUES = 40;

/** The exact marginal likelihood of some groups' answers, with its gradient from the E-step. */
export function marginalOf(
  structure: Structure,
  groups: readonly Group[],
  { onProficiency, observerOf }: Listeners = {},
): Problem {
  const { specs, keys, blocks } = blocksOf(structure, groups);
  const linked = structure.start === 'trait' && (groups.length > 1 || Boolean(onProficiency));
  const orderless = structure.clock === 'none' && !observerOf;
  const room = linked ? MOST_KEPT / groups.length : 0;
  const distinct = groups.map((group) => distinctSequences(structure, group, !observerOf));

  function partsOn(columns: Columns<string>): (GroupPass & { answers: AnswerTable })[] {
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
        sequences: distinct[index],
        start: startTable(structure, own, answers, !linked),
        pass: orderless
          ? staticPass(group, answers)
          : learningPass(structure, group, answers, own.learn, {
              room,
              observe: observerOf?.(group),
            }),
        evidence: new Float64Array(answers.classes),
        posterior: new Float64Array(answers.classes),
      };
    });
  }

  const nodes = linked ? THETA_GRID.nodes.length : 1;
  const students = groups.reduce(
    (most, { student }) => Math.max(most, (student.at(-1) ?? -1) + 1),
    0,
  );
  const weights = new Float64Array(linked ? students * nodes : 0);
  let bound: { columns: Columns<string>; parts: ReturnType<typeof partsOn> } | undefined;

  function logLikelihood(columns: Columns<string>): number {
    if (bound?.columns !== columns) bound = { columns, parts: partsOn(columns) };
    const { parts } = bound;
    for (const { answers, start, pass } of parts) {
      answers.refresh();
      start.refresh();
      pass.begin();
    }
    const total = linked
      ? integrateLinked(parts, weights)
      : parts.reduce((sum, part) => sum + integrateAlone(part), 0);
    for (const { answers, start, pass } of parts) {
      pass.end();
      answers.differentiate();
      start.differentiate();
    }
    for (let n = 0; onProficiency && n < students; n++) {
      onProficiency(n, weights.subarray(n * nodes, (n + 1) * nodes));
    }
    return total;
  }

  const information: Problem['information'] = (offsets) => {
    if (!bound) throw new Error('The information follows an evaluation.');
    const { columns, parts } = bound;
    const free = groups.map((): FreeValue[] => []);
    specs.forEach(({ name, domain }, i) => {
      const offset = offsets.get(name);
      if (offset === undefined) return;
      const owners = keys[i].flatMap((own, group) => own.map(() => group));
      owners.forEach((group, at) =>
        free[group].push({ column: columns[name], at, place: offset + at, domain }),
      );
    });
    return linkedInformation(parts, free, weights, () => {
      for (const { gradient } of Object.values(columns)) gradient.fill(0);
      for (const { curvature } of Object.values(columns)) curvature.fill(0);
      logLikelihood(columns);
    });
  };

  const isSmall = (_: Group, index: number): boolean =>
    keys.reduce((sum, own) => sum + own[index].length, 0) <= MOST_VALUES;
  const costOf = ({ item, student, skills }: Group): number =>
    (item.length * (orderless ? 0.25 : 4) + student.length * nodes) * 2 ** skills.length;
  return {
    blocks,
    cost: groups.reduce((sum, group) => sum + costOf(group), 0),
    logLikelihood,
    ...(linked && groups.length >= LEAST_GROUPS && groups.every(isSmall) && { information }),
  };
}
