/**
 * The reader, in its order:
 *
 * 1. bytes to cells: sheet/
 * 2. cells to a table: table/
 * 3. the table to roles, by what its cells hold: log.ts or gradebook.ts, which draw on roles/
 * 4. roles to answers, and those to a Dataset: answers/
 *
 * Any stage that cannot tell what the file means throws an OpenQuestion.
 */
import { InputError } from '../../text/errors.ts';
import type { Report } from '../../runner.ts';
import { count, quoted } from '../../text/wording.ts';
import { assemble } from './answers/assemble.ts';
import { dominance } from './dominance.ts';
import { readGradebook } from './gradebook.ts';
import { skillModelOf } from './cells/headings.ts';
import { kindOf } from './kind.ts';
import { LAYOUTS, type LayoutId } from './options/layouts.ts';
import { readLog } from './log.ts';
import { absences } from './cells/marks.ts';
import type { ReadOptions, SourceFile } from './options/options.ts';
import { judgeBy } from './answers/outcomes.ts';
import { holdsParameters } from './cells/parameter-headings.ts';
import { previewOf } from './preview.ts';
import { columnsOf, profileOf, type Profile } from './cells/profile.ts';
import { readQTable } from './q-matrix/file.ts';
import { joinQ, type Join } from './q-matrix/join.ts';
import type { QTable } from './q-matrix/table.ts';
import { askForColumn, OpenQuestion } from './options/question.ts';
import type { Reading, ReadRequest, Understanding, Unsettled } from './reading.ts';
import { byRole, type Records } from './table/records.ts';
import { skillModels } from './roles/skill-models.ts';
import { guessShape } from './roles/shape.ts';
import { mayRetag, retagged } from './same-rows.ts';
import type { Source } from './answers/screen.ts';
import { openSheet, openSheetAsIs, type Sheet } from './sheet/sheet.ts';
import { Skips } from './table/skips.ts';
import { findTable, type Table } from './table/table.ts';
import { LOST_LETTER } from './sheet/text.ts';
import type { Found, Seen } from './roles/work.ts';

export type { Reading, ReadRequest, Understanding, Unsettled };

/** The share of a reading's time that goes on splitting rows. */
const PARSING = 0.8;
const WESTERN = 'windows-1252';

export async function readQMatrix(file: SourceFile): Promise<QTable> {
  return readQTable((await openSheet(file)).rows);
}

/** A fault in the Q-matrix is put as a question about it, so that the answers are not blamed. */
async function ofQMatrix<T>({ name }: SourceFile, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof OpenQuestion) throw error;
    const message = `The Q-matrix ${quoted(name)} cannot be used. ${error.message}`;
    throw new OpenQuestion({ option: 'qMatrix', message });
  }
}

export function sampleOf(
  { sample, columns }: Table,
  isAbsent: (text: string) => boolean,
): Profile[] {
  return columnsOf(
    sample.map(({ cells }) => cells),
    columns.length,
  ).map((column, at) => profileOf(column, at, columns[at], isAbsent));
}

/**
 * Reads any supported file of answers, in time and memory linear in its size. Where only the user
 * can say what the file means, the result holds a question in place of the data.
 */
export async function readData(
  { file, qMatrix, saved, ...request }: ReadRequest,
  report: Report = () => {},
): Promise<Reading | Unsettled> {
  if (saved) return saved;
  // The schema takes as long to load as a small file does to read.
  const options =
    request.options === undefined
      ? {}
      : (await import('./options/schema.ts')).checkOptions(request.options);
  const sheet = await openSheetAsIs(file, options);
  let table = findTable(sheet.rows, options);
  if (holdsParameters(table.columns)) {
    throw new InputError(
      `"${file.name}" holds a model’s parameters, and no answers. Load it as parameters (--params).`,
    );
  }
  let id = table.layout ?? 'students';
  let found: Found | undefined;
  const seen: Seen = { roles: byRole(() => []), rows: new Map() };
  const understood = (asked?: number): Understanding =>
    understandingOf(
      { sheet, table, layout: id, seen, options, questions: found?.questions ?? [] },
      asked,
    );

  try {
    const isAbsent = absences([...(options.unanswered ?? []), ...(LAYOUTS[id].unanswered ?? [])]);
    let sample = sampleOf(table, isAbsent);
    id = table.layout ?? guessShape(sample, options);
    if (id === 'questions' && !table.fold) {
      table = findTable(sheet.rows, { ...options, layout: id });
      sample = sampleOf(table, isAbsent);
    }
    const layout = LAYOUTS[id];
    const skips = new Skips();
    const q = qMatrix && (await ofQMatrix(qMatrix, () => readQMatrix(qMatrix)));
    if (q && layout.shape === 'answer' && mayRetag(table, q, options.skipSkills)) {
      const own = await readData({ file, options }, report).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
      });
      const mended = own && !own.question && retagged(own, q);
      if (mended) return mended;
    }
    const parsing: Report = (fraction) => report(fraction * PARSING);
    const work = { table, sample, layout, options, isAbsent, seen, skips, report: parsing };
    found = layout.shape === 'student' ? readGradebook(work) : readLog(work, q);
    report(PARSING);

    const { records } = found;
    if (sheet.loss) checkLetters(records, sheet.loss);
    const { item } = records;
    if (q && !item) throw askForColumn('item', 'A Q-matrix needs a column that names the items.');
    const join =
      qMatrix &&
      q &&
      item &&
      (await ofQMatrix(qMatrix, () => joinQ(item.values, q, layout.shape === 'student')));
    const understanding = understood();
    const { mapping } = understanding;
    const rule = { ...options, rightValues: options.rightValues ?? layout.rightValues?.slice() };
    const source = { ...work, records, mapping, judge: judgeBy(rule, mapping.correct[0]) };
    const notices = [...choicesMade(understanding, options), ...found.notices];
    return readingOf(understanding, source, { ...found, notices }, join);
  } catch (error) {
    if (!(error instanceof OpenQuestion)) throw error;
    // A wrong guess at a two-byte encoding can swallow a separator, and so cause any question.
    const doubt = sheet.encoding !== WESTERN && encodingNotice(sheet, options);
    const message = doubt ? `${error.question.message} ${doubt}` : error.question.message;
    return { ...understood(error.question.line), question: { ...error.question, message } };
  }
}

/** Lost letters could merge two names. They do no harm in a column that is not used. */
function checkLetters({ student, item, skill, group, score }: Records, loss: string): void {
  const cells = [student, item, skill, group, score].flatMap((column) => column?.values ?? []);
  if (!cells.some((cell) => cell.includes(LOST_LETTER))) return;
  const answers = [{ label: 'If it is Western European', change: { encoding: WESTERN } }];
  throw new OpenQuestion({
    option: 'encoding',
    message: `${loss} Or choose its encoding.`,
    answers,
  });
}

interface SoFar extends Pick<Understanding, 'questions'> {
  readonly sheet: Sheet;
  readonly table: Table;
  readonly layout: LayoutId;
  readonly seen: Seen;
  readonly options: ReadOptions;
}

export function understandingOf(soFar: SoFar, asked?: number): Understanding {
  const { table, layout, seen, options, questions } = soFar;
  const { encoding, sheet, sheets } = soFar.sheet;
  const { fold, firstLine, columns } = table;
  const mapping = byRole((role) => [...new Set(seen.roles[role].map((at) => columns[at]))]);
  return {
    layout,
    encoding,
    sheet,
    sheets,
    fold,
    firstLine,
    columns,
    mapping,
    questions,
    roles: seen.roles,
    preview: previewOf(table, seen, options, asked),
    skillModel: skillModelOf(mapping.skill[0] ?? ''),
    skillModels: skillModels(columns),
  };
}

export function readingOf(
  understanding: Understanding,
  source: Source,
  found: Found,
  join?: Join,
): Reading {
  const { layout, records, skips } = source;
  const { timed, ...assembly } = assemble(source, join);
  const [warnings, skipped] = [dominance(assembly.data), skips.list()];
  const remark = skipped.some(({ reason }) => reason === 'no answer')
    ? layout.onNoAnswer
    : undefined;
  return {
    ...understanding,
    ...assembly,
    kind: kindOf(
      assembly.data,
      layout.shape,
      timed || found.dated || Boolean(layout.practice),
      Boolean(records.skill),
    ),
    itemNames: records.item?.values.filter(Boolean) ?? [],
    skipped,
    warnings,
    notices: [...warnings, ...found.notices, ...assembly.notices, ...(remark ? [remark] : [])],
  };
}

const encodingNotice = (
  { encoding = 'utf-8' }: Partial<Sheet>,
  options: ReadOptions,
): string | false =>
  !encoding.startsWith('utf') &&
  !options.encoding &&
  `The text was read as ${encoding}. If names look wrong, choose another encoding.`;

function choicesMade(seen: Understanding, options: ReadOptions): string[] {
  const { sheet = '', sheets, skillModel, skillModels: models, layout } = seen;
  const titles = seen.preview.filter(({ role }) => role === 'title');
  return [
    encodingNotice(seen, options),
    sheets.length > 1 &&
      !options.sheet &&
      `Of ${sheets.length} sheets, the largest visible one was read: ${quoted(sheet)}.`,
    layout === 'questions' &&
      'The students are in columns, so the sheet was turned round, and line numbers count its columns.',
    titles.length > 0 &&
      `${count(titles.length, 'line')} above the table, from line ${titles[0].line}, counted as a title.`,
    models.length > 1 &&
      skillModel !== undefined &&
      !options.skillModel &&
      `Of ${models.length} skill models, ${quoted(skillModel)} was used. Comparing them shows which fits best.`,
  ].filter((notice) => notice !== false);
}

/** For callers that cannot ask: an open question becomes an error that names the option to set. */
export function settled(result: Reading | Unsettled): Reading {
  if (result.question) throw new OpenQuestion(result.question);
  return result;
}
