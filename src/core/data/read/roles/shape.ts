/** Whether a table of no known layout has a row for each answer, each student or each question. */
import { quoted } from '../../../text/wording.ts';
import { headingKey } from '../cells/cells.ts';
import { filledDown } from '../cells/column.ts';
import { namesOf, namesRole } from '../cells/headings.ts';
import type { LayoutId } from '../options/layouts.ts';
import { mostOf } from '../cells/lists.ts';
import { marksInHeading } from '../cells/marks.ts';
import type { ReadOptions } from '../options/options.ts';
import {
  holdsIds,
  isRightOrWrong,
  isScored,
  isSerial,
  isUnique,
  looksPersonal,
  shareOf,
  type Profile,
} from '../cells/profile.ts';
import { OpenQuestion } from '../options/question.ts';
import { unheaded } from '../table/table.ts';
import { says } from '../cells/words.ts';
import { named } from './column-roles.ts';
import { countPairs, isTimestamp } from './log-labels.ts';
import { mostAlike } from './scales.ts';
import { inSeries, isNumbered, namesPupils, stemOf } from './series.ts';

/** Columns of scores, or else a grid of a few words or letters, such as R and W. */
export function scoreColumns(columns: readonly Profile[]): Profile[] {
  const numbers = columns.filter(({ form }) => isScored(form));
  const hasHeadings = columns.some(({ heading, at }) => heading !== unheaded(at));
  const isRowName = (column: Profile): boolean =>
    hasHeadings &&
    column.heading === unheaded(column.at) &&
    isUnique(column) &&
    !isRightOrWrong(column) &&
    (column.at === 0 || columns.every(({ form }) => form !== 'text'));
  const ids = new Set(numbers.filter((column) => holdsIds(column) || isRowName(column)));
  // Under numbered headings, even large numbers are scores.
  for (const column of ids.size > 0 ? inSeries(numbers) : [])
    if (!says(column.heading, 'detail')) ids.delete(column);
  const scored = numbers.filter((column) => !ids.has(column));
  const holdsFewWords = (column?: Profile): column is Profile =>
    column !== undefined &&
    (column.form === 'verdict' || (column.form === 'text' && column.distinct <= 13));
  const overlap = (x: Profile, y?: Profile): boolean =>
    holdsFewWords(y) &&
    x.values.some((value, code) => value && x.counts[code] && y.values.includes(value));
  const words = columns.filter(
    (column, c) =>
      holdsFewWords(column) && (overlap(column, columns[c - 1]) || overlap(column, columns[c + 1])),
  );
  const isGrid =
    words.length >= Math.max(2, scored.length - 1) && words.length >= inSeries(scored).length;
  const chosen = new Set(isGrid ? [...scored, ...words] : scored);
  return columns.filter((column) => chosen.has(column));
}

/** Whether some column gives most rows a name of their own. */
function hasNames(columns: readonly Profile[], student?: Profile): boolean {
  const mostlyDiffers = ({ distinct, codes }: Profile): boolean => distinct > codes.length * 0.6;
  if (student && mostlyDiffers(student)) return true;
  const isName = (column: Profile): boolean =>
    column.form === 'text' || (holdsIds(column) && !isSerial(column) && !isTimestamp(column));
  // In a log, each answer may have an id of its own.
  return (
    columns.some((column) => isName(column) && mostlyDiffers(column)) && !isCrossed(columns, 0.8)
  );
}

/** Whether two columns of repeated names together tell most rows apart, as students and items do. */
function isCrossed(columns: readonly Profile[], leastShare = 0.2): boolean {
  const labels = columns
    .filter(
      (column) =>
        (column.form === 'text' || holdsIds(column)) &&
        column.distinct > 1 &&
        column.distinct <= column.filled * 0.6,
    )
    .slice(0, 10);
  return labels.some((x, i) =>
    labels
      .slice(0, i)
      .some(
        (y) =>
          countPairs(x, y) >=
          Math.max(Math.max(x.distinct, y.distinct) * 1.8, x.codes.length * leastShare),
      ),
  );
}

/** Without names or numbered headings, only scores that go together make a gradebook. */
function isScoreMatrix(columns: readonly Profile[], scored: readonly Profile[]): boolean {
  if (mostOf(scored, ({ heading }) => marksInHeading(heading))) return true;
  const varied = scored.filter(({ distinct }) => distinct > 1);
  if (varied.length < 2) return columns.every(({ form }) => form !== 'text');
  const alike = mostAlike(varied).length;
  return alike > varied.length * 0.7 && (alike > 3 || !isCrossed(columns));
}

/** True where the rows are clearly questions, and undefined where they may be. */
function rowsAreQuestions(
  columns: readonly Profile[],
  scored: readonly Profile[],
): boolean | undefined {
  const before = columns.filter(({ at }) => at < scored[0].at);
  const label = before.find(({ distinct, filled }) => distinct > 1 && distinct >= filled * 0.8);
  if (!label || before.some(({ heading }) => namesRole(heading, 'student'))) return false;
  const headings = scored.map(({ heading }) => heading);

  if (mostOf(headings, (heading) => says(heading, 'question'))) return false;
  if (namesRole(label.heading, 'item') || says(label.heading, 'question')) return true;
  if (shareOf(label, (text) => says(text, 'question')) > 0.5) return true;
  if (namesPupils(label) || shareOf(label, looksPersonal) > 0.5) return false;
  if (
    namesRole(label.heading, 'skill') ||
    mostOf(headings, (text) => namesRole(stemOf(text) ?? '', 'student'))
  )
    return true;
  if (inSeries(scored).length > headings.length / 2 || label.form !== 'text') return false;
  const isWide = scored.length > Math.max(4, label.distinct / 2) && !columns.some(holdsIds);
  return (isNumbered(label) && isWide) || mostOf(headings, looksPersonal) ? undefined : false;
}

function studentsOrQuestions(columns: readonly Profile[], scored: readonly Profile[]): LayoutId {
  const people = scored.filter(
    ({ heading }) => !says(heading, 'fullMarks') && !says(heading, 'question'),
  );
  const byQuestion = rowsAreQuestions(columns, people.length > scored.length / 2 ? people : scored);
  if (byQuestion !== undefined) return byQuestion ? 'questions' : 'students';
  throw new OpenQuestion({
    option: 'layout',
    message: `Is column ${quoted(scored[0].heading)} a question or a student?`,
    answers: [
      { label: 'A question', change: { layout: 'students' } },
      { label: 'A student', change: { layout: 'questions' } },
    ],
  });
}

/** How many items a column names, where they have parts, or begin again in each quiz or topic. */
function itemsIn(columns: readonly Profile[], item: Profile): number {
  const other = columns.find(({ heading, at }) =>
    at < item.at ? says(heading, 'paper') || namesRole(heading, 'skill') : says(heading, 'part'),
  );
  const areQuestions = mostOf(columns, ({ heading }) => says(heading, 'question'));
  return other && !areQuestions ? countPairs(filledDown(other) ?? other, item) : item.distinct;
}

export function guessShape(columns: readonly Profile[], options: ReadOptions): LayoutId {
  if (options.columns?.questions?.length || options.addQuestions?.length) return 'students';
  if (options.columns?.correct?.length) return 'answers';
  const [student, correct, skill, item] = (['student', 'correct', 'skill', 'item'] as const).map(
    (role) => named(namesOf(role), columns).at(0),
  );
  const scored = scoreColumns(columns);
  const series = inSeries(scored.filter(({ heading }) => !says(heading, 'detail')));
  const rows = columns[0].codes.length;
  const repeats = student !== undefined && student.distinct <= rows * 0.6;
  const isTagged = [skill, item].some(
    (column) =>
      column &&
      (!isScored(column.form) ||
        repeats ||
        holdsIds(column) ||
        headingKey(column.heading).endsWith('id')),
  );
  const hasBinaryOutcome = correct !== undefined && isRightOrWrong(correct);
  if (
    correct &&
    student &&
    (series.length < 2 ? isTagged || repeats : isTagged && repeats && hasBinaryOutcome)
  )
    return 'answers';
  if (scored.length < 2) {
    const isOneQuestion =
      student &&
      scored.length === 1 &&
      !correct &&
      !repeats &&
      !isTagged &&
      says(scored[0].heading, 'question');
    return isOneQuestion ? 'students' : 'answers';
  }
  // Beside a column for each student, "Marks" are the questions' full marks.
  const isOutcome =
    correct &&
    (!says(correct.heading, 'marksRow') ||
      scored.filter(({ heading }) => !says(heading, 'detail')).length < 5);
  if (!student && !isOutcome && item && scored.length > 2 && itemsIn(columns, item) > rows * 0.8)
    return 'questions';
  if (series.length < 2 && !hasNames(columns, student)) {
    const binary = scored.filter(isRightOrWrong).length;
    if (hasBinaryOutcome || (isTagged && binary < 4) || !isScoreMatrix(columns, scored))
      return 'answers';
  }
  return studentsOrQuestions(columns, scored);
}
