import type { Problem } from '../../../inference/problem.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import { splitNames } from '../../compound-keys.ts';
import { specsOf } from '../specs.ts';
import type { Structure } from '../structure.ts';
import type { Group } from './groups.ts';

/** Intervals take several evaluations for each value of the largest cluster. */
const LARGEST_CLUSTER = 20;

/** The skills, numbered as in the whole design, that each of a group's values bears on. */
function skillsBehind(
  { name, per }: ParameterSpec,
  { q, skills }: Group,
  keys: readonly string[],
): (readonly number[])[] {
  if (name === 'intercept') return keys.map(() => []);
  if (per === 'item') return q.skillsOf.map((own) => own.map((k) => skills[k]));
  if (per === 'item skill')
    return keys.map((key) => [skills[q.skills.indexOf(splitNames(key)[1])]]);
  return keys.map((_, k) => (per === 'skill' ? [skills[k]] : skills));
}

interface Layout {
  readonly specs: readonly ParameterSpec[];
  /** By parameter and then by group. */
  readonly keys: readonly (readonly (readonly string[])[])[];
  readonly blocks: Problem['blocks'];
}

/** Some groups' parameters, with their keys laid end to end. */
export function blocksOf(structure: Structure, groups: readonly Group[]): Layout {
  const specs = specsOf({ ...structure, skillSets: false, shared: undefined }).filter(
    (spec) => !spec.drawn,
  );
  const keys = specs.map((spec) => groups.map(({ q }) => spec.keys({ students: [], q })));
  const clusterOf = groups.map((_, index) =>
    keys.reduce((sum, own) => sum + own[index].length, 0) <= LARGEST_CLUSTER ? index : undefined,
  );
  const blocks = specs.map((spec, i) => {
    const clusters = keys[i].flatMap((own, index) => own.map(() => clusterOf[index]));
    const parts = groups.flatMap((group, index) => skillsBehind(spec, group, keys[i][index]));
    return [spec.name, { spec, keys: keys[i].flat(), clusters, parts }] as const;
  });
  return { specs, keys, blocks: Object.fromEntries(blocks) };
}
