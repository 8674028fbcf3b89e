/** From records to a Dataset: their skills, what is merged, and in which order they go. */
import type { Dataset } from '../dataset.ts';
import { gather, positionsIn, where } from '../indices.ts';
import { ONLY_SKILL, SKILL_JOINER } from '../qmatrix.ts';
import { count, quoted } from '../wording.ts';
import { constantColumn, mapColumn, pickRows, type Column } from './column.ts';
import { orderAnswers } from './ordering.ts';
import { joinQ, qFromJoin } from './q-join.ts';
import type { QTable } from './q-table.ts';
import { askForColumn } from './question.ts';
import { screenRecords, type Source } from './screen.ts';
import { mergeRows } from './skill-rows.ts';
import { likelySeparator, nearTwins, qFromAnswers, splitSkills } from './skills.ts';

export interface Assembly {
  readonly data: Dataset;
  /** For each of the table's rows (or cells that hold questions), its answer in `data`, or −1. */
  readonly answerOf: Int32Array;
  readonly ordering: string;
  readonly notices: readonly string[];
}

/** Each student's first stated group. */
function groupsOf(student: Column, group: Column | undefined): Pick<Dataset, 'groupOf'> {
  if (!group?.values.some(Boolean)) return {};
  const groups = student.values.map(() => '');
  student.codes.forEach((n, i) => (groups[n] ||= group.values[group.codes[i]]));
  return { groupOf: groups.map((name) => name || 'no group') };
}

/** Each record's skills as the file itself gives them, joined in a fixed order. */
function ownSkills({ records, layout, options }: Source): { sets: Column; notice?: string } {
  const { skill, lines } = records;
  if (!skill) {
    return {
      sets: constantColumn(ONLY_SKILL, lines.length),
      notice: `The file names no skills, so all its items share one, ${quoted(ONLY_SKILL)}. A Q-matrix can tag them.`,
    };
  }
  const separator = options.skillSeparator ?? layout.skillSeparator;
  const mark = separator ? undefined : likelySeparator(skill.values);
  return {
    sets: mapColumn(skill, (cell) => splitSkills(cell, separator).join(SKILL_JOINER)),
    notice:
      mark &&
      `Some skill names hold ${quoted(mark)}, and each was kept as one skill. If it stands between skills, set it as the skill separator.`,
  };
}

export function assemble(source: Source, q?: QTable): Assembly {
  const { records, layout, mapping, options } = source;
  if (q && !records.item)
    throw askForColumn('item', 'A Q-matrix needs a column that names the items.');
  const join = q && records.item && joinQ(records.item.values, q, layout.shape === 'student');
  const own = ownSkills(source);
  const { kept, correctOf, ...screened } = screenRecords(source, own.sets, join);
  const { leader, sets } =
    layout.rowPerSkill && records.order.length > 0
      ? mergeRows(records, kept, own.sets)
      : { leader: kept, sets: own.sets };
  const rows = where(kept, (row, i) => leader[i] === row);

  const pick = (column: Column): Column => pickRows(column, rows);
  const student = pick(records.student);
  const tagged =
    join && records.item
      ? qFromJoin(join, gather(records.item.codes, rows))
      : qFromAnswers(pick(sets), records.item && pick(records.item));
  const { sequence, start, ...ordered } = orderAnswers(
    {
      lines: gather(records.lines, rows),
      student,
      item: tagged.item,
      order: records.order.map(pick),
      orderNames: mapping.order,
    },
    options,
  );

  const inOrder = gather(rows, sequence);
  const answers = gather(positionsIn(inOrder, records.lines.length), leader);
  const answerOf = new Int32Array((records.positions.at(-1) ?? 0) + 1).fill(-1);
  for (let i = 0; i < kept.length; i++) answerOf[records.positions[kept[i]]] = answers[i];
  const merged = kept.length - rows.length;
  return {
    data: {
      students: student.values,
      ...groupsOf(student, records.group && pick(records.group)),
      q: tagged.q,
      start,
      item: gather(tagged.item, sequence),
      correct: new Uint8Array(gather(correctOf, inOrder)),
    },
    answerOf,
    ordering: ordered.description,
    notices: [
      merged > 0
        ? `${count(merged, 'row')} shared ${quoted(mapping.order[0])} with an earlier row, and only added a skill to that answer.`
        : [],
      screened.notices,
      join?.notices ?? own.notice ?? [],
      tagged.notices,
      ordered.notices,
      nearTwins('student', student.values),
      nearTwins('skill', tagged.q.skills),
    ].flat(),
  };
}
