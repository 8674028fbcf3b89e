/** From hand-ins to marks. */
import { toCsv } from '../../../core/data/csv.ts';
import { count, naturalOrder } from '../../../core/text/wording.ts';
import { tieOf, type Question } from './assignment.ts';
import { plainName, type Received } from './hand-in.ts';
import { isClose } from './marking.ts';
import { fingerprint } from './packing.ts';

export function isMarked(question: Question): boolean {
  if (question.kind === 'number') return Boolean(question.tied ?? question.right.trim());
  return question.kind === 'choice' && question.right !== undefined;
}

export interface Marked {
  /** In words, and empty where there is no answer. */
  readonly answer: string;
  /** Absent where the instructor must judge. */
  readonly right?: boolean;
}

export function mark(question: Question, given: string, shown: string): Marked {
  const typed = given.trim();
  const answer = question.kind === 'choice' && typed ? (question.options[+typed] ?? '') : typed;
  if (question.kind === 'text' || !isMarked(question)) return { answer };
  if (!answer) return { answer, right: false };
  if (question.kind === 'choice') return { answer, right: Number(typed) === question.right };
  const wanted = question.tied ? shown : question.right;
  return { answer, right: wanted ? isClose(typed, wanted, question.within) : undefined };
}

export interface Row {
  readonly handIn: Received;
  readonly marks: readonly Marked[];
  readonly score: number;
  readonly notes: readonly string[];
}

export interface Gradebook {
  readonly key: string;
  readonly title: string;
  readonly questions: readonly Question[];
  readonly outOf: number;
  readonly rows: readonly Row[];
}

function groups(handIns: readonly Received[], keyOf: (one: Received) => string): Received[][] {
  const found = new Map<string, Received[]>();
  for (const one of handIns) {
    const key = keyOf(one);
    found.set(key, [...(found.get(key) ?? []), one]);
  }
  return [...found.values()];
}

/** The questions count as well as the id, so a file with another answer key is another lesson. */
const lessonKey = ({ lesson, questions }: Received): string => fingerprint([lesson, questions]);

/** Files saved from one student's one piece of work. Two students may share a name. */
export const workKey = (one: Received): string =>
  JSON.stringify([lessonKey(one), one.attempt, plainName(one.student)]);

function rowOf(saves: readonly Received[], all: readonly Received[]): Row {
  const [handIn] = saves.toSorted(
    (x, y) => Date.parse(y.saved) - Date.parse(x.saved) || Number(x.edited) - Number(y.edited),
  );
  const { questions, answers, shown, student, attempt } = handIn;
  const marks = questions.map((question, at) => mark(question, answers[at], shown[at]));
  const others = all.filter((other) => !saves.includes(other));
  const twin = others.find((other) => other.attempt === attempt);
  const unmarked = questions.flatMap((question, at) =>
    isMarked(question) && marks[at].right === undefined ? `Q${at + 1}` : [],
  );
  const notes = [
    handIn.edited && 'The file was edited after it was saved.',
    saves.length > 1 && `The latest of ${count(saves.length, 'file')}.`,
    others.some((other) => plainName(other.student) === plainName(student)) &&
      `Another hand-in has this name. This is ${handIn.file}.`,
    twin && `Saved from the same work as ${twin.student}’s.`,
    unmarked.length > 0 && `Mark ${unmarked.join(', ')} yourself: the number was never on screen.`,
  ].filter((note) => typeof note === 'string');
  return { handIn, marks, score: marks.filter(({ right }) => right).length, notes };
}

/** One for each lesson among the hand-ins, with the most handed in first. */
export function gradebooksOf(handIns: readonly Received[]): Gradebook[] {
  return groups(handIns, lessonKey)
    .map((all) => {
      const [{ lesson, questions }] = all;
      const rows = groups(all, workKey).map((saves) => rowOf(saves, all));
      return {
        key: lessonKey(all[0]),
        title: lesson.title,
        questions,
        outOf: questions.filter(isMarked).length,
        rows: naturalOrder(rows.map(({ handIn }) => handIn.student)).map((at) => rows[at]),
      };
    })
    .toSorted((x, y) => y.rows.length - x.rows.length);
}

export function gradebookCsv({ questions, outOf, rows }: Gradebook): string {
  const columnsOf = <Cell>(at: number, answer: Cell, shown: Cell, marked: Cell): Cell[] => {
    const question = questions[at];
    const tied = tieOf(question);
    return [answer, ...(tied ? [shown] : []), ...(isMarked(question) ? [marked] : [])];
  };
  const header = questions.flatMap(({ prompt }, at) =>
    columnsOf(at, `Q${at + 1}: ${prompt}`, `Q${at + 1} on screen`, `Q${at + 1} mark`),
  );
  const lines = rows.map(({ handIn, marks, score, notes }) => [
    handIn.student,
    score,
    outOf,
    ...marks.flatMap(({ answer, right }, at) =>
      columnsOf(at, answer, handIn.shown[at], right === undefined ? '' : String(Number(right))),
    ),
    handIn.seed,
    handIn.saved,
    notes.join(' '),
  ]);
  const csv = toCsv([
    ['student', 'score', 'out of', ...header, 'seed', 'saved', 'notes'],
    ...lines,
  ]);
  // Excel reads UTF-8 only after a byte order mark.
  return /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv;
}
