/** ASSISTments numbers its skills, and may give an answer several as in "10_13". */
import { SKILL_JOINER } from '../qmatrix.ts';
import { headingKey } from './cells/cells.ts';
import { joinColumns, type Column } from './cells/column.ts';

const ID_SEPARATOR = '_';

/** The column of ids, unless the skills are taken from some other column than ASSISTments' own. */
export function skillIdColumns(headings: readonly string[], skill: readonly number[]): number[] {
  if (!skill.some((at) => /^skill(?:name|id)$/.test(headingKey(headings[at])))) return [];
  return headings.flatMap((heading, at) => (headingKey(heading) === 'skillid' ? [at] : []));
}

/** Some skills have no name, and only the first of "10_13" is named on its row. */
export function namedSkills(names: Column, ids: Column): Column {
  const nameOf = new Map<string, string>();
  joinColumns(ids, names, (id, name) => {
    if (name) nameOf.set(id, name);
    return '';
  });
  return joinColumns(ids, names, (id, name) => {
    if (name && !id.includes(ID_SEPARATOR)) return name;
    return id
      .split(ID_SEPARATOR)
      .map((part) => nameOf.get(part) ?? part)
      .join(SKILL_JOINER);
  });
}
