/** What names the students of a gradebook. It must tell the rows apart. */
import { count, quoted } from '../../../text/wording.ts';
import { cellAt, Names, type Column } from '../cells/column.ts';
import { findColumns, namesRole, type Ways } from '../cells/headings.ts';
import type { ReadOptions } from '../options/options.ts';
import { holdsIds, isRightOrWrong, isSerial, type Profile } from '../cells/profile.ts';
import { OpenQuestion } from '../options/question.ts';
import { joined } from '../table/records.ts';
import { unheaded } from '../table/table.ts';

const distinctIn = (key: readonly Profile[]): number =>
  joined(key)?.values.filter(Boolean).length ?? 0;

function blanksIn(key: readonly Profile[]): number {
  if (key.some(({ filled, codes }) => filled === codes.length)) return 0;
  const column = joined(key);
  return column?.codes.filter((code) => column.values[code] === '').length ?? 0;
}

/** Addresses and ids are one person's, where a name may be shared. */
const isIdentifier = (key: readonly Profile[]): boolean =>
  key.every(
    (column) =>
      holdsIds(column) || column.values.every((value) => !value || /@|^\S*\d\S*$/.test(value)),
  );

/**
 * The column, or pair of columns, that best names the students. Headed ones come first, and another
 * takes their place if it tells more rows apart. `timed` says that rows have a time or a topic, so
 * that a student may have several.
 */
export function findStudentKey(filled: readonly Profile[], ways: Ways, timed: boolean): Profile[] {
  const headings = filled.map(({ heading }) => heading);
  const named = ways
    .map((way) => findColumns(headings, [way]).map((name) => filled[headings.indexOf(name)]))
    .filter((key) => key.length > 0);
  const rows = filled[0]?.codes.length ?? 0;
  const texts = filled.filter(
    ({ form, distinct, at }) => form === 'text' && (distinct > Math.min(rows / 4, 50) || at === 0),
  );
  const isNamePart = (column?: Profile): column is Profile =>
    column !== undefined &&
    column.values.every((value) => !/[@\s]/.test(value)) &&
    !column.values.every((value) => /^\P{L}*$/u.test(value));
  // First names beside surnames.
  const pairs = texts.flatMap((column, c) => {
    const next = texts[c + 1];
    return next?.at === column.at + 1 &&
      isNamePart(column) &&
      isNamePart(next) &&
      Math.min(column.distinct, next.distinct) > rows / 3
      ? [[column, next]]
      : [];
  });
  const numbers = filled.filter(
    (column) =>
      holdsIds(column) ||
      (column.form === 'number' &&
        !isRightOrWrong(column) &&
        column.distinct === rows &&
        (column.at === 0 || column.heading === unheaded(column.at))),
  );
  // A class and a number in its register.
  const group = texts.find(({ heading }) => namesRole(heading, 'group'));
  const number = group && filled.find(({ at, form }) => at === group.at + 1 && form === 'number');
  const isRegister =
    number &&
    (distinctIn([group, number]) === rows ||
      (timed && /^(?:no|nr|number|#)\.?$/i.test(number.heading)));
  const singles = [...texts, ...numbers].filter((column) => !isRegister || column !== group);
  const unnamed = [
    ...pairs,
    ...singles.map((column) => [column]),
    ...(isRegister ? [[group, number]] : []),
  ];
  // A number for each row would pass repeat attempts off as students.
  const isRowNumber = ([column]: readonly Profile[]): boolean =>
    isSerial(column) || (timed && numbers.includes(column) && !named.flat().includes(column));
  const comesLast = (key: Profile[]): number => Number(isRowNumber(key) && key !== named[0]);
  const all = [...named, ...unnamed].toSorted((x, y) => comesLast(x) - comesLast(y));
  const blanks = Math.min(...all.filter((key) => !isRowNumber(key)).map(blanksIn));
  const keys = all.filter((key) => blanksIn(key) <= blanks);
  const [best] = keys;
  if (!best || distinctIn(best) >= rows - blanks) return best ?? [];
  const finest = keys
    .filter(
      (key) =>
        !isRowNumber(key) &&
        ((!timed && key.length === 1) ||
          isIdentifier(key) ||
          named.includes(key) ||
          (pairs.includes(key) && (distinctIn(best) > rows * 0.6 || !named.includes(best)))),
    )
    .reduce(
      (x, y) =>
        distinctIn(y) > distinctIn(x) && (!timed || !isIdentifier(x) || distinctIn(x) < rows / 4)
          ? y
          : x,
      best,
    );
  // Where only an id tells two students of one name apart, the names are kept, as they are readable.
  const isReadable = !isIdentifier(best) && isIdentifier(finest) && distinctIn(best) > rows / 2;
  return isReadable && !timed && distinctIn(finest) === rows ? best : finest;
}

export interface Students {
  readonly student: Column;
  readonly notices: readonly string[];
}

/** Past this share of rows, repeated names are more likely a second sitting than namesakes. */
const MOST_NAMESAKES = 0.25;

/** Rows of one name are one student's attempts where they have times, and otherwise namesakes. */
export function tellApart(
  student: Column,
  others: {
    readonly key: readonly Profile[];
    readonly timed: boolean;
    readonly lines: Int32Array;
    readonly answersOf: (row: number) => string;
  },
  { repeats }: ReadOptions,
): Students {
  const { key, timed, lines, answersOf } = others;
  const firstRow = new Int32Array(student.values.length).fill(-1);
  const again: number[] = [];
  student.codes.forEach((code, row) => {
    if (firstRow[code] < 0) firstRow[code] = row;
    else if (student.values[code] !== '') again.push(row);
  });
  if (again.length === 0) return { student, notices: [] };
  const firstOf = (row: number): number => firstRow[student.codes[row]];
  const where = (row: number): string =>
    `${quoted(cellAt(student, row))} is on lines ${lines[firstOf(row)]} and ${lines[row]}`;
  const rows = count(again.length, 'row');
  if (repeats === 'same' || (!repeats && timed)) {
    return {
      student,
      notices: [`${rows} repeated a name, and counted as further attempts (${where(again[0])}).`],
    };
  }
  const copy = again.find((row) => answersOf(row) === answersOf(firstOf(row)));
  if (
    !repeats &&
    (copy !== undefined ||
      isIdentifier(key) ||
      again.length > Math.max(1, lines.length * MOST_NAMESAKES))
  ) {
    const row = copy ?? again[0];
    throw new OpenQuestion({
      option: 'repeats',
      line: lines[row],
      message: `${where(row)}${copy === undefined ? '' : ', with the same answers'}. Are rows of one name different students?`,
      answers: [
        { label: 'Different students', change: { repeats: 'different' } },
        { label: 'One student’s attempts', change: { repeats: 'same' } },
        ...(copy === undefined
          ? []
          : [{ label: 'A copy', change: { rows: { skip: [lines[row]] } } }]),
      ],
    });
  }
  const names = new Names();
  for (const name of student.values) names.codeOf(name);
  const codes = student.codes.slice();
  const times = student.values.map(() => 1);
  for (const row of again) {
    const [code, known] = [student.codes[row], names.values.length];
    do codes[row] = names.codeOf(`${student.values[code]} (${++times[code]})`);
    while (codes[row] < known);
  }
  return {
    student: { values: names.values, codes },
    notices: [`${rows} repeated a name, and counted as a different student (${where(again[0])}).`],
  };
}
