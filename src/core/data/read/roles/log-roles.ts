/** What each column is for, in a table with one row per answer. */
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells.ts';
import { ways } from '../headings.ts';
import {
  determines,
  highest,
  holdsIds,
  isRightOrWrong,
  isScored,
  scoreAt,
  type Profile,
} from '../profile.ts';
import { listColumns, positionsOf } from '../table.ts';
import { says } from '../words.ts';
import type { Work } from '../work.ts';
import { Casting, named } from './casting.ts';
import { isTimestamp, itemByCells, skillByCells, studentByCells } from './log-labels.ts';
import { skillModelColumn } from './skill-models.ts';

/** The best heading whose column leaves no more rows without a student than another does. */
function studentByHeading(casting: Casting): Profile[] {
  const all = casting.waysOf('student');
  const keys = all.map((way) => named([way], casting.filled())).filter((key) => key.length > 0);
  const rowsIn = (key: readonly Profile[]): number => Math.max(...key.map(({ filled }) => filled));
  const rivals = keys.filter(([{ distinct, filled }]) => distinct < filled);
  return (
    keys.find((key) => rivals.every((rival) => rowsIn(key) >= rowsIn(rival))) ??
    named(all, casting.free())
  );
}

/** Whether a column changes from one of a student's rows to the next. */
function variesIn(casting: Casting): (column: Profile) => boolean {
  const student = casting.joined('student');
  return (column) =>
    !student || student.values.length === student.codes.length || !determines(student, column);
}

/** Such a column may hold the outcome, or only what the student chose. */
const RESPONSES = ways(
  'responses?|resp|answer|y',
  '(?:student|given|chosen|user|selected)(?:answer|response|option)|choice',
);

function castOutcome(casting: Casting, { layout, table, options }: Work): void {
  const [student, item] = [casting.joined('student'), casting.joined('item')];
  // What is the same for every student on an item is its key or its full marks.
  const isFixed = (column: Profile): boolean =>
    item !== undefined &&
    (student?.values.length ?? 0) > 4 &&
    item.values.length * 5 <= item.codes.length &&
    determines(item, column);
  const outcomes = (): Profile[] =>
    casting.filled().filter((column) => isScored(column.form) && !isFixed(column));
  const headed = casting.waysOf('correct').filter(([pattern]) => !pattern.test('response'));
  casting.fill('correct', () => named(ways(...(layout.columns?.correct ?? [])), casting.free()));
  casting.fill('correct', () => named(headed, outcomes()));
  casting.fill('correct', () => {
    const called = outcomes().filter(
      ({ heading }) =>
        says(heading, 'score') &&
        !(['fullMarks', 'total', 'key', 'override'] as const).some((word) => says(heading, word)),
    );
    return called.length === 1 ? called : [];
  });

  const shares = (x: Profile, y: Profile): boolean =>
    x !== y &&
    x.values.filter((value) => y.values.includes(value)).length >
      Math.min(x.distinct, y.distinct) / 2;
  const few = casting.filled().filter(({ distinct }) => distinct < 200);
  const key = few.find(({ heading }) => says(heading, 'key') || headingKey(heading) === 'correct');
  const [response = few.find((column) => key && !isFixed(column) && shares(key, column))] = named(
    RESPONSES,
    casting.filled(),
  );
  casting.fill('key', () =>
    key && response && casting.isOpen('correct') && shares(key, response) ? [key] : [],
  );
  casting.fill('correct', () =>
    response && casting.columnsIn('key').length > 0 ? [response] : named(headed, casting.free()),
  );

  const byCells = (): Profile[] => {
    const among = casting
      .filled()
      .filter(variesIn(casting))
      .filter((column) => {
        if (column === response || says(column.heading, 'detail') || isFixed(column)) return false;
        return isScored(column.form)
          ? column.distinct > 1 && !holdsIds(column)
          : column.form === 'text' && column.distinct === 2;
      });
    const binary = [...among, ...(response ? [response] : [])].filter(isRightOrWrong);
    const isPartial = (column: Profile): boolean =>
      !isRightOrWrong(column) && [0, -1].includes(column.levels[0]) && column.distinct <= 11;
    if (binary.length === 1 && !among.some(isPartial)) return binary;
    if (among.length === 0 && response) return [response];
    if (among.length === 1 && !response && (isPartial(among[0]) || among[0].form === 'text'))
      return among;
    const right = among.filter(({ values }) =>
      options.rightValues?.some((value) => values.includes(value)),
    );
    if (right.length === 1) return right;
    const message = `Which column says whether each answer was right? ${listColumns(table)}`;
    throw casting.askWhich('correct', message, [
      ...binary,
      ...among.filter(isPartial),
      ...casting.filled().filter(isRightOrWrong),
      ...among.toReversed(),
    ]);
  };
  casting.fill('correct', byCells, 'says whether each answer was right');
  if (casting.columnsIn('correct').length === 0)
    throw casting.askWhich('correct', 'A column must say whether each answer was right.', []);
}

const isClock = ({ values }: Profile): boolean =>
  /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i.test(values[0]);

function castTimes(casting: Casting): void {
  const isSpan = ({ values }: Profile): boolean =>
    values.filter((value) => /^0?0:[\d:.]+$/.test(value)).length > values.length / 2;
  const times = casting
    .filled()
    .filter(isTimestamp)
    .filter(variesIn(casting))
    .filter((column) => !isSpan(column) && !says(column.heading.replace(/time/i, ''), 'detail'));
  const byCells = (): Profile[] => {
    const day = times.find((column) => !isClock(column));
    if (!day) return times.slice(0, 1);
    return day.form === 'time' && !/\d:\d\d/.test(day.values[0])
      ? [day, ...times.filter(isClock).slice(0, 1)]
      : [day];
  };
  casting.fill('order', byCells, 'says when each answer was given');
  const used = casting.columnsIn('order');
  if (times.length > 0 && !used.some(isTimestamp)) {
    casting.notices.push(
      `Column ${quoted(times[0].heading)} holds times, and was not used to order the answers.`,
    );
  }
}

/** A column that no score passes, and that takes few values. */
function fullMarksByCells(casting: Casting): Profile[] {
  const [score] = casting.columnsIn('correct');
  if (score.form !== 'number' || isRightOrWrong(score)) return [];
  const isCeiling = (column: Profile): boolean =>
    column.form === 'number' &&
    column.distinct <= 10 &&
    column.levels[0] > 0 &&
    highest(column) <= highest(score) * 1.25 &&
    column.codes.every((_, row) => !(scoreAt(column, row) < scoreAt(score, row)));
  return casting.filled().filter(isCeiling).slice(0, 1);
}

/** Fills `work.seen.roles`, and returns what was assumed. `all` are the columns to go by. */
export function findLogRoles(work: Work, all: readonly Profile[], hasQ: boolean): string[] {
  const { table, layout, options } = work;
  const casting = new Casting(work, all);
  const model = skillModelColumn(all, options.skillModel);
  if (model !== undefined && casting.isOpen('skill'))
    casting.give('skill', positionsOf(table, model));
  casting.fill('student', () => studentByHeading(casting));
  const isUnheaded = named(casting.waysOf('student'), all).length === 0;
  for (const role of ['skill', 'item', 'order', 'group', 'outOf'] as const) {
    casting.fill(role, () => named(casting.waysOf(role), casting.filled()));
  }
  casting.fill('skill', () => named(casting.waysOf('skill'), casting.free()));
  casting.fill('attempt', () => named(ways(...(layout.columns?.attempt ?? [])), casting.filled()));

  casting.fill('student', () => studentByCells(casting, listColumns(table)), 'names the students');
  castOutcome(casting, work);
  if (layout.signature && !casting.isOpen('order')) return casting.notices;
  castTimes(casting);
  casting.fill('outOf', () => fullMarksByCells(casting), 'holds the full marks');
  casting.fill('item', () => itemByCells(casting, isUnheaded), 'names the items');
  if (!hasQ) casting.fill('skill', () => skillByCells(casting), 'names the skills');
  return casting.notices;
}
