import { Option, type Command, type OptionValues } from 'commander';
import { DATE_ORDERS, LAYOUT_IDS, ROLES, type ReadOptions } from '../core/data/read/options.ts';
import { columnOption } from '../core/data/read/question.ts';
import { readData, settled, type Reading, type ReadRequest } from '../core/data/read/read-data.ts';
import { IN_CELLS } from '../core/data/read/skips.ts';
import { count } from '../core/data/wording.ts';
import { loadFile } from './files.ts';
import { number, repeated, valueOf } from './options.ts';

export interface ReadFlags extends Omit<ReadOptions, 'columns'>, OptionValues {
  readonly qmatrix?: string;
}

export function withReadOptions(command: Command): Command {
  command
    .optionsGroup('Reading (each is guessed where it is left out):')
    .option('--qmatrix <file>', 'the skills of each item, as a 0/1 grid or as lists')
    .addOption(new Option('--layout <layout>', "the file's layout").choices(LAYOUT_IDS))
    .option('--sheet <name>', "a workbook's sheet")
    .option('--encoding <name>', 'the text encoding, such as windows-1252')
    .option('--skill-model <name>', 'which KC (…) columns of an export to use')
    .option('--skill-separator <text>', 'what stands between the skills in one cell')
    .option('--pass-mark <score>', 'the least score that counts as right', number)
    .option('--right-values <value>', 'an outcome that counts as right (repeatable)', repeated)
    .addOption(new Option('--date-order <order>', 'day first or month first').choices(DATE_ORDERS));
  for (const role of ROLES) {
    command.option(`${columnOption(role)} <name>`, 'a column, or none (repeatable)', repeated);
  }
  return command;
}

function readOptionsOf(flags: ReadFlags): ReadOptions {
  const { layout, sheet, encoding, skillModel, skillSeparator, passMark, rightValues, dateOrder } =
    flags;
  const columns = Object.fromEntries(
    ROLES.flatMap((role) => {
      const names = valueOf(flags, columnOption(role)) as string[] | undefined;
      return names ? [[role, names.filter((name) => name !== 'none')]] : [];
    }),
  );
  return {
    layout,
    sheet,
    encoding,
    skillModel,
    skillSeparator,
    passMark,
    rightValues,
    dateOrder,
    columns,
  };
}

export interface Input extends ReadRequest {
  readonly reading: Reading;
}

export async function readInput(path: string, flags: ReadFlags): Promise<Input> {
  const request = {
    file: await loadFile(path),
    qMatrix: flags.qmatrix === undefined ? undefined : await loadFile(flags.qmatrix),
    options: readOptionsOf(flags),
  };
  return { ...request, reading: settled(await readData(request)) };
}

/** Everything that was assumed or left out in reading, in sentences. */
export function readingNotes({ notices, skipped }: Reading): string[] {
  const skips = skipped.map(({ reason, rows, lines }) => {
    const where = `${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, 5).join(', ')}`;
    return `Skipped ${count(rows, reason.endsWith(IN_CELLS) ? 'cell' : 'row')}: ${reason.replace(IN_CELLS, '')} (${where}${lines.length > 5 ? '…' : ''}).`;
  });
  return [...notices, ...skips];
}
