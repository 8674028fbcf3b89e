/** The true values of a simulated class: the typical ones, with a person's changes. */
import {
  typicalParameters,
  type Parameters,
  type ParameterSpec,
} from '../../core/inference/parameters.ts';
import { readTables, subPattern, tableGroups } from '../../core/models/cdm/base/class-table.ts';
import { simulatedDesign } from '../../core/models/simulate.ts';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { usablePart } from '../q-editor/edits.ts';
import type { TrueValue } from './fields.ts';
import { byIds, type EditedQ } from './lineage.ts';

export interface Truth {
  readonly specs: readonly ParameterSpec[];
  readonly parameters: Parameters;
  /** For each parameter, its keys in the order of `parameters`, written with ids as the settings have them. */
  readonly ids: ReadonlyMap<string, readonly string[]>;
}

const hash = (text: string): number =>
  text.split('').reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 1_000_003, 0);

/**
 * A class table's entries are chances given the earlier skills, so removing a skill changes what
 * the later ones mean. This sums it out, and the other skills are known as often as they were.
 */
function summedOut(q: QMatrix, table: ReadonlyMap<string, number>): number[] {
  const tables = readTables(q, table, 0.5);
  const chanceOf = (skills: readonly number[], pattern: number): number =>
    tables.reduce((product, { skills: own, shares }) => {
      const both = skills.filter((k) => own.includes(k));
      const placesIn = (all: readonly number[]): number[] => both.map((k) => all.indexOf(k));
      const [wanted, bits] = [subPattern(pattern, placesIn(skills)), placesIn(own)];
      return (
        product *
        shares.reduce((sum, share, s) => sum + (subPattern(s, bits) === wanted ? share : 0), 0)
      );
    }, 1);
  return tableGroups(q).flatMap((group) =>
    group.flatMap((_, k) =>
      Array.from({ length: 1 << k }, (_entry, pattern) => {
        const given = chanceOf(group.slice(0, k), pattern);
        return given > 0
          ? Math.min(1, chanceOf(group.slice(0, k + 1), pattern | (1 << k)) / given)
          : 0.5;
      }),
    ),
  );
}

/** Typical values are dealt along the Q-matrix as it was before any edit. Whatever is new picks one by its id. */
export function truthOf(
  specs: readonly ParameterSpec[],
  q: EditedQ,
  chosen: readonly TrueValue[],
  students = 0,
): Truth {
  const [named, current, origin] = [q, byIds(q), q.origin ?? q].map((each) =>
    simulatedDesign(usablePart(each), students),
  );
  const first = typicalParameters(specs, origin);
  const parameters = new Map<string, Map<string, number>>();
  const ids = new Map<string, readonly string[]>();
  for (const spec of specs.filter(({ drawn }) => !drawn)) {
    const { name, typical, per } = spec;
    const withChosen = (values: Iterable<readonly [string, number]>): Map<string, number> => {
      const changed = new Map(values);
      for (const [, of, value] of chosen.filter(([parameter]) => parameter === name)) {
        for (const key of of === null ? changed.keys() : [of])
          if (changed.has(key)) changed.set(key, value);
      }
      return changed;
    };
    const [keys, before] = [spec.keys(current), first.get(name) ?? new Map<string, number>()];
    const summed =
      per === 'skill pattern' && keys.some((key) => !before.has(key))
        ? summedOut(current.q, withChosen(before))
        : [];
    const values = withChosen(
      keys.map((key, i) => [
        key,
        before.get(key) ?? summed[i] ?? typical[hash(key) % typical.length],
      ]),
    );
    ids.set(name, keys);
    parameters.set(
      name,
      new Map(spec.keys(named).map((key, i) => [key, values.get(keys[i]) ?? typical[0]])),
    );
  }
  return { specs, parameters, ids };
}
