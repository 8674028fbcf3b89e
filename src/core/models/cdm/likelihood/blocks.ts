import type { Problem } from '../../../inference/problem.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import { splitNames } from '../../base/compound-keys.ts';
import { specsOf } from '../base/specs.ts';
import type { Structure } from '../base/structure.ts';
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

/** Some groups' parameters, with their keys laid end to end. `spans` says where, by group and then by block. */
export function blocksOf(
  structure: Structure,
  groups: readonly Group[],
): { blocks: Problem['blocks']; spans: [from: number, to: number][][] } {
  const specs = specsOf({ ...structure, skillSets: false, shared: undefined }).filter(
    (spec) => !spec.drawn,
  );
  const keys = groups.map(({ q }) => specs.map((spec) => spec.keys({ students: [], q })));
  const clusterOf = keys.map((own, index) =>
    own.flat().length <= LARGEST_CLUSTER ? index : undefined,
  );
  const blocks = specs.map((spec, i) => {
    const clusters = keys.flatMap((own, index) => own[i].map(() => clusterOf[index]));
    const parts = groups.flatMap((group, index) => skillsBehind(spec, group, keys[index][i]));
    return [spec.name, { spec, keys: keys.flatMap((own) => own[i]), clusters, parts }] as const;
  });
  const ends = specs.map(() => 0);
  const spans = keys.map((own) =>
    own.map(({ length }, i): [number, number] => [ends[i], (ends[i] += length)]),
  );
  return { blocks: Object.fromEntries(blocks), spans };
}
