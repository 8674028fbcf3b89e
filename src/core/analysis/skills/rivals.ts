/** The skill models that are set beside one another, all on one reading's answers. */
import type { Dataset } from '../../data/dataset.ts';
import { ONLY_SKILL, SKILL_JOINER } from '../../data/qmatrix.ts';
import type { SkillModel } from '../../data/read/other-columns.ts';
import { joinQ } from '../../data/read/q-matrix/join.ts';
import type { QTable } from '../../data/read/q-matrix/table.ts';
import type { Reading } from '../../data/read/reading.ts';
import { needsOf, retag } from '../../data/retag.ts';
import { InputError } from '../../text/errors.ts';
import { quoted } from '../../text/wording.ts';

export const ONE_SKILL = 'One skill';

/** One skill for everything, and one for each item. */
function extremes(data: Dataset): SkillModel[] {
  const together = data.q.items.map(() => [ONLY_SKILL]);
  const apart = data.q.items.map((item) => [item.replaceAll(SKILL_JOINER, ' & ')]);
  return [
    { name: ONE_SKILL, data: retag(data, together) },
    { name: 'One skill per item', data: retag(data, apart) },
  ];
}

/** The reading's answers under a Q-matrix file, which is joined to the items as the reader would. */
export function underTable(
  { data, itemNames, questions }: Reading,
  name: string,
  table: QTable,
): SkillModel & { readonly notices: readonly string[] } {
  const known = new Set(table.items);
  const named = itemNames.length === 0 || data.q.items.some((item) => known.has(item));
  const names = named ? [...new Set([...itemNames, ...data.q.items])] : itemNames;
  try {
    const { q, rowOf, notices } = joinQ(names, table, questions.length > 0);
    const rows = new Map(names.flatMap((item, at) => (rowOf[at] < 0 ? [] : [[item, rowOf[at]]])));
    // The reader adds "[skills]" to the name of an item that comes with several sets of them.
    const rowFor = (item: string): number =>
      rows.get(item) ??
      [...item.matchAll(/ \[/g)].flatMap(({ index }) => rows.get(item.slice(0, index)) ?? [])[0];
    return {
      name,
      notices,
      data: retag(
        data,
        data.q.items.map((item) => needsOf(q, rowFor(item))),
        q.skills,
      ),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${quoted(name)} cannot be compared. ${error.message}`);
  }
}

/** What a reading's own skills are called, unless it has none. */
export function nameOfSkills(
  { data, skillModel, mapping }: Reading,
  qMatrix?: string,
): string | undefined {
  if (qMatrix === undefined && data.q.skills.join() === ONLY_SKILL) return undefined;
  return qMatrix ?? skillModel ?? mapping.skill[0] ?? 'The file’s skills';
}

/** The reading's own skills, then `others` that go by other names, and then the two extremes. */
export function rivalsOf(
  reading: Reading,
  qMatrix: string | undefined,
  others: readonly SkillModel[],
): SkillModel[] {
  const { data } = reading;
  const name = nameOfSkills(reading, qMatrix);
  const all = [...(name === undefined ? [] : [{ name, data }]), ...others, ...extremes(data)];
  return all.filter((rival, at) => all.findIndex((other) => other.name === rival.name) === at);
}
