import type { Design } from '../../../data/dataset.ts';
import type { QMatrix } from '../../../data/qmatrix.ts';
import type { Switches } from '../../../inference/types.ts';
import type { Parameters } from '../../../inference/parameters.ts';
import { perSkill } from '../../../inference/specs.ts';
import { splitClassKey } from '../../base/compound-keys.ts';
import type { HmmValues, ValueAt } from '../base/single-skill.ts';
import { perName, type HmmName } from '../../../hmm/values.ts';
import { forgets, tablesOf } from '../base/tables.ts';
import { createClassifier, indexedBy } from './classes.ts';

/** Each student's values. A class that `parameters` lacks gets its own skill's pooled value. */
export function classValues(
  design: Design,
  sets: QMatrix,
  parameters: Parameters,
  switches: Switches,
): (student: number) => HmmValues {
  const classed = (name: HmmName): boolean =>
    indexedBy(name, switches) !== 'skill' && (name !== 'forget' || forgets(switches));
  const pooled = new Map(
    Object.entries(
      perName((name) => {
        const values = parameters.get(name) ?? new Map<string, number>();
        return classed(name) ? poolBySkill(values) : values;
      }),
    ),
  );
  const bySkill = tablesOf(perSkill, { ...design, q: sets }, pooled, switches);
  const readers = perName((name): ((student: number) => ValueAt) => {
    const table = bySkill[name];
    if (!classed(name)) return () => (skill) => table[skill];
    const { code, key } = createClassifier(indexedBy(name, switches), design, sets);
    const found = new Map<number, number>();
    return (student) => (skill, item, previous) => {
      const at = code(skill, item, previous, student);
      const value =
        found.get(at) ??
        parameters.get(name)?.get(key(skill, item, previous, student)) ??
        table[skill];
      found.set(at, value);
      return value;
    };
  });
  return (student) => perName((name) => readers[name](student));
}

/** The mean of each skill's classes. A key without a class counts for the skill that it names. */
function poolBySkill(values: ReadonlyMap<string, number>): Map<string, number> {
  const pools = new Map<string, { sum: number; count: number }>();
  for (const [key, value] of values) {
    const skill = splitClassKey(key)?.skill ?? key;
    const { sum, count } = pools.get(skill) ?? { sum: 0, count: 0 };
    pools.set(skill, { sum: sum + value, count: count + 1 });
  }
  return new Map([...pools].map(([skill, { sum, count }]) => [skill, sum / count]));
}
