/** Which columns of a log name its students, items and skills, where no heading says. */
import { quoted } from '../../../text/wording.ts';
import { joinColumns } from '../column.ts';
import { determines, highest, holdsIds, looksPersonal, shareOf, type Profile } from '../profile.ts';
import { askForColumn } from '../question.ts';
import { says } from '../words.ts';
import type { Casting } from './casting.ts';
import { isNumbered, namesPupils } from './series.ts';

/** A date, or seconds since 1970 and their thousandths or millionths. */
export const isTimestamp = (column: Profile): boolean =>
  column.form === 'time' ||
  (column.form === 'number' &&
    [column.levels[0], highest(column)].every((level) =>
      /^1(?:\d{9}|\d{12}|\d{15})(?:\.|$)/.test(`${level}`),
    ));

/** The columns whose values are names that recur. */
function labelsIn(casting: Casting): Profile[] {
  return casting.filled().filter((column) => {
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
const sorts = (wide: Profile, fine: Profile): boolean =>
  wide.distinct < fine.distinct && determines(fine, wide);

/** Students and items cross alike, so this goes by their names, their number and their place. */
export function studentByCells(casting: Casting, columns: string): Profile[] {
  const among = labelsIn(casting).filter(
    (column) => column.form === 'text' || holdsIds(column) || comesInRuns(column),
  );
  const finest = among
    .filter((column) => !among.some((other) => sorts(column, other)))
    .filter((column, c, list) => !list.slice(0, c).some((other) => determines(other, column)));
  const [first, ...rivals] = finest.filter(
    (column) => shareOf(column, (text) => says(text, 'question')) < 0.5,
  );
  const personal = finest.filter(isPersonal);
  if (personal.length === 1 && (personal[0] === first || isNumbered(first))) return personal;
  const outdoes = (rival: Profile): boolean =>
    isNumbered(first) === isNumbered(rival)
      ? first.distinct > rival.distinct && (comesInRuns(first) || !comesInRuns(rival))
      : isNumbered(rival) && rivals.length === 1 && first.distinct > 3;
  if (first && (personal.length === 0 || personal.includes(first)) && rivals.every(outdoes))
    return [first];
  const message = `Which column names the student? ${columns}`;
  throw casting.askWhich('student', message, [...finest, ...among], 'They are all one student’s');
}

/** Columns that change from one of a student's answers to the next, and do not give the outcome away. */
function tagsIn(casting: Casting, numbers: boolean): Profile[] {
  const [student, [score]] = [casting.joined('student'), casting.columnsIn('correct')];
  return labelsIn(casting).filter(
    (column) =>
      (numbers || column.form === 'text') &&
      !says(column.heading, 'detail') &&
      !(student && determines(student, column)) &&
      !(score.distinct > 1 && determines(column, score)),
  );
}

/** `isUnheaded` says that the other headings were of no help either, so that numbers may be items. */
export function itemByCells(casting: Casting, isUnheaded: boolean): Profile[] {
  const tags = tagsIn(casting, isUnheaded);
  const [student, [skill]] = [casting.joined('student'), casting.columnsIn('skill')];
  if (skill)
    return tags
      .filter((column) => sorts(skill, column) && (isUnheaded || isNumbered(column)))
      .slice(0, 1);
  if (!student) return [];
  const timesEach = (column: Profile): number =>
    column.codes.length / joinColumns(student, column, (x, y) => `${x}\n${y}`).values.length;
  const isSpread = ({ distinct, codes }: Profile): boolean =>
    distinct <= (codes.length / student.values.length) * 1.5;
  const found =
    tags.find((column) => tags.some((other) => other.form === 'text' && sorts(other, column))) ??
    tags.find(
      (column) => timesEach(column) < 1.1 && (column.form === 'text' || isSpread(column)),
    ) ??
    tags.find(
      (column) => column.form === 'text' && isNumbered(column) && !says(column.heading, 'notSkill'),
    );
  if (!found || timesEach(found) < 3 || tags.some((other) => sorts(other, found)))
    return found ? [found] : [];
  throw askForColumn('item', `Does column ${quoted(found.heading)} name items or skills?`, [
    { label: 'Items', change: { columns: { item: [found.heading] } } },
    { label: 'Skills', change: { columns: { skill: [found.heading] } } },
    { label: 'Neither', change: { skipColumns: [found.heading] } },
  ]);
}

export function skillByCells(casting: Casting): Profile[] {
  const items = casting.joined('item');
  const among = tagsIn(casting, false).filter(
    (column) =>
      !says(column.heading, 'notSkill') &&
      (!items || (column.distinct < items.values.length && determines(items, column))),
  );
  if (among.length < 2) return among;
  throw casting.askWhich('skill', 'Which column names the skill?', among, 'None');
}
