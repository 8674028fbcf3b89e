/** The options that correct how a file is read. */
import { InvalidArgumentError, Option, type Command, type OptionValues } from 'commander';
import { DATE_ORDERS } from '../core/data/read/cells/times.ts';
import { columnFlag, flagOf, rowFlag } from '../core/data/read/options/flags.ts';
import { LAYOUT_IDS } from '../core/data/read/options/layouts.ts';
import {
  EVERY_QUESTION,
  parsePassMark,
  ROLES,
  ROW_ROLES,
  type ReadOptions,
} from '../core/data/read/options/options.ts';
import { number, repeated, valueOf } from './options.ts';

function passMark(text: string): ReadOptions['passMark'] {
  const mark = parsePassMark(text);
  if (mark !== undefined) return mark;
  throw new InvalidArgumentError('It must be a score, such as 7, or a share, such as 70%.');
}

function fullMarks(text: string, earlier: ReadOptions['fullMarks']): ReadOptions['fullMarks'] {
  const at = text.lastIndexOf('=');
  return { ...earlier, [at < 0 ? EVERY_QUESTION : text.slice(0, at)]: number(text.slice(at + 1)) };
}

function lines(text: string, earlier: readonly number[] = []): number[] {
  if (text === 'none') return [];
  if (/^[1-9]\d*(?:,[1-9]\d*)*$/.test(text)) return [...earlier, ...text.split(',').map(Number)];
  throw new InvalidArgumentError('It must be a line number, or several such as 2,30,31.');
}

const ROW_HELP = {
  header: 'the line of the headings, or none',
  student: 'a line that is a student',
  fullMarks: 'the line of each question’s full marks',
  skill: 'the line of each question’s skill',
  key: 'the line of each question’s right response',
  skip: 'a line to leave out',
};

type Key = Exclude<keyof ReadOptions, 'columns' | 'rows'>;

/** Each option's argument, its help, and its choices or parser. */
const OPTIONS: Record<
  Key,
  [string, string, (readonly string[] | ((text: string, earlier: never) => unknown))?]
> = {
  layout: ['<layout>', "the file's layout", LAYOUT_IDS],
  sheet: ['<name>', "a workbook's sheet"],
  encoding: ['<name>', 'the text encoding, such as windows-1252'],
  skillModel: ['<name>', 'which KC (…) columns of an export to use'],
  skillSeparator: ['<text>', 'what stands between the skills in one cell'],
  passMark: ['<mark>', 'the least that is right: a score (7) or a share (70%)', passMark],
  confirmPassMark: ['', 'keep a pass mark that was questioned'],
  fullMarks: ['<[question=]n>', 'of one question, or of all that lack them', fullMarks],
  rightValues: ['<value>', 'an outcome that counts as right', repeated],
  unanswered: ['<value>', 'an outcome that means no answer', repeated],
  blanks: ['<meaning>', 'what an empty cell is', ['unanswered', 'wrong']],
  repeats: ['<meaning>', 'rows that repeat a name or an answer', ['same', 'different']],
  dateOrder: ['<order>', 'day first or month first', DATE_ORDERS],
  addQuestions: ['<column>', 'a question, beside those that are found', repeated],
  skipColumns: ['<column>', 'a column to leave out', repeated],
  skipStudents: ['<name>', 'a student to leave out', repeated],
  skipSkills: ['<name>', 'a skill to leave out', repeated],
};

export function withReadOptions(command: Command, severalQ = false): Command {
  const q = new Option('--qmatrix <file>', 'the skills of each item, as a 0/1 grid or as lists');
  command
    .optionsGroup('Reading (each is guessed where it is left out, and lists are repeated options):')
    .addOption(severalQ ? q.argParser(repeated) : q);
  for (const [key, [argument, help, reader]] of Object.entries(OPTIONS)) {
    const option = new Option(`${flagOf(key)} ${argument}`.trim(), help);
    if (typeof reader === 'function')
      option.argParser((text, earlier) => reader(text, earlier as never));
    else if (reader) option.choices(reader);
    command.addOption(option);
  }
  for (const role of ROLES)
    command.option(`${columnFlag(role)} <name>`, 'a column, or none', repeated);
  for (const role of ROW_ROLES) command.option(`${rowFlag(role)} <line>`, ROW_HELP[role], lines);
  return command;
}

/** Undefined where none was given. */
export function readOptionsOf(flags: OptionValues): ReadOptions | undefined {
  const given = (keys: readonly string[], flag: (key: never) => string): [string, unknown][] =>
    keys.flatMap((key) => {
      const value = valueOf(flags, flag(key as never));
      return value === undefined ? [] : [[key, value]];
    });
  const columns = given(ROLES, columnFlag).map(([role, names]) => [
    role,
    (names as string[]).filter((name) => name !== 'none'),
  ]);
  const [simple, rows] = [given(Object.keys(OPTIONS), flagOf), given(ROW_ROLES, rowFlag)];
  if (simple.length + columns.length + rows.length === 0) return undefined;
  return {
    ...Object.fromEntries(simple),
    columns: Object.fromEntries(columns) as ReadOptions['columns'],
    rows: Object.fromEntries(rows),
  };
}
