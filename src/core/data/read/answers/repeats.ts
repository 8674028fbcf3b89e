/** Rows of a log that repeat one answer: once for each skill, option or sample, or by mistake. */
import { min } from 'simple-statistics';
import { indices } from '../../indices.ts';
import { SKILL_JOINER } from '../../qmatrix.ts';
import { count } from '../../../text/wording.ts';
import { isBlank } from '../cells/cells.ts';
import { cellAt, Names, type Column } from '../cells/column.ts';
import { OpenQuestion } from '../options/question.ts';
import { splitSkills } from '../cells/skills.ts';

/** Every column has one cell for each answer. */
export interface Answers {
  readonly lines: Int32Array;
  readonly student: Column;
  readonly item: Column;
  readonly sets: Column;
  readonly correct: Uint8Array;
  readonly order: readonly Column[];
  /** Student by student and in time order. */
  readonly sequence: Int32Array;
}

interface Repeats {
  /** The answers that repeat one, and for each the first with its student, item, time and outcome. */
  readonly copies: number[];
  readonly originals: number[];
  readonly disagreeing: number;
  readonly addingSkills: number;
  /** The share of a student's steps at which the time changes, of those at which anything does. */
  readonly ticking: number;
}

/** Without times, only neighbouring rows count. */
function findRepeats({ student, item, sets, correct, order, sequence }: Answers): Repeats {
  const [copies, originals]: number[][] = [[], []];
  // For each item, the last step that asked it and the answer that this step stands for.
  const lastStep = new Int32Array(item.values.length).fill(-1);
  const lastOriginal = new Int32Array(item.values.length);
  const timed = order.some(({ values }) => values.length > 1);
  let [disagreeing, addingSkills, ticks, changes, since] = [0, 0, 0, 0, 0];
  const moves = (i: number, j: number): boolean => {
    for (const time of order) if (cellAt(time, i) !== cellAt(time, j)) return true;
    return false;
  };
  for (let t = 0; t < sequence.length; t++) {
    const i = sequence[t];
    const before = sequence[Math.max(t - 1, 0)];
    const j = item.codes[i];
    if (student.codes[i] !== student.codes[before]) since = t;
    else if (timed && moves(i, before)) {
      since = t;
      ticks++;
      changes++;
    } else if (j !== item.codes[before]) {
      if (!timed) since = t;
      changes++;
    }
    const isAgain = lastStep[j] >= since && !(timed && isBlank(cellAt(order[0], i)));
    const first = lastOriginal[j];
    lastStep[j] = t;
    if (isAgain && correct[first] === correct[i]) {
      copies.push(i);
      originals.push(first);
      if (sets.codes[first] !== sets.codes[i]) addingSkills++;
    } else {
      lastOriginal[j] = i;
      if (isAgain) disagreeing++;
    }
  }
  return { copies, originals, disagreeing, addingSkills, ticking: ticks / Math.max(1, changes) };
}

/** Each leader takes the skills of the rows that repeat it. */
function pooled(sets: Column, leader: Int32Array): Column {
  const names = new Names();
  for (const value of sets.values) names.codeOf(value);
  const codes = sets.codes.slice();
  const unions = new Map<string, number>();
  leader.forEach((first, i) => {
    if (codes[first] === codes[i]) return;
    const both = names.values[codes[first]] + SKILL_JOINER + names.values[codes[i]];
    if (!unions.has(both)) unions.set(both, names.codeOf(splitSkills(both).join(SKILL_JOINER)));
    codes[first] = unions.get(both) ?? 0;
  });
  return { values: names.values, codes };
}

/** Real second tries would sometimes differ, so this many that all agree are no accident. */
const ENOUGH = 10;

export interface Merged {
  readonly leader?: Int32Array;
  readonly sets: Column;
  readonly notices: readonly string[];
}

/** `same` is set where the user or the layout says that such rows are one answer. */
export function mergeRepeats(answers: Answers, same?: boolean): Merged {
  const { lines, sets, correct } = answers;
  const { copies, originals, disagreeing, addingSkills, ticking } = findRepeats(answers);
  const agreeing = copies.length;
  if (agreeing === 0) return { sets, notices: [] };
  const again = min(copies);
  const repeated = originals[copies.indexOf(again)];
  const rows = (): string =>
    `${count(agreeing, 'row')} repeated the student, item${ticking > 0 ? ', time' : ''} and outcome of an earlier row (line ${lines[again]} repeats line ${lines[repeated]})`;
  const isTimed = ticking > 0.8;
  const isToTheSecond = answers.order.some((time) =>
    /:\d\d:(?!00)\d\d|^\d{10}/.test(cellAt(time, again)),
  );
  const [isMany, addsSkills] = [agreeing >= ENOUGH, addingSkills === agreeing];
  const isCertain =
    disagreeing === 0 && (isTimed ? isMany || addsSkills || isToTheSecond : isMany && addsSkills);
  if (same ?? isCertain) {
    const leader = indices(lines.length);
    copies.forEach((i, at) => (leader[i] = originals[at]));
    return {
      leader,
      sets: pooled(sets, leader),
      notices: [`${rows()}, and counted as the same answer.`],
    };
  }
  const isMixed = correct.includes(0) && correct.includes(1);
  if (
    disagreeing <= agreeing / 50 &&
    isMixed &&
    isMany &&
    agreeing >= lines.length / (isTimed ? 20 : 3)
  ) {
    throw new OpenQuestion({
      option: 'repeats',
      line: lines[again],
      message: `${rows()}. Are they the same answer?`,
      answers: [
        { label: 'The same answer', change: { repeats: 'same' } },
        { label: 'Further answers', change: { repeats: 'different' } },
      ],
    });
  }
  const isNotable = ticking > 0 || disagreeing === 0;
  return { sets, notices: isNotable ? [`${rows()}, and counted as further answers.`] : [] };
}
