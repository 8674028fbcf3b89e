/** In a log, one name may stand for two students or two items, which another column tells apart. */
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells/cells.ts';
import { cellAt, pairsOf, type Column } from '../cells/column.ts';
import { mostOf } from '../cells/lists.ts';
import { determines } from '../cells/profile.ts';
import { says } from '../cells/words.ts';
import { askForColumn, type OpenQuestion } from '../options/question.ts';
import { joined, type Records } from '../table/records.ts';
import { nameAt } from '../table/table.ts';
import type { Work } from './work.ts';

/** The names that come with more than one value of `within`. */
function sharedNames(names: Column, within: Column): string[] {
  if (determines(names, within)) return [];
  const times = names.values.map(() => 0);
  for (const row of pairsOf(names, within).rows) if (cellAt(within, row)) times[names.codes[row]]++;
  return names.values.filter((name, code) => name && times[code] > 1);
}

function askIfTwo(
  { table, seen }: Work,
  role: 'student' | 'item',
  name: string,
  within: readonly number[],
): OpenQuestion {
  const [own, other] = [seen.roles[role], within].map((list) =>
    list.map((at) => nameAt(table, at)),
  );
  const both = role === 'student' ? [...own, ...other] : [...other, ...own];
  const noun = role === 'student' ? role : 'question';
  return askForColumn(
    role,
    `${quoted(name)} comes with more than one ${quoted(other[0])}. Is that two ${noun}s?`,
    [
      { label: `Two ${noun}s`, change: { columns: { [role]: both } } },
      { label: `One ${noun}`, change: { columns: { [role]: own } } },
    ],
  );
}

/** As in a register, or on a question paper. */
const areSmallNumbers = (names: readonly string[]): boolean =>
  mostOf(names, (name) => /^\D*\d{1,2}(?!\d)/.test(name));

/**
 * A name in two classes is likely two students' where nearly all are in one. So is a number that
 * each class has, if it gives answers to the same questions in both.
 */
export function checkNamesakes({ student, group, item, skill }: Records, work: Work): void {
  const { table, seen, options } = work;
  if (!group || options.columns?.student || options.repeats) return;
  const shared = sharedNames(student, group);
  if (shared.length === 0) return;
  const isHeaded = (role: 'student' | 'group', pattern: RegExp): boolean =>
    seen.roles[role].some((at) => pattern.test(headingKey(table.columns[at])));
  const answersInBoth = (): boolean =>
    !determines(joined([student, item ?? skill ?? []].flat()) ?? student, group);
  const areTwo =
    shared.length > student.values.length / 4
      ? areSmallNumbers(shared) && !isHeaded('group', /^condition/) && answersInBoth()
      : !isHeaded('student', /id$|mail/);
  if (areTwo) throw askIfTwo(work, 'student', shared[0], seen.roles.group);
}

/** Each quiz may have a question 1 of its own, unless its skills tell it apart, or a Q-matrix has it as one of the `tagged`. */
export function checkPapers(work: Work, tagged: readonly string[] = []): void {
  const { sample, seen, options, layout } = work;
  const papers = sample.filter(({ heading }) => says(heading, 'paper'));
  if (papers.length === 0 || options.columns?.item || layout.signature) return;
  const [own, skills] = [seen.roles.item, seen.roles.skill].map((list) =>
    list.map((at) => sample[at]),
  );
  const [item, withSkills] = [joined(own), joined([...own, ...skills])];
  if (!item || !withSkills) return;
  const isId = own.some(({ heading }) => headingKey(heading).endsWith('id'));
  if (isId || item.values.some((name) => tagged.includes(name))) return;
  for (const paper of papers) {
    const isSame = paper.values.some((value) => says(value, 'sitting'));
    if (isSame || options.skipColumns?.includes(paper.heading)) continue;
    const shared = determines(withSkills, paper) ? [] : sharedNames(item, paper);
    if (areSmallNumbers(shared)) throw askIfTwo(work, 'item', shared[0], [paper.at]);
  }
}
