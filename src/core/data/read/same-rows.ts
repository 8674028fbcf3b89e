/** Keeps a file's answers the same whichever skills they are given. */
import { count, quoted } from '../../text/wording.ts';
import type { Dataset } from '../dataset.ts';
import type { QMatrix } from '../qmatrix.ts';
import { NO_SKILL, underQ } from '../retag.ts';
import { isBlank } from './cells/cells.ts';
import { collect } from './table/collect.ts';
import { Names, type Column } from './cells/column.ts';
import { findColumns, namesOf, namesRole, skillModelOf } from './cells/headings.ts';
import type { ReadOptions } from './options/options.ts';
import type { QTable } from './q-matrix/table.ts';
import type { Reading, ReadRequest } from './reading.ts';
import { isAutomatic } from './roles/skill-models.ts';
import { Skips } from './table/skips.ts';
import type { Table } from './table/table.ts';
import type { Work } from './roles/work.ts';

/**
 * Of an export with several skill models, the rows that count are those that any of them tags,
 * leaving aside DataShop's automatic two. Where the chosen one does not, the skill is `NO_SKILL`.
 */
export function onSharedRows(
  skill: Column,
  { table, seen, options }: Work,
): { skill: Column; notices: string[] } {
  const chosen = skillModelOf(table.columns[seen.roles.skill[0]]);
  const models = table.columns.map(skillModelOf);
  const others = models.flatMap((model, at) =>
    model && model !== chosen && !isAutomatic(model) ? [at] : [],
  );
  const automatic = isAutomatic(chosen);
  if (!chosen || others.length === 0 || !(automatic || skill.values.includes('')))
    return { skill, notices: [] };
  const { columns } = collect(
    table,
    { columns: others, skipLines: options.rows?.skip },
    new Skips(),
    () => {},
  );
  const tagged = new Uint8Array(skill.codes.length);
  for (const { values, codes } of others.map((at) => columns[at])) {
    const blank = values.map((value) => isBlank(value));
    codes.forEach((code, row) => (tagged[row] ||= Number(!blank[code])));
  }
  if (!tagged.includes(1)) return { skill, notices: [] };
  const names = new Names();
  let untagged = 0;
  const codes = skill.codes.map((code, row) => {
    const own = automatic && !tagged[row] ? '' : skill.values[code];
    if (own !== '' || !tagged[row]) return names.codeOf(own);
    untagged++;
    return names.codeOf(NO_SKILL);
  });
  const notice = `${quoted(chosen)} gives no skill to ${count(untagged, 'row')} that other skill models tag. They count under ${quoted(NO_SKILL)}, so that every model has the same answers.`;
  return { skill: { values: names.values, codes }, notices: untagged > 0 ? [notice] : [] };
}

/**
 * Whether a Q-matrix may be a mended copy of the file's own skills, and one that a join by the item
 * column would put on other rows: some rows have no skill, or the reader made up some items' names.
 */
export function mayRetag(
  { columns, sample }: Table,
  q: QTable,
  skipSkills: readonly string[] = [],
): boolean {
  const namesItems = columns.some((heading) => namesRole(heading, 'item'));
  const hasGaps = (heading: string, at: number): boolean =>
    skillModelOf(heading) !== undefined ||
    (namesRole(heading, 'skill') &&
      (!namesItems || sample.some(({ cells }) => isBlank(cells[at] ?? ''))));
  return (
    q.itemHeading === 'item' &&
    (skipSkills.length > 0 || columns.some(hasGaps) || q.items.some((item) => /~~|\]$/.test(item)))
  );
}

/** The reading with these data, whose skills come from no column of the file. */
export function withNewSkills(reading: Reading, data: Dataset): Reading {
  return {
    ...reading,
    data,
    mapping: { ...reading.mapping, skill: [] },
    roles: { ...reading.roles, skill: [] },
    skillModel: undefined,
    notices: reading.notices.filter(
      (notice) => !/ skill models\b|^The file names no skills/.test(notice),
    ),
  };
}

/** The reading under a Q-matrix that tags exactly its items. Any other gives undefined. */
export function retagged(reading: Reading, q: QMatrix): Reading | undefined {
  const { items } = reading.data.q;
  const tagged = new Set(q.items.filter((_, j) => q.skillsOf[j].length > 0));
  const isExact = tagged.size === items.length && items.every((item) => tagged.has(item));
  return isExact ? withNewSkills(reading, underQ(reading.data, q)) : undefined;
}

type Read = ReadRequest & { readonly reading: Reading };

/** The options under which a mended copy of a reading's Q-matrix, whose first heading is "item", gives the same answers. */
export function forMended({ qMatrix, options = {}, reading }: Read): ReadOptions {
  const { mapping, columns } = reading;
  if (!qMatrix) return options;
  // The old Q-matrix may have chosen the column of items, by its heading.
  const isPlain =
    mapping.item.length === 0 ||
    findColumns(columns, namesOf('item')).join() === mapping.item.join();
  return {
    ...options,
    skipSkills: undefined,
    columns: isPlain ? options.columns : { ...options.columns, item: [...mapping.item] },
  };
}

/** The options under which each item is parted by another column's values, so that a skill can be split by them. */
export function byColumn({ options = {}, reading }: Read, column: string): ReadOptions {
  return {
    ...options,
    columns: { ...options.columns, item: [...new Set([...reading.mapping.item, column])] },
  };
}

/** The options that read one of the file's own skill models. Undefined where a retag of the items will do. */
export function readingAs(
  { options = {}, reading }: Read,
  name: string,
  data: Dataset,
): ReadOptions | undefined {
  const isExport = reading.skillModels.includes(name);
  if (!isExport && data.q.items.length === reading.data.q.items.length) return undefined;
  const { skill: _skill, ...columns } = options.columns ?? {};
  const chosen = isExport
    ? { skillModel: name, columns }
    : { columns: { ...columns, skill: [name] } };
  return { ...options, skipSkills: undefined, ...chosen };
}
