import { sum } from 'simple-statistics';
import {
  createColumn,
  type Column,
  type Columns,
  type Problem,
} from '../../../inference/problem.ts';
import type { Structure } from '../base/structure.ts';
import { answerTable } from './answer-table.ts';
import { blocksOf } from './blocks.ts';
import { distinctSequences, type Group } from './groups.ts';
import {
  differentiate,
  integrateAlone,
  integrateLinked,
  NODES,
  refresh,
  type GroupPass,
} from './integrate.ts';
import { learningPass } from './learning-pass.ts';
import { linkedInformation } from './linked-information.ts';
import { programOf } from './program.ts';
import { startTable } from './start-table.ts';
import { staticPass } from './static-pass.ts';

/** For the posteriors that an evaluation computes on its way. */
export interface Listeners {
  readonly onProficiency?: (student: number, weights: Float64Array) => void;
  /** Receives the smoothed distribution over a group's patterns at each of its steps. */
  readonly onMastery?: (
    group: Group,
    sequence: number,
    step: number,
    posterior: Float64Array,
  ) => void;
}

/** The most numbers that are kept between the two passes over linked groups, to save a pass. */
const MOST_KEPT = 8_000_000;

/** `linkedInformation` pays where there are many groups, each with few values. */
const LEAST_GROUPS = 5;
const MOST_VALUES = 40;

const viewOf = ({ value, gradient, curvature }: Column, span: [number, number]): Column => ({
  value: value.subarray(...span),
  gradient: gradient.subarray(...span),
  curvature: curvature.subarray(...span),
});

/** The exact marginal likelihood of some groups' answers, with its gradient from the E-step. */
export function marginalOf(
  structure: Structure,
  groups: readonly Group[],
  { onProficiency, onMastery }: Listeners = {},
): Problem {
  const { blocks, spans } = blocksOf(structure, groups);
  const linked = structure.start === 'trait' && (groups.length > 1 || Boolean(onProficiency));
  const orderless = structure.clock === 'none' && !onMastery;
  const room = linked ? MOST_KEPT / groups.length : 0;
  const students = 1 + groups.reduce((last, { student }) => Math.max(last, student.at(-1) ?? 0), 0);
  const weights = new Float64Array(linked ? students * NODES : 0);
  // By block, all groups' values end to end. Each group works on its own span of them.
  const whole = Object.entries(blocks).map(([name, { keys }]) => ({
    name,
    ...createColumn(keys.length),
  }));

  const parts = groups.map((group, index): GroupPass => {
    const columns = Object.fromEntries(
      whole.map((all, i) => [all.name, viewOf(all, spans[index][i])]),
    );
    const answers = answerTable(structure, group.q, columns, orderless);
    const start = startTable(structure, columns, answers, !linked);
    const pass = orderless
      ? staticPass(group, answers)
      : learningPass(
          programOf(structure, group, Boolean(onMastery)),
          answers,
          columns.learn ?? createColumn(0),
          room,
          onMastery?.bind(null, group),
        );
    const sequences = distinctSequences(structure, group, !onMastery);
    const [evidence, posterior] = [0, 1].map(() => new Float64Array(answers.classes));
    return { columns, sequences, answers, start, pass, evidence, posterior };
  });

  function logLikelihood(columns: Columns<string>): number {
    for (const { name, value, gradient, curvature } of whole) {
      value.set(columns[name].value);
      gradient.fill(0);
      curvature.fill(0);
    }
    parts.forEach(refresh);
    const total = linked ? integrateLinked(parts, weights) : sum(parts.map(integrateAlone));
    parts.forEach(differentiate);
    for (const { name, gradient, curvature } of whole) {
      columns[name].gradient.set(gradient);
      columns[name].curvature.set(curvature);
    }
    for (let n = 0; onProficiency && n < students; n++) {
      onProficiency(n, weights.subarray(n * NODES, (n + 1) * NODES));
    }
    return total;
  }

  const information: Problem['information'] = (offsets) => {
    const free = parts.map(({ columns }, index) =>
      whole.flatMap(({ name }, i) => {
        const [column, offset, { domain }] = [columns[name], offsets.get(name), blocks[name].spec];
        if (offset === undefined) return [];
        const first = offset + spans[index][i][0];
        return Array.from(column.value, (_, at) => ({ column, at, place: first + at, domain }));
      }),
    );
    return linkedInformation(parts, free, weights);
  };

  const small = spans.every((own) => sum(own.map(([from, to]) => to - from)) <= MOST_VALUES);
  const costOf = ({ item, student, skills }: Group): number =>
    (item.length * (orderless ? 0.25 : 4) + student.length * (linked ? NODES : 1)) *
    2 ** skills.length;
  return {
    blocks,
    cost: sum(groups.map(costOf)),
    logLikelihood,
    ...(linked && groups.length >= LEAST_GROUPS && small && { information }),
  };
}
