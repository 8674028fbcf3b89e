/** What each column is for, in a table with one row per answer. */
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells/cells.ts';
import { ways } from '../cells/headings.ts';
import {
  determines,
  highest,
  holdsIds,
  isRightOrWrong,
  isScored,
  scoreAt,
  type Profile,
} from '../cells/profile.ts';
import { listColumns, positionsOf } from '../table/table.ts';
import { says } from '../cells/words.ts';
import type { Work } from './work.ts';
import { ColumnRoles, named } from './column-roles.ts';
import { isTimestamp, itemByCells, skillByCells, studentByCells } from './log-labels.ts';
import { checkSense } from './sense.ts';
import { skillModelColumn } from './skill-models.ts';

/** The best heading whose column leaves no more rows without a student than another does. */
function studentByHeading(roles: ColumnRoles): Profile[] {
  const all = roles.waysOf('student');
  const keys = all.map((way) => named([way], roles.filled())).filter((key) => key.length > 0);
  const rowsIn = (key: readonly Profile[]): number => Math.max(...key.map(({ filled }) => filled));
  const rivals = keys.filter(([{ distinct, filled }]) => distinct < filled);
  return (
    keys.find((key) => rivals.every((rival) => rowsIn(key) >= rowsIn(rival))) ??
    named(all, roles.free())
  );
}

/** Whether a column changes from one of a student's rows to the next. */
function variesIn(roles: ColumnRoles): (column: Profile) => boolean {
  const student = roles.joined('student');
  return (column) =>
    !student || student.values.length === student.codes.length || !determines(student, column);
}

/** Such a column may hold the outcome, or only what the student chose. */
const RESPONSES = ways(
  'responses?|resp|answer|y',
  '(?:student|given|chosen|user|selected)(?:answer|response|option)|choice',
);

/** Scores such as 0 to 10, or with −1 for no answer. */
const isPartialCredit = (column: Profile): boolean =>
  !isRightOrWrong(column) && [0, -1].includes(column.levels[0]) && column.distinct <= 11;

/** The one column of right and wrong, of partial credit or of two words. Asks if there is not just one. */
function outcomeByCells(
  roles: ColumnRoles,
  { table, options }: Work,
  varying: readonly Profile[],
  response?: Profile,
): Profile[] {
  const among = varying.filter((column) => {
    if (column === response || says(column.heading, 'detail')) return false;
    return isScored(column.form)
      ? column.distinct > 1 && !holdsIds(column)
      : column.form === 'text' && column.distinct === 2;
  });
  const binary = [...among, ...(response ? [response] : [])].filter(isRightOrWrong);
  const partial = among.filter(isPartialCredit);
  if (binary.length === 1 && partial.length === 0) return binary;
  if (among.length === 0 && response) return [response];
  if (among.length === 1 && !response && (partial.length > 0 || among[0].form === 'text'))
    return among;
  const right = among.filter(({ values }) =>
    options.rightValues?.some((value) => values.includes(value)),
  );
  if (right.length === 1) return right;
  const message = `Which column says whether each answer was right? ${listColumns(table)}`;
  const offered = [binary, partial, roles.filled().filter(isRightOrWrong), among.toReversed()];
  throw roles.askWhich('correct', message, offered.flat());
}

/** By its heading, or else as a response beside its key, or else by its cells. */
function assignOutcome(roles: ColumnRoles, work: Work): void {
  const [student, item] = [roles.joined('student'), roles.joined('item')];
  // What is the same for every student on an item is its key or its full marks.
  const isFixed = (column: Profile): boolean =>
    item !== undefined &&
    (student?.values.length ?? 0) > 4 &&
    item.values.length * 5 <= item.codes.length &&
    determines(item, column);
  const outcomes = (): Profile[] =>
    roles.filled().filter((column) => isScored(column.form) && !isFixed(column));
  const headed = roles.waysOf('correct').filter(([pattern]) => !pattern.test('response'));
  roles.fill('correct', () => named(ways(...(work.layout.columns?.correct ?? [])), roles.free()));
  roles.fill('correct', () => named(headed, outcomes()));
  roles.fill('correct', () => {
    const called = outcomes().filter(
      ({ heading }) =>
        says(heading, 'score') &&
        !(['fullMarks', 'total', 'key', 'override'] as const).some((word) => says(heading, word)),
    );
    return called.length === 1 ? called : [];
  });

  const shareValues = (x: Profile, y: Profile): boolean =>
    x !== y &&
    x.values.filter((value) => y.values.includes(value)).length >
      Math.min(x.distinct, y.distinct) / 2;
  const few = roles.filled().filter(({ distinct }) => distinct < 200);
  const key = few.find(({ heading }) => says(heading, 'key') || headingKey(heading) === 'correct');
  const [response = few.find((column) => key && !isFixed(column) && shareValues(key, column))] =
    named(RESPONSES, roles.filled());
  roles.fill('key', () =>
    key && response && roles.isOpen('correct') && shareValues(key, response) ? [key] : [],
  );
  roles.fill('correct', () =>
    response && roles.columnsIn('key').length > 0 ? [response] : named(headed, roles.free()),
  );

  const varying = (): Profile[] =>
    roles
      .filled()
      .filter(variesIn(roles))
      .filter((column) => !isFixed(column));
  roles.fill(
    'correct',
    () => outcomeByCells(roles, work, varying(), response),
    'says whether each answer was right',
  );
  if (roles.columnsIn('correct').length === 0)
    throw roles.askWhich('correct', 'A column must say whether each answer was right.', []);
}

const isClock = ({ values }: Profile): boolean =>
  /^\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$/i.test(values[0]);

function assignTimes(roles: ColumnRoles): void {
  const isDuration = ({ values }: Profile): boolean =>
    values.filter((value) => /^0?0:[\d:.]+$/.test(value)).length > values.length / 2;
  const times = roles
    .filled()
    .filter(isTimestamp)
    .filter(variesIn(roles))
    .filter(
      (column) => !isDuration(column) && !says(column.heading.replace(/time/i, ''), 'detail'),
    );
  const byCells = (): Profile[] => {
    const day = times.find((column) => !isClock(column));
    if (!day) return times.slice(0, 1);
    return day.form === 'time' && !/\d:\d\d/.test(day.values[0])
      ? [day, ...times.filter(isClock).slice(0, 1)]
      : [day];
  };
  roles.fill('order', byCells, 'says when each answer was given');
  const used = roles.columnsIn('order');
  if (times.length > 0 && !used.some(isTimestamp)) {
    roles.notices.push(
      `Column ${quoted(times[0].heading)} holds times, and was not used to order the answers.`,
    );
  }
}

/** A column that no score passes, and that takes few values. */
function fullMarksByCells(roles: ColumnRoles): Profile[] {
  const [score] = roles.columnsIn('correct');
  if (score.form !== 'number' || isRightOrWrong(score)) return [];
  const couldBeFullMarks = (column: Profile): boolean =>
    column.form === 'number' &&
    column.distinct <= 10 &&
    column.levels[0] > 0 &&
    highest(column) <= highest(score) * 1.25 &&
    column.codes.every((_, row) => !(scoreAt(column, row) < scoreAt(score, row)));
  return roles.filled().filter(couldBeFullMarks).slice(0, 1);
}

/** Fills `work.seen.roles`, and returns what was assumed. `all` are the columns to go by. */
export function findLogRoles(work: Work, all: readonly Profile[], hasQ: boolean): string[] {
  const { table, layout, options } = work;
  const roles = new ColumnRoles(work, all);
  const model = skillModelColumn(all, options.skillModel);
  if (model !== undefined && roles.isOpen('skill')) roles.give('skill', positionsOf(table, model));
  roles.fill('student', () => studentByHeading(roles));
  const isUnheaded = roles.headed('student', all).length === 0;
  for (const role of ['skill', 'item', 'order', 'group', 'outOf'] as const) {
    roles.fill(role, () => roles.headed(role, roles.filled()));
  }
  roles.fill('skill', () => roles.headed('skill', roles.free()));
  roles.fill('attempt', () => named(ways(...(layout.columns?.attempt ?? [])), roles.filled()));

  roles.fill('student', () => studentByCells(roles, listColumns(table)), 'names the students');
  assignOutcome(roles, work);
  checkSense(roles.columnsIn('correct'), 'correct', options);
  if (layout.signature && !roles.isOpen('order')) return roles.notices;
  assignTimes(roles);
  roles.fill('outOf', () => fullMarksByCells(roles), 'holds the full marks');
  roles.fill('item', () => itemByCells(roles, isUnheaded), 'names the items');
  if (!hasQ) roles.fill('skill', () => skillByCells(roles), 'names the skills');
  return roles.notices;
}
