/** Fits pyBKT's variants skill by skill, starting from plain KT and shrinking towards it. */
import type { Dataset } from '../../../data/dataset.ts';
import type { QMatrix } from '../../../data/qmatrix.ts';
import { InputError } from '../../../text/errors.ts';
import { estimate, joinEstimations } from '../../../inference/estimate.ts';
import { addCounts, type Block, type Problem } from '../../../inference/problem.ts';
import type { Report } from '../../../runner.ts';
import type { Estimation, FitOptions } from '../../../inference/types.ts';
import { QUANTITIES } from '../../../inference/specs.ts';
import { sequencesOfSkill, splitWithItems, type ItemSequences } from '../../../hmm/sequences.ts';
import { fitSkill } from '../../../hmm/fit-skill.ts';
import { COST_PER_ANSWER, treeLikelihood } from '../../../hmm/tree-forward-backward.ts';
import { NO_ITEM } from '../base/single-skill.ts';
import { perName, SIZE, VECTOR_NAMES, type HmmName, type PerName } from '../../../hmm/values.ts';
import { forgets, offPlateau } from '../base/tables.ts';
import { classScope, createClassifier, indexedBy, type Classifier } from './classes.ts';

/** By default a class's prior is this many pseudo-observations that follow its skill's value. */
const POOLING_WEIGHT = 8;

export function fitClasses(
  data: Dataset,
  sets: QMatrix,
  options: FitOptions,
  report: Report,
): Estimation {
  if (indexedBy('prior', options.switches) === 'group' && !data.groupOf) {
    throw new InputError('A prior for each group needs data that give each student a group.');
  }
  const classifiers = perName((name) =>
    createClassifier(indexedBy(name, options.switches), data, sets),
  );
  const sequences = splitWithItems(data, sets);
  const parts = sets.skills.flatMap((_, skill) => {
    if (sequences.firstOfSkill[skill] === sequences.firstOfSkill[skill + 1]) return [];
    const part = estimate(skillProblem(sequences, skill, classifiers, options), options);
    report((skill + 1) / sets.skills.length);
    return part;
  });
  return joinEstimations(parts);
}

export function skillProblem(
  sequences: ItemSequences,
  skill: number,
  classifiers: PerName<Classifier>,
  options: FitOptions,
): Problem<HmmName> {
  const { switches } = options;
  const own = sequencesOfSkill(sequences, skill);
  const pooled = fitSkill(own, { ...options, forgets: forgets(switches), intervals: false });
  const [starts, transitions, answers] = (['prior', 'learn', 'guess'] as const).map((name) =>
    classify(sequences, skill, classifiers[name]),
  );
  const classes = {
    prior: starts,
    learn: transitions,
    forget: transitions,
    guess: answers,
    slip: answers,
  };
  // Students differ in their classes, so no prefixes are merged, and each answer is a node.
  const [roots, size] = [starts.keys.length, starts.classOf.length];
  const parent = starts.classOf.map((_, i) => roots + i - 1);
  const ends = new Float64Array(size);
  const start = own.start.map((at) => at - own.start[0]);
  for (let n = 0; n + 1 < start.length; n++) {
    parent[start[n]] = starts.classOf[start[n]];
    ends[start[n + 1] - 1] = 1;
  }
  const { expect, logLikelihood } = treeLikelihood(
    { size, flags: own.correct.subarray(own.start[0]), parent, ends },
    { roots, answer: answers.classOf, transition: transitions.classOf },
  );
  const rows = Math.max(roots, answers.keys.length, transitions.keys.length);
  const [values, counts] = [new Float64Array(SIZE * rows), new Float64Array(2 * SIZE * rows)];
  return {
    blocks: perName((name) =>
      blockOf(name, indexedBy(name, switches), classes[name].keys, pooled.values[name]),
    ),
    cost: COST_PER_ANSWER * size,
    logLikelihood(columns) {
      VECTOR_NAMES.forEach((name, j) => {
        columns[name].value.forEach((value, row) => (values[SIZE * row + j] = value));
      });
      expect(values, counts);
      VECTOR_NAMES.forEach((name, j) => {
        for (let row = 0, at = j; row < columns[name].value.length; row++, at += SIZE) {
          addCounts(columns[name], row, counts[2 * at + 1], counts[2 * at]);
        }
      });
      return logLikelihood();
    },
  };
}

/** A parameter that plain KT did not fit, which is `forget` without forgetting, has no values. */
function blockOf(name: HmmName, by: string, keys: readonly string[], pooled?: number): Block {
  const spec = { ...QUANTITIES[name], ...classScope(by) };
  if (pooled === undefined) return { spec, keys: [] };
  const start = offPlateau(pooled);
  if (by === 'skill') return { spec, keys, start };
  const penalty = { successes: POOLING_WEIGHT * start, failures: POOLING_WEIGHT * (1 - start) };
  return { spec, keys, start, penalty };
}

/** The keys of the classes in one skill's answers, and each answer's place among them. */
function classify(
  { start, firstOfSkill, item, student }: ItemSequences,
  skill: number,
  { code, key }: Classifier,
): { keys: string[]; classOf: Int32Array } {
  const first = start[firstOfSkill[skill]];
  const classOf = new Int32Array(start[firstOfSkill[skill + 1]] - first);
  const places = new Map<number, number>();
  const keys: string[] = [];
  for (let sequence = firstOfSkill[skill]; sequence < firstOfSkill[skill + 1]; sequence++) {
    for (let at = start[sequence]; at < start[sequence + 1]; at++) {
      const previous = at === start[sequence] ? NO_ITEM : item[at - 1];
      const found = code(skill, item[at], previous, student[sequence]);
      if (!places.has(found)) {
        places.set(found, keys.push(key(skill, item[at], previous, student[sequence])) - 1);
      }
      classOf[at - first] = places.get(found) ?? 0;
    }
  }
  return { keys, classOf };
}
