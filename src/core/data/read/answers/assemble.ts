/** From records to a Dataset: their skills, which are answers, their order, and what is merged. */
import { InputError } from '../../../text/errors.ts';
import type { Dataset } from '../../dataset.ts';
import { gather, gatherBytes, indices, where } from '../../indices.ts';
import { ONLY_SKILL, SKILL_JOINER } from '../../qmatrix.ts';
import { quoted } from '../../../text/wording.ts';
import { constantColumn, mapColumn, pickRows, type Column } from '../cells/column.ts';
import { orderAnswers } from './ordering.ts';
import { determines } from '../cells/profile.ts';
import { qFromJoin, withoutSkills, type Join } from '../q-matrix/join.ts';
import { mergeRepeats, type Merged } from './repeats.ts';
import { LEFT_OUT_SKILLS, screenRecords, type Source } from './screen.ts';
import { likelySeparator, nearTwins, qFromAnswers, splitSkills } from '../cells/skills.ts';

export interface Assembly {
  readonly data: Dataset;
  /** For each of the table's rows (or cells that hold questions), its answer in `data`, or −1. */
  readonly answerOf: Int32Array;
  readonly ordering: string;
  /** Whether the file gives one student's answers different times. */
  readonly timed: boolean;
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
  const leftOut = new Set(options.skipSkills);
  const setOf = (cell: string): string => {
    const all = splitSkills(cell, separator);
    const kept = all.filter((name) => !leftOut.has(name));
    return kept.length === 0 && all.length > 0 ? LEFT_OUT_SKILLS : kept.join(SKILL_JOINER);
  };
  return {
    sets: mapColumn(skill, setOf),
    notice:
      mark &&
      `Some skill names hold ${quoted(mark)}, and each was kept as one skill. If it stands between skills, set it as the skill separator.`,
  };
}

function checkSkippedSkills({ records, layout, options }: Source, join?: Join): void {
  if (!options.skipSkills?.length) return;
  const separator = options.skillSeparator ?? layout.skillSeparator;
  const known = new Set(
    join?.q.skills ?? records.skill?.values.flatMap((cell) => splitSkills(cell, separator)),
  );
  const stranger = options.skipSkills.find((name) => !known.has(name));
  if (stranger !== undefined)
    throw new InputError(`There is no skill ${quoted(stranger)} to leave out.`);
}

/** A record that repeats its `leader` shares that one's answer. */
function answersOfRows(
  positions: Int32Array,
  kept: Int32Array,
  sequence: Int32Array,
  leader?: Int32Array,
): Int32Array {
  const answerOf = new Int32Array((positions.at(-1) ?? 0) + 1).fill(-1);
  for (let t = 0; t < sequence.length; t++) answerOf[positions[kept[sequence[t]]]] = t;
  leader?.forEach((first, i) => (answerOf[positions[kept[i]]] = answerOf[positions[kept[first]]]));
  return answerOf;
}

export function assemble(source: Source, whole?: Join): Assembly {
  const { records, layout, mapping, options } = source;
  checkSkippedSkills(source, whole);
  const join = whole && withoutSkills(whole, options.skipSkills);
  const own = ownSkills(source);
  const { kept, correctOf, ...screened } = screenRecords(source, own.sets, join);
  const pick = (column: Column): Column => pickRows(column, kept);
  const tag = (sets: Column, items: Column | undefined, rows: Int32Array) =>
    join && records.item
      ? qFromJoin(join, gather(records.item.codes, rows))
      : qFromAnswers(sets, items);

  const [student, sets, item] = [
    pick(records.student),
    pick(own.sets),
    records.item && pick(records.item),
  ];
  const lines = kept.length < records.lines.length ? gather(records.lines, kept) : records.lines;
  const answers = { lines, student, order: records.order.map(pick) };
  const correct = gatherBytes(correctOf, kept);
  let tagged = tag(sets, item, kept);
  const ordered = orderAnswers(
    { ...answers, item: tagged.item, orderNames: mapping.order },
    options,
  );
  let { sequence, start } = ordered;

  const same = options.repeats
    ? options.repeats === 'same'
    : layout.severalRows && answers.order.length > 0
      ? true
      : undefined;
  const { leader, ...merged }: Merged =
    (item ?? same) && same !== false && layout.shape === 'answer'
      ? mergeRepeats(
          { ...answers, item: item ?? constantColumn('', kept.length), sets, correct, sequence },
          same,
        )
      : { sets, notices: [] };
  let itemOf = tagged.item;
  if (leader) {
    const leads = where(indices(kept.length), (i) => leader[i] === i);
    tagged = tag(pickRows(merged.sets, leads), item && pickRows(item, leads), gather(kept, leads));
    sequence = where(sequence, (i) => leader[i] === i);
    itemOf = new Int32Array(kept.length);
    leads.forEach((i, at) => (itemOf[i] = tagged.item[at]));
    start = new Int32Array(start.length);
    sequence.forEach((i, t) => (start[student.codes[i] + 1] = t + 1));
  }

  const answerOf = answersOfRows(records.positions, kept, sequence, leader);
  return {
    data: {
      students: student.values,
      ...groupsOf(student, records.group && pick(records.group)),
      q: tagged.q,
      start,
      correct: gatherBytes(correct, sequence),
      // This is the last use of the sequence.
      item: gather(itemOf, sequence, sequence),
    },
    answerOf,
    ordering: ordered.description,
    timed: answers.order.some((time) => !determines(student, time)),
    notices: [
      merged.notices,
      screened.notices,
      join?.notices ?? own.notice ?? [],
      tagged.notices,
      ordered.notices,
      nearTwins('student', student.values),
      nearTwins('skill', tagged.q.skills),
    ].flat(),
  };
}
