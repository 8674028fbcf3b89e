/** Which scores are right. "70%" is a share of full marks, and 70 is a score. */
import { quoted, quotedList } from '../../../text/wording.ts';
import { grouped, maxOf } from '../cells/lists.ts';
import type { Mark } from '../cells/marks.ts';
import type { ReadOptions } from '../options/options.ts';
import { OpenQuestion, type Answer } from '../options/question.ts';

/** One score that some rows have on one question. `outOf` is NaN where nothing states it. */
export interface Score extends Mark {
  readonly question: string;
  readonly rows: number;
  /** Where it first stands, and how it is written there. */
  readonly column: string;
  readonly line: number;
  readonly text: string;
}

interface Rule {
  readonly isRight: (score: Score) => boolean;
  readonly notices: readonly string[];
}

/** Keeps the error of a division from putting a score just under its pass mark. */
const ROUNDING = 1e-9;

const isStated = ({ outOf }: Score): boolean => outOf > 0;
const topOf = (scores: readonly Score[]): number => maxOf(scores.map(({ score }) => score));
const isZeroOrOne = ({ score }: Score): boolean => score === 0 || score === 1;
const byQuestion = (scores: readonly Score[]): Score[][] => [
  ...grouped(scores, ({ question }) => question).values(),
];
const rowsIn = (scores: readonly Score[]): number =>
  scores.reduce((sum, { rows }) => sum + rows, 0);

/** The questions that are plainly not marked on the scale of the rest. */
function onSmallerScale(scores: readonly Score[]): Score[][] {
  const top = topOf(scores);
  return byQuestion(scores).filter(
    (own) => rowsIn(own) >= 5 && topOf(own) > 0 && topOf(own) <= top * 0.55,
  );
}

function askForFullMarks(scores: readonly Score[], why: string): OpenQuestion {
  const isOneScale = onSmallerScale(scores).length === 0;
  const columns = [
    ...new Set(scores.map(({ question, column }) => (isOneScale ? column : question))),
  ];
  return new OpenQuestion({
    option: 'fullMarks',
    columns,
    message: `What are the full marks of ${quotedList(columns, 8)}? ${why}`,
  });
}

function askForPassMark(
  scores: readonly Score[],
  column: string,
  fault: string,
  answers?: Answer[],
): OpenQuestion {
  const stated = scores.every(isStated);
  const lowest = stated ? 0 : scores.reduce((least, { score }) => Math.min(least, score), Infinity);
  const highest = stated ? 1 : topOf(scores);
  const share = scores.some(isStated) || onSmallerScale(scores).length > 0;
  const scale = stated
    ? 'The file states its full marks.'
    : share
      ? 'The questions differ in their full marks.'
      : `Scores run from ${lowest} to ${highest}.`;
  return new OpenQuestion({
    option: 'passMark',
    column,
    lowest,
    highest,
    share,
    answers,
    message: `${fault} ${scale}`,
  });
}

/** Scores such as 0 and 100 leave no doubt. Each question may have its own, if someone scored 0 on it. */
function isAllOrNothing(scores: readonly Score[], hasBlanks: boolean): boolean {
  const holds = (own: readonly Score[]): boolean => {
    const levels = new Set([...own.map(({ score }) => score), ...(hasBlanks ? [0] : [])]);
    return (
      levels.has(0) && levels.size <= 2 && [...levels].every((level) => level === 0 || level >= 1)
    );
  };
  return (
    holds(scores) ||
    byQuestion(scores).every((own) => holds(own) || own.every(({ score }) => score === 1))
  );
}

function withoutPassMark(scores: readonly Score[], hasBlanks: boolean): Rule {
  const unstated = scores.filter((score) => !isStated(score));
  const others = unstated.filter((score) => !isZeroOrOne(score));
  const isScaled = others.length > 0 && isAllOrNothing(unstated, hasBlanks);
  const partial = scores.find((one) =>
    isStated(one)
      ? one.score > 0 && one.score < one.outOf - ROUNDING
      : !isScaled && !isZeroOrOne(one),
  );
  if (partial) {
    // One value such as −1 or 99 among 0s and 1s may be a code for no answer.
    const codes = [...new Set(others.map(({ text }) => text))];
    const isCode = codes.length === 1 && (partial.score < 0 || partial.score >= 8);
    const fault = `Column ${quoted(partial.column)} holds scores that are neither right nor wrong, such as ${quoted(partial.text)} on line ${partial.line}.`;
    throw askForPassMark(
      scores,
      partial.column,
      fault,
      isCode
        ? [{ label: `If ${codes[0]} means no answer`, change: { unanswered: codes } }]
        : undefined,
    );
  }
  return {
    isRight: ({ score }) => score > 0,
    notices: isScaled
      ? ['Every score is either 0 or full marks, so full marks counted as right.']
      : [],
  };
}

function byShare(scores: readonly Score[], share: number): Rule {
  const unstated = scores.filter((score) => !isStated(score));
  const top = topOf(unstated);
  const isPercent =
    top === 100 &&
    unstated.length === scores.length &&
    byQuestion(unstated).every((own) => topOf(own) > 80 || rowsIn(own) < 5);
  const assumed = top <= 1 ? 1 : isPercent ? 100 : NaN;
  if (unstated.length > 0 && !assumed)
    throw askForFullMarks(unstated, 'A pass mark that is a share needs them.');
  const percent = Number((share * 100).toPrecision(12));
  return {
    isRight: ({ score, outOf }) => score / (outOf || assumed) >= share - ROUNDING,
    notices: [
      `${percent}% of the full marks or more counted as right${unstated.length > 0 ? `, with full marks of ${assumed} where none are stated` : ''}.`,
    ],
  };
}

function byScore(scores: readonly Score[], passMark: number, confirmed?: boolean): Rule {
  const numbers = scores.filter(({ form }) => form !== 'verdict');
  const unreachable =
    numbers.find(({ outOf }) => outOf < passMark) ??
    onSmallerScale(numbers).find((own) => topOf(own) < passMark && !isStated(own[0]))?.[0];
  if (unreachable && !confirmed) {
    const fault = `A pass mark of ${passMark} is a score, and nobody could reach it on ${quoted(unreachable.question)}.`;
    throw askForPassMark(scores, unreachable.column, fault, [KEEP]);
  }
  return {
    isRight: ({ form, score }) => (form === 'verdict' ? score === 1 : score >= passMark - ROUNDING),
    notices: [`A score of ${passMark} or more counted as right.`],
  };
}

const KEEP: Answer = { label: 'To keep this pass mark', change: { confirmPassMark: true } };

/** `hasBlanks` says that empty cells stand beside these scores as wrong answers. */
export function judgeScores(
  scores: readonly Score[],
  { passMark, confirmPassMark }: ReadOptions,
  hasBlanks: boolean,
): Rule {
  const over = byQuestion(scores).filter(
    (own) => rowsIn(own.filter(({ score, outOf }) => score > outOf * 1.5)) > rowsIn(own) / 2,
  );
  if (over.length > 0)
    throw askForFullMarks(
      over.flat(),
      `Most scores are far above the ${over[0][0].outOf} that is stated.`,
    );
  if (passMark === undefined) return withoutPassMark(scores, hasBlanks);
  const numbers = scores.filter(({ form }) => form !== 'verdict');
  // Beside stated full marks, or whole scores, 0.7 can only be meant as a share.
  const isShare =
    typeof passMark === 'number' &&
    passMark > 0 &&
    (numbers.some(isStated)
      ? passMark <= 1
      : passMark < 1 &&
        topOf(numbers) > 2 &&
        numbers.every(({ score }) => Number.isInteger(score)));
  const rule =
    typeof passMark === 'string'
      ? byShare(scores, parseFloat(passMark) / 100)
      : isShare
        ? byShare(scores, passMark)
        : byScore(scores, passMark, confirmPassMark);
  const verdicts = new Set(scores.map(rule.isRight));
  if (
    verdicts.size === 1 &&
    scores.length > 1 &&
    !confirmPassMark &&
    !(hasBlanks && verdicts.has(true))
  ) {
    const fault = `A pass mark of ${passMark} makes every answer ${verdicts.has(true) ? 'right' : 'wrong'}.`;
    throw askForPassMark(scores, scores[0].column, fault, [KEEP]);
  }
  return rule;
}
