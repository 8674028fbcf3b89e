/** Which columns of a log name its students, items and skills, where no heading says. */
import { quoted } from '../../../text/wording.ts';
import { joinColumns, type Column } from '../cells/column.ts';
import {
  determines,
  highest,
  holdsIds,
  looksPersonal,
  shareOf,
  type Profile,
} from '../cells/profile.ts';
import { askForColumn } from '../options/question.ts';
import { says } from '../cells/words.ts';
import type { ColumnRoles } from './column-roles.ts';
import { isNumbered, namesPupils } from './series.ts';

/** A date, or seconds since 1970 and their thousandths or millionths. */
export const isTimestamp = (column: Profile): boolean =>
  column.form === 'time' ||
  (column.form === 'number' &&
    [column.levels[0], highest(column)].every((level) =>
      /^1(?:\d{9}|\d{12}|\d{15})(?:\.|$)/.test(`${level}`),
    ));

/** How many different pairs of cells the rows have in two columns. */
export const countPairs = (x: Column, y: Column): number =>
  joinColumns(x, y, (a, b) => `${a}\n${b}`).values.length;

/** The columns whose values are names that recur. */
function labelsIn(roles: ColumnRoles): Profile[] {
  return roles.filled().filter((column) => {
    const { form, distinct, filled, codes, levels } = column;
    const isCode =
      form === 'number' && distinct > 2 && levels.every(Number.isInteger) && !isTimestamp(column);
    return (
      distinct > 1 &&
      distinct <= filled * 0.8 &&
      filled > codes.length / 2 &&
      (form === 'text' || isCode)
    );
  });
}

/** Whether most rows repeat the row above, as a student's rows do in most logs. */
const comesInRuns = ({ codes }: Profile): boolean =>
  codes.filter((code, row) => code === codes[row - 1]).length > codes.length / 2;

const isPersonal = (column: Profile): boolean =>
  namesPupils(column) || (column.distinct > 4 && shareOf(column, looksPersonal) > 0.7);

/** Whether each of `wide`'s values covers several of `fine`'s, as a skill does its items. */
const covers = (wide: Profile, fine: Profile): boolean =>
  wide.distinct < fine.distinct && determines(fine, wide);

/** Students and items both recur through a log, so they are told apart by their names, number and order. */
export function studentByCells(roles: ColumnRoles, columns: string): Profile[] {
  const among = labelsIn(roles).filter(
    (column) => column.form === 'text' || holdsIds(column) || comesInRuns(column),
  );
  const finest = among
    .filter((column) => !among.some((other) => covers(column, other)))
    .filter((column, c, list) => !list.slice(0, c).some((other) => determines(other, column)));
  const [first, ...rivals] = finest.filter(
    (column) => shareOf(column, (text) => says(text, 'question')) < 0.5,
  );
  const personal = finest.filter(isPersonal);
  if (personal.length === 1 && (personal[0] === first || isNumbered(first))) return personal;
  const isLikelierThan = (rival: Profile): boolean =>
    isNumbered(first) === isNumbered(rival)
      ? first.distinct > rival.distinct && (comesInRuns(first) || !comesInRuns(rival))
      : isNumbered(rival) && rivals.length === 1 && first.distinct > 3;
  if (first && (personal.length === 0 || personal.includes(first)) && rivals.every(isLikelierThan))
    return [first];
  const message = `Which column names the student? ${columns}`;
  throw roles.askWhich('student', message, [...finest, ...among], 'They are all one student’s');
}

/** Columns that change from one of a student's answers to the next, and do not give the outcome away. */
function itemLabelsIn(roles: ColumnRoles, numbers: boolean): Profile[] {
  const [student, [score]] = [roles.joined('student'), roles.columnsIn('correct')];
  return labelsIn(roles).filter(
    (column) =>
      (numbers || column.form === 'text') &&
      !says(column.heading, 'detail') &&
      !(student && determines(student, column)) &&
      !(score.distinct > 1 && determines(column, score)),
  );
}

/** `isUnheaded` says that the other headings were of no help either, so that numbers may be items. */
export function itemByCells(roles: ColumnRoles, isUnheaded: boolean): Profile[] {
  const labels = itemLabelsIn(roles, isUnheaded);
  const [student, [skill]] = [roles.joined('student'), roles.columnsIn('skill')];
  if (skill)
    return labels
      .filter((column) => covers(skill, column) && (isUnheaded || isNumbered(column)))
      .slice(0, 1);
  if (!student) return [];
  const timesEach = (column: Profile): number => column.codes.length / countPairs(student, column);
  const isSharedByStudents = ({ distinct, codes }: Profile): boolean =>
    distinct <= (codes.length / student.values.length) * 1.5;
  const found =
    labels.find((column) =>
      labels.some((other) => other.form === 'text' && covers(other, column)),
    ) ??
    labels.find(
      (column) => timesEach(column) < 1.1 && (column.form === 'text' || isSharedByStudents(column)),
    ) ??
    labels.find(
      (column) => column.form === 'text' && isNumbered(column) && !says(column.heading, 'notSkill'),
    );
  if (!found || timesEach(found) < 3 || labels.some((other) => covers(other, found)))
    return found ? [found] : [];
  throw askForColumn('item', `Does column ${quoted(found.heading)} name items or skills?`, [
    { label: 'Items', change: { columns: { item: [found.heading] } } },
    { label: 'Skills', change: { columns: { skill: [found.heading] } } },
    { label: 'Neither', change: { skipColumns: [found.heading] } },
  ]);
}

export function skillByCells(roles: ColumnRoles): Profile[] {
  const items = roles.joined('item');
  const among = itemLabelsIn(roles, false).filter(
    (column) =>
      !says(column.heading, 'notSkill') &&
      (!items || (column.distinct < items.values.length && determines(items, column))),
  );
  if (among.length < 2) return among;
  throw roles.askWhich('skill', 'Which column names the skill?', among, 'None');
}
