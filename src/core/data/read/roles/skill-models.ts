/** The skill models of a DataShop or KDD Cup export, each in a column such as "KC (Default)". */
import { InputError } from '../../../text/errors.ts';
import { quoted, quotedList } from '../../../text/wording.ts';
import { skillModelOf } from '../cells/headings.ts';
import type { Profile } from '../cells/profile.ts';

export const skillModels = (headings: readonly string[]): string[] => [
  ...new Set(headings.flatMap((heading) => skillModelOf(heading) ?? [])),
];

/** DataShop adds these two to every data set. */
export const isAutomatic = (model = ''): boolean => /^(?:single-kc|unique-step)$/i.test(model);

/**
 * "Default", or else the first that is typical of the file's models: it tags nearly as many rows as
 * any, and has between half and twice their median number of skills. One of a single skill comes last.
 */
function usualColumn(offered: readonly Profile[]): Profile | undefined {
  const firsts = offered.filter(
    (column) =>
      column.filled > 0 && offered.find(({ heading }) => heading === column.heading) === column,
  );
  const made = firsts.filter(({ heading }) => !isAutomatic(skillModelOf(heading)));
  const several = made.filter(({ distinct }) => distinct > 1);
  const rivals = [several, made, firsts, offered].find(({ length }) => length > 0) ?? [];
  const median = rivals.map(({ distinct }) => distinct).toSorted((x, y) => x - y)[
    (rivals.length - 1) >> 1
  ];
  const typical = rivals.filter(({ distinct }) => distinct >= median / 2 && distinct <= 2 * median);
  const most = Math.max(...typical.map(({ filled }) => filled));
  return (
    rivals.find(({ heading }) => skillModelOf(heading)?.toLowerCase() === 'default') ??
    typical.find(({ filled }) => filled >= 0.9 * most)
  );
}

/** The heading of the model that is asked for, or else of the usual one. */
export function skillModelColumn(columns: readonly Profile[], wanted?: string): string | undefined {
  const offered = columns.filter(({ heading }) => skillModelOf(heading) !== undefined);
  if (wanted === undefined) return usualColumn(offered)?.heading;
  const column =
    offered.find(({ heading }) => skillModelOf(heading) === wanted) ??
    offered.find(({ heading }) => skillModelOf(heading)?.toLowerCase() === wanted.toLowerCase());
  if (column) return column.heading;
  const models = skillModels(offered.map(({ heading }) => heading));
  const has = models.length > 0 ? quotedList(models, 60) : 'none';
  throw new InputError(`There is no skill model ${quoted(wanted)}. The file has ${has}.`);
}
