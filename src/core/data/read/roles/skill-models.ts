/** The skill models of a DataShop or KDD Cup export, each in a column such as "KC (Default)". */
import { InputError } from '../../../text/errors.ts';
import { quoted, quotedList } from '../../../text/wording.ts';
import { skillModelOf } from '../headings.ts';
import type { Profile } from '../profile.ts';

export const skillModels = (headings: readonly string[]): string[] => [
  ...new Set(headings.flatMap((heading) => skillModelOf(heading) ?? [])),
];

/** The heading of the model that is asked for, or else "Default", or else the first with any skills. */
export function skillModelColumn(columns: readonly Profile[], wanted?: string): string | undefined {
  const offered = columns.filter(({ heading }) => skillModelOf(heading) !== undefined);
  const named = (model: string): Profile | undefined =>
    offered.find(({ heading }) => skillModelOf(heading) === model) ??
    offered.find(({ heading }) => skillModelOf(heading)?.toLowerCase() === model.toLowerCase());
  if (wanted === undefined) {
    const ranked = [named('Default') ?? [], offered].flat();
    return (ranked.find(({ filled }) => filled > 0) ?? ranked[0])?.heading;
  }
  const column = named(wanted);
  if (column) return column.heading;
  const models = skillModels(offered.map(({ heading }) => heading));
  const has = models.length > 0 ? quotedList(models, 60) : 'none';
  throw new InputError(`There is no skill model ${quoted(wanted)}. The file has ${has}.`);
}
