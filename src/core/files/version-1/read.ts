/**
 * A project of version 1 holds a file and its corrections, but not its answers. They are recovered
 * by the rules of the release that saved it, right or wrong. That release saved nothing while a
 * question was open, so none is asked here.
 */
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { gather, indices, where } from '../../data/indices.ts';
import { cellRecords } from '../../data/read/table/cell-records.ts';
import { isUnanswered, parseNumber, parseScore } from '../../data/read/cells/cells.ts';
import { collect } from '../../data/read/table/collect.ts';
import { cellAt, pickRows, type Column } from '../../data/read/cells/column.ts';
import { delimitedRows } from '../../data/read/sheet/delimited.ts';
import { skillModelOf, SUMMARY_ROW } from '../../data/read/cells/headings.ts';
import { LAYOUTS } from '../../data/read/options/layouts.ts';
import { logRecords } from '../../data/read/log.ts';
import { outcomeKey } from '../../data/read/cells/marks.ts';
import type { ReadOptions, SourceFile } from '../../data/read/options/options.ts';
import { UNREADABLE, type Judge } from '../../data/read/answers/outcomes.ts';
import { readAsWritten } from '../../data/read/q-matrix/file.ts';
import {
  itemCandidates,
  joinByName,
  joinByPosition,
  matchesIn,
  withItems,
} from '../../data/read/q-matrix/join.ts';
import { readingOf, sampleOf, understandingOf } from '../../data/read/read-data.ts';
import type { Reading, ReadRequest } from '../../data/read/reading.ts';
import { joined, withoutCopies } from '../../data/read/table/records.ts';
import { skillModelColumn } from '../../data/read/roles/skill-models.ts';
import { rowsOf } from '../../data/read/sheet/rows.ts';
import { isZip, type Sheet } from '../../data/read/sheet/sheet.ts';
import { Skips } from '../../data/read/table/skips.ts';
import type { Found, Work } from '../../data/read/roles/work.ts';
import { findRoles, findTable } from './guesses.ts';

const ENCODINGS = new Map([
  ['utf-16', 'utf-16le'],
  ['utf-16-le', 'utf-16le'],
  ['utf-16-be', 'utf-16be'],
  ['cp1252', 'windows-1252'],
]);

async function openSheet(file: SourceFile, options: ReadOptions = {}): Promise<Sheet> {
  const { bytes, name } = file;
  if (isZip(bytes)) {
    const { cellText, worksheetsOf } = await import('../../data/read/sheet/workbook.ts');
    const { worksheets } = await worksheetsOf(file, String);
    const sheets = worksheets.map(({ sheet }) => sheet);
    const sizes = worksheets.map(({ data }) => data.length * (data[0]?.length ?? 0));
    const { sheet, data } =
      worksheets[options.sheet ? sheets.indexOf(options.sheet) : sizes.indexOf(Math.max(...sizes))];
    return { rows: rowsOf(data.map((row) => row.map(cellText))), sheet, sheets };
  }
  const { chardet } = await import('jschardet');
  const among = { includeEncodings: ['ascii', 'utf-8', ...ENCODINGS.keys()], compatNames: false };
  const found = chardet.detect(bytes, { ...among, maxBytes: bytes.length + 1 }).encoding;
  const encoding = options.encoding ?? ENCODINGS.get(found ?? '') ?? 'utf-8';
  return { rows: delimitedRows(legacyHookDecode(bytes, encoding), name), encoding, sheets: [] };
}

const FULL_MARKS_ROW =
  /^(?:points possible|out of|max(?:imum)? (?:score|points|marks?)|maximum):?$/i;
const FULL_MARKS =
  /^(.*\S)\s*(?: \/\s*|[([]\s*(?:out of|max\.?|\/)\s*|[([](?=[\d.,]+\s*(?:pts?|points?|marks?)))(\d+(?:[.,]\d+)?)\s*(?:pts?|points?|marks?)?[)\]]?$/i;

function gradebook({ table, seen, skips, report }: Work): Pick<Found, 'records' | 'questions'> {
  const { roles } = seen;
  const rows = collect(table, { columns: Object.values(roles).flat() }, skips, report);
  const role = (list: readonly number[]): Column | undefined =>
    joined(withoutCopies(list, table.columns, rows.columns));
  const student = role(roles.student);
  const cells = roles.questions.map((at) => {
    const [, name = table.columns[at], marks = ''] = FULL_MARKS.exec(table.columns[at]) ?? [];
    return { at, name, outOf: parseNumber(marks), score: rows.columns[at] };
  });
  const kept = where(indices(rows.lines.length), (row) => {
    const label = student
      ? cellAt(student, row) || (table.sample[rows.positions[row]]?.cells[0] ?? '')
      : '';
    const isMarks = FULL_MARKS_ROW.test(label);
    if (!isMarks && !SUMMARY_ROW.test(label)) return true;
    for (const cell of isMarks ? cells : []) {
      const stated = parseNumber(cellAt(cell.score, row));
      if (stated > 0) cell.outOf = stated;
    }
    skips.add(isMarks ? 'full marks, not a student' : 'summary row', rows.lines[row]);
    seen.rows.set(rows.lines[row], isMarks ? 'fullMarks' : 'summary');
    return false;
  });
  const pick = (column: Column): Column => pickRows(column, kept);
  const group = role(roles.group);
  return cellRecords(
    {
      lines: gather(rows.lines, kept),
      positions: gather(rows.positions, kept),
      student: student && pick(student),
      group: group && pick(group),
      order: roles.order.map((at) => pick(rows.columns[at])),
    },
    cells.map((cell) => ({ ...cell, score: pick(cell.score) })),
    skips,
  );
}

/** Without a pass mark, every score was 0 or full marks. */
function judgeBy(passMark: ReadOptions['passMark'], rightValues?: readonly string[]): Judge {
  const right = new Set(rightValues?.map(outcomeKey));
  return ({ score, outOf, lines }, rows) => {
    const scores = score.values.map((text) =>
      rightValues ? Number(right.has(outcomeKey(text))) : parseScore(text),
    );
    const marks = outOf?.values.map(parseNumber).map((full) => (full > 0 ? full : 1));
    const correctOf = new Uint8Array(lines.length);
    for (const row of rows) {
      const own = scores[score.codes[row]];
      const share = own / (marks?.[outOf?.codes[row] ?? 0] ?? 1);
      const isRight =
        rightValues || passMark === undefined ? own > 0 : share >= Number(passMark) - 1e-9;
      correctOf[row] = Number.isNaN(own) ? UNREADABLE : Number(isRight);
    }
    return { correctOf, notices: [] };
  };
}

const NOTICE =
  'These are the answers that the project had when an earlier release saved it. Any correction reads the file afresh.';

export async function readAsVersion1({
  file,
  qMatrix,
  options = {},
}: ReadRequest): Promise<Reading> {
  const sheet = await openSheet(file, options);
  const table = findTable(sheet.rows, options);
  const layout = { ...LAYOUTS[table.layout], skip: undefined };
  const isAbsent = (text: string): boolean =>
    isUnanswered(text) || (table.layout === 'pybkt' && parseNumber(text) === -1);
  const sample = sampleOf(table, isAbsent);
  // "Default" was used, or else the first skill model with any skills.
  const models = sample.flatMap(
    ({ heading, filled }) => (filled > 0 && skillModelOf(heading)) || [],
  );
  const skillModel =
    options.skillModel ?? models.find((name) => /^default$/i.test(name)) ?? models[0];
  let roles = findRoles(table, options, skillModelColumn(sample, skillModel));
  const q = qMatrix && readAsWritten((await openSheet(qMatrix)).rows);
  if (q && layout.shape === 'answer') {
    const matches = (columns: readonly number[]): number =>
      matchesIn(table, columns, [...q.items, ...q.skills]);
    const [best = []] = itemCandidates(table, roles, q).toSorted((x, y) => matches(y) - matches(x));
    roles = withItems(roles, options.columns?.item?.length ? roles.item : best);
  }
  const repeats = layout.severalRows && roles.order.length > 0 ? 'same' : 'different';
  const work: Work = {
    table,
    sample,
    layout,
    isAbsent,
    options: { ...options, repeats, blanks: 'unanswered' },
    seen: { roles, rows: new Map() },
    skips: new Skips(),
    report: () => {},
  };
  const { records, questions } =
    layout.shape === 'student' ? gradebook(work) : { records: logRecords(work), questions: [] };
  const understanding = understandingOf({ ...work, sheet, layout: table.layout, questions });
  const judge = judgeBy(options.passMark, options.rightValues ?? layout.rightValues);
  return readingOf(
    understanding,
    { ...work, records, judge, mapping: understanding.mapping },
    { records, questions, dated: false, notices: [NOTICE] },
    q &&
      records.item &&
      (joinByName(records.item.values, q) ??
        joinByPosition(records.item.values, q, layout.shape === 'student')),
  );
}
