/** A Q-matrix in the layout of DataShop's export of a KC model. */
import { csvField } from '../data/csv.ts';
import { cleanName, headingKey } from '../data/read/cells/cells.ts';
import type { SourceFile } from '../data/read/options/options.ts';
import { eachAnswer, type ReadFile } from '../data/read/other-columns.ts';
import { allRows } from '../data/read/sheet/rows.ts';
import { openSheet } from '../data/read/sheet/sheet.ts';
import { needsOf, NO_SKILL } from '../data/retag.ts';
import { InputError } from '../text/errors.ts';
import { quoted } from '../text/wording.ts';

const STEP = ['Step ID', 'Problem Hierarchy', 'Problem Name', 'Step Name'];

export interface KcModelRequest extends ReadFile {
  /** The model's name in DataShop. */
  readonly name: string;
  /** Any KC model that DataShop exported for the data set. Only these hold the Step IDs that its import needs. */
  readonly steps?: SourceFile;
}

/** Reads a step's four cells from a row under these headings. */
function stepReader(headings: readonly string[]): (cells: readonly string[]) => string[] {
  const places = STEP.map((name) => headings.map(headingKey).indexOf(headingKey(name)));
  return (cells) => places.map((at) => cleanName(cells[at] ?? ''));
}

async function stepsIn(file: SourceFile): Promise<string[][]> {
  const [header, ...rows] = allRows((await openSheet(file)).rows).map(({ cells }) => cells);
  const steps = rows.map(stepReader(header ?? []));
  if (steps.some(([id]) => id)) return steps;
  throw new InputError(
    `${quoted(file.name)} has no "Step ID" column, so it is not DataShop’s export of a KC model.`,
  );
}

/** DataShop reads no quotation marks, so only a cell that begins with one keeps them. */
function field(cell: string): string {
  const text = csvField(cell.replace(/\s/g, ' '));
  return text.startsWith('"') && !cell.startsWith('"')
    ? text.slice(1, -1).replaceAll('""', '"')
    : text;
}

/** Tab-separated, with a row for each step, and the KC column repeated for steps that need several skills. */
export async function writeKcModel(request: KcModelRequest): Promise<string> {
  const { data, columns } = request.reading;
  const found = new Map<string, { step: string[]; skills: Set<string> }>();
  const keyOf = (step: readonly string[]): string => step.slice(1).join('\t');
  const add = (step: string[], item: number): void => {
    const entry = found.get(keyOf(step)) ?? { step, skills: new Set() };
    for (const skill of needsOf(data.q, item)) if (skill !== NO_SKILL) entry.skills.add(skill);
    found.set(keyOf(step), entry);
  };
  const stepOf = stepReader(columns);
  if (stepOf(columns)[3])
    await eachAnswer(request, (cells, answer) => add(stepOf(cells), data.item[answer]));
  else data.q.items.forEach((item, j) => add(['', '', '', item], j));

  const steps = request.steps
    ? await stepsIn(request.steps)
    : [...found.values()].map(({ step }) => step);
  // An export of transactions has no column for the hierarchy.
  const skillsOf = (step: string[]): string[] => [
    ...((found.get(keyOf(step)) ?? found.get(keyOf(step.with(1, ''))))?.skills ?? []),
  ];
  const width = steps.reduce((most, step) => Math.max(most, skillsOf(step).length), 0);
  if (width === 0) throw new InputError('None of the steps in that export is among these answers.');
  const padded = (cells: readonly string[], filler = ''): string[] =>
    Array.from({ length: width }, (_, at) => cells[at] ?? filler);
  const rows = steps.map((step) => [...step, ...padded(skillsOf(step))]);
  return [[...STEP, ...padded([], `KC (${request.name})`)], ...rows]
    .map((row) => `${row.map(field).join('\t')}\n`)
    .join('');
}
