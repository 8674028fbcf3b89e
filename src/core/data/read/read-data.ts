import type { Report } from '../../runner.ts';
import type { Dataset } from '../dataset.ts';
import { count, quoted, quotedList } from '../wording.ts';
import { assemble } from './assemble.ts';
import { kindOf, type Kind } from './kind.ts';
import { LAYOUTS } from './layouts.ts';
import { checkMapping, mapColumns, skillModelOf, skillModels } from './mapping.ts';
import {
  checkOptions,
  type LayoutId,
  type Mapping,
  type ReadOptions,
  type SourceFile,
} from './options.ts';
import { readQTable } from './q-file.ts';
import { mappingWithQ } from './q-join.ts';
import type { QTable } from './q-table.ts';
import { OpenQuestion, type Question } from './question.ts';
import { readRecords } from './records.ts';
import { openSheet } from './sheet.ts';
import { Skips, type Skip } from './skips.ts';
import { findTable } from './table.ts';

export interface ReadRequest {
  readonly file: SourceFile;
  readonly qMatrix?: SourceFile;
  readonly options?: ReadOptions;
}

/** What is known of a file even while a question about it is open. */
export interface Understanding {
  readonly layout: LayoutId;
  readonly encoding?: string;
  readonly sheet?: string;
  readonly sheets: readonly string[];
  readonly columns: readonly string[];
  /** The first few rows. */
  readonly sample: readonly (readonly string[])[];
  readonly mapping: Mapping;
  readonly skillModel?: string;
  readonly skillModels: readonly string[];
}

export interface Reading extends Understanding {
  readonly data: Dataset;
  readonly kind: Kind;
  /** How each student's answers were ordered, in a sentence. */
  readonly ordering: string;
  readonly skipped: readonly Skip[];
  readonly notices: readonly string[];
  /** For each row below the header (or each cell that holds a question), its answer or −1. */
  readonly answerOf: Int32Array;
  /** The items as the file names them, skipped ones too. Empty where it names none. */
  readonly itemNames: readonly string[];
  readonly question?: undefined;
}

export interface Unsettled extends Understanding {
  readonly question: Question;
}

const SAMPLE_ROWS = 5;
/** The share of a reading's time that goes on splitting rows. */
const PARSING = 0.8;

export async function readQMatrix(file: SourceFile): Promise<QTable> {
  return readQTable((await openSheet(file)).rows);
}

/**
 * Reads any supported file of answers, in time and memory linear in its size. Where only the user
 * can say what the file means, the result holds a question in place of the data.
 */
export async function readData(
  request: ReadRequest,
  report: Report = () => {},
): Promise<Reading | Unsettled> {
  const options = checkOptions(request.options);
  const { rows, ...origin } = await openSheet(request.file, options);
  const q = request.qMatrix && (await readQMatrix(request.qMatrix));
  const table = findTable(rows, options);
  const guessed = mapColumns(table, options);
  const mapping = q ? mappingWithQ(table, guessed, q, options) : guessed;
  const understanding: Understanding = {
    ...origin,
    layout: table.layout,
    columns: table.columns,
    sample: table.sample.slice(0, SAMPLE_ROWS),
    mapping,
    skillModel: skillModelOf(mapping.skill[0] ?? ''),
    skillModels: skillModels(table),
  };

  try {
    checkMapping(table, mapping, options);
    const skips = new Skips();
    const records = readRecords(table, mapping, skips, (fraction) => report(fraction * PARSING));
    report(PARSING);
    const layout = LAYOUTS[table.layout];
    const assembly = assemble({ records, layout, mapping, options, skips }, q);
    const notices = [...choicesMade(understanding, options, table.titleLines), ...assembly.notices];
    const itemNames = records.item?.values.filter(Boolean) ?? [];
    const dated = layout.shape === 'answer' && assembly.ordering.startsWith('By');
    const kind = kindOf(assembly.data, layout.shape, dated);
    return { ...understanding, ...assembly, kind, itemNames, notices, skipped: skips.list() };
  } catch (error) {
    if (error instanceof OpenQuestion) return { ...understanding, question: error.question };
    throw error;
  }
}

function choicesMade(
  seen: Understanding,
  options: ReadOptions,
  titleLines: readonly number[],
): string[] {
  const { sheet, sheets, skillModel, skillModels: models } = seen;
  const used = new Set(Object.values(seen.mapping).flat());
  const unused = seen.layout === 'students' ? seen.columns.filter((name) => !used.has(name)) : [];
  return [
    sheets.length > 1 &&
      !options.sheet &&
      `Of ${sheets.length} sheets, the largest was read: ${quoted(sheet ?? '')}.`,
    titleLines.length > 0 &&
      `${count(titleLines.length, 'line')} above the table, from line ${titleLines[0]}, counted as a title.`,
    models.length > 1 &&
      skillModel !== undefined &&
      !options.skillModel &&
      `Of ${models.length} skill models, ${quoted(skillModel)} was used.`,
    unused.length > 0 && `These columns did not count as questions: ${quotedList(unused, 10)}.`,
  ].filter((notice) => notice !== false);
}

/** For callers that cannot ask: an open question becomes an error that names the option to set. */
export function settled(result: Reading | Unsettled): Reading {
  if (result.question) throw new OpenQuestion(result.question);
  return result;
}
