import { InputError } from '../text/errors.ts';
import { findModel, switchesFor, type ModelChoice } from '../models/catalogue.ts';
import { classKey } from '../models/base/compound-keys.ts';
import type { Switches } from '../inference/types.ts';
import { toParameters, type Parameters } from '../inference/parameters.ts';
import {
  checkParameters,
  DEFAULT_CLASS,
  ITEM_SWITCHES,
  PARAMETER_FILE_VERSION,
  PYBKT_COLUMNS,
  PYBKT_NAMES,
  switchesOfVersion1,
} from './parameter-formats.ts';
import type { SavedEstimate } from '../models/saved.ts';
import { SKILL_JOINER } from '../data/qmatrix.ts';
import { quoted } from '../text/wording.ts';
import { headingKey, parseNumber } from '../data/read/cells/cells.ts';
import type { SourceFile } from '../data/read/options/options.ts';
import { allRows, extent, MOST_TITLE_ROWS, type Row } from '../data/read/sheet/rows.ts';
import { openSheet } from '../data/read/sheet/sheet.ts';
import { splitSkills } from '../data/read/cells/skills.ts';

export interface ParameterFile {
  readonly model: string;
  readonly switches: Switches;
  readonly parameters: Parameters;
  /** The same values as a list, with their intervals where the file has them. */
  readonly estimates: readonly SavedEstimate[];
}

/** A row, with its cells by heading. */
interface Entry {
  readonly line: number;
  cell(heading: string): string;
}

interface Listing extends ModelChoice {
  readonly values: readonly (SavedEstimate & { line: number })[];
}

const lineOf = (line: number): string => `Line ${line} of the parameter file`;

const PYBKT_EXPORT = 'model.params().to_csv("params.csv")';

/** A pickle opens with the PROTO opcode and its protocol, from 2 to 5. */
const isPickle = ({ bytes }: SourceFile): boolean =>
  bytes[0] === 0x80 && bytes[1] >= 2 && bytes[1] <= 5;

/** Reads either layout of docs/formats.md, and checks each value against the model's domains. */
export const readParameters = (file: SourceFile): Promise<ParameterFile> =>
  readParametersAs(file, {});

/** `assumed` gives the model and switches of a file that leaves them out, as one typed by hand may. */
export async function readParametersAs(
  file: SourceFile,
  assumed: Partial<ModelChoice>,
): Promise<ParameterFile> {
  if (isPickle(file)) {
    throw new InputError(
      `"${file.name}" is a Python pickle, as pyBKT's model.save() writes. Load it in Python, and write its parameters with ${PYBKT_EXPORT}.`,
    );
  }
  const rows = allRows((await openSheet(file)).rows);
  const pyBkt = entriesUnder(rows, PYBKT_COLUMNS);
  const versioned = entriesUnder(rows, ['name', 'of', 'estimate']);
  if (pyBkt?.length) return checked(fromPyBkt(pyBkt));
  if (versioned?.length) return checked(fromVersioned(versioned, assumed));
  throw new InputError(
    `"${file.name}" holds no parameters. It needs rows under the columns skill, param, class and value, as pyBKT's ${PYBKT_EXPORT} writes them, or under name, of, estimate and model.`,
  );
}

function entriesUnder(rows: readonly Row[], headings: readonly string[]): Entry[] | undefined {
  const isHeader = ({ cells }: Row): boolean =>
    headings.every((h) => cells.map(headingKey).includes(h));
  const at = rows.slice(0, MOST_TITLE_ROWS).findIndex(isHeader);
  if (at < 0) return undefined;
  const header = rows[at].cells;
  const keys = header.map(headingKey);
  return rows
    .slice(at + 1)
    .filter(({ cells }) => header.some((heading, c) => heading !== (cells[c] ?? '')))
    .map(({ cells, line }) => {
      if (extent(cells) > extent(keys))
        throw new InputError(`${lineOf(line)} has more cells than the header.`);
      return { line, cell: (heading) => cells[keys.indexOf(heading)] ?? '' };
    });
}

function numberIn(entry: Entry, heading: string): number {
  const value = parseNumber(entry.cell(heading));
  if (Number.isFinite(value)) return value;
  throw new InputError(
    `${lineOf(entry.line)} holds ${quoted(entry.cell(heading))}, where a number belongs.`,
  );
}

function fromPyBkt(entries: readonly Entry[]): Listing {
  const ourName = new Map(
    [...PYBKT_NAMES].flatMap(([ours, theirs]) => [
      [theirs, ours],
      [ours, ours],
    ]),
  );
  const rows = entries.map((entry) => ({
    line: entry.line,
    name: ourName.get(entry.cell('param').toLowerCase()) ?? entry.cell('param'),
    skill: splitSkills(entry.cell('skill')).join(SKILL_JOINER),
    item: entry.cell('class').toLowerCase() === DEFAULT_CLASS ? '' : entry.cell('class'),
    estimate: numberIn(entry, 'value'),
  }));
  // pyBKT gives the first step of these two variants a learn rate of its own, under "Default".
  if (
    rows.some((row) => row.name === 'learn' && row.item) &&
    entries.some((e) => e.cell('class') === 'Default')
  ) {
    throw new InputError(
      "pyBKT's multiprior and multipair parameters cannot be loaded. Fit the model here, with prior-by group or learn-by pair.",
    );
  }
  const forgets = rows.some(({ name, estimate }) => name === 'forget' && estimate !== 0);
  const needed = [...PYBKT_NAMES.keys()].filter((name) => forgets || name !== 'forget');
  const switches: Record<string, string> = forgets ? { forgetting: 'on' } : {};
  for (const { name, item, line } of rows) {
    const by = ITEM_SWITCHES.get(name);
    if (item && !by)
      throw new InputError(`${lineOf(line)} gives ${name} a class, which it cannot have.`);
    if (item && by) switches[by] = 'item';
  }
  const given = toParameters(rows.map((row) => ({ ...row, of: row.skill })));
  for (const { skill } of rows) {
    const missing = needed.find((name) => !given.get(name)?.has(skill));
    if (missing)
      throw new InputError(
        `The parameter file has no ${PYBKT_NAMES.get(missing)} for ${quoted(skill)}.`,
      );
  }
  const values = rows
    .filter(({ name }) => forgets || name !== 'forget')
    .map(({ skill, item, ...row }) => ({ ...row, of: item ? classKey(skill, item) : skill }));
  return { model: 'kt', switches, values };
}

function fromVersioned(entries: readonly Entry[], assumed: Partial<ModelChoice>): Listing {
  const [first] = entries;
  // Every file of version 1 names its model.
  const unstated = first.cell('model') ? 1 : PARAMETER_FILE_VERSION;
  const version = first.cell('version') === '' ? unstated : numberIn(first, 'version');
  if (version !== 1 && version !== PARAMETER_FILE_VERSION) {
    throw new InputError(
      `The parameter file is of version ${version}, and this release reads versions 1 and ${PARAMETER_FILE_VERSION}.`,
    );
  }
  const other = entries.find((entry) =>
    ['model', 'switches'].some((h) => entry.cell(h) !== first.cell(h)),
  );
  if (other)
    throw new InputError(`${lineOf(other.line)} is for another model than line ${first.line}.`);
  const model = first.cell('model') || assumed.model;
  if (!model) {
    throw new InputError(
      'The parameter file does not say which model it is for. Add a column "model" that holds its id.',
    );
  }
  const settings = first.cell('switches').match(/\S+/g);
  const switches = settings
    ? Object.fromEntries(settings.map((pair) => [pair.split('=')[0], pair.split('=')[1] ?? '']))
    : switchesFor(findModel(model), assumed.switches ?? {});
  return {
    model,
    switches: version === 1 ? switchesOfVersion1(model, switches) : switches,
    values: entries.map((entry) => ({
      line: entry.line,
      name: entry.cell('name'),
      of: entry.cell('of'),
      estimate: numberIn(entry, 'estimate'),
      ...(entry.cell('low') &&
        entry.cell('high') && { low: numberIn(entry, 'low'), high: numberIn(entry, 'high') }),
    })),
  };
}

function checked({ values, ...choice }: Listing): ParameterFile {
  const estimates = values.map(({ line: _line, ...value }) => value);
  const found = checkParameters({ ...choice, estimates }, (i) => lineOf(values[i].line));
  return { ...found, estimates };
}
