import type { ReactElement } from 'react';
import type { Question } from '../../lessons/homework/assignment.ts';
import { isMarked, type Gradebook, type Marked } from '../../lessons/homework/gradebook.ts';
import { DataTable } from '../../ui/DataTable.tsx';
import { sentences } from '../../ui/format.ts';

const MARKS = {
  true: ['✓', 'right'],
  false: ['✗', 'wrong'],
  undefined: ['•', 'not marked'],
  blank: ['–', 'no answer'],
};

export function Mark({ answer, right }: Marked): ReactElement {
  const kind = answer ? (`${right}` as const) : 'blank';
  const [sign, meaning] = MARKS[kind];
  return (
    <span className="gradebook-mark" data-mark={kind} title={answer}>
      <span aria-hidden="true">{sign}</span>
      <span className="visually-hidden">{meaning}</span>
    </span>
  );
}

interface Props {
  readonly book: Gradebook;
  /** The question's place. */
  readonly at: number;
}

/** How many gave each answer: a choice's options in their order, or numbers with the commonest first. */
function Tally({ question, given }: { question: Question; given: Marked[] }): ReactElement {
  const tally = ({ answer, right }: Marked): Marked & { students: number } => ({
    answer,
    right,
    students: given.filter((one) => one.answer === answer).length,
  });
  const lines =
    question.kind === 'choice'
      ? question.options.map((answer, at) =>
          tally({ answer, right: isMarked(question) ? at === question.right : undefined }),
        )
      : [...new Map(given.map((one) => [one.answer, one])).values()]
          .map(tally)
          .toSorted((x, y) => y.students - x.students);
  return (
    <DataTable
      label={question.prompt}
      textColumns={2}
      columns={['Answer', 'Share', 'Students']}
      rows={lines.map((line) => [
        <>
          {line.right !== undefined && <Mark {...line} />} {line.answer}
        </>,
        <progress key="share" aria-label={line.answer} value={line.students} max={given.length} />,
        line.students,
      ])}
    />
  );
}

/** The class's answers to one question. */
export function ClassAnswers({ book: { questions, rows }, at }: Props): ReactElement {
  const question = questions[at];
  const answered = rows.filter(({ marks }) => marks[at].answer);
  const given = answered.map(({ marks }) => marks[at]);
  const numeric = question.kind === 'number' ? question : undefined;
  const tied = Boolean(numeric?.tied);
  return (
    <section className="card stack">
      <h2>
        Q{at + 1}. {question.prompt}
      </h2>
      <p className="muted">
        {sentences(
          `${given.length} of ${rows.length} answered.`,
          isMarked(question) && `${given.filter(({ right }) => right).length} got it right.`,
          numeric &&
            isMarked(question) &&
            `The answer is ${tied ? 'the number on each one’s screen' : numeric.right}${numeric.within === '0' ? '' : `, give or take ${numeric.within}`}.`,
        )}
      </p>
      {given.length > 0 && !tied && question.kind !== 'text' && (
        <Tally question={question} given={given} />
      )}
      {given.length > 0 && (tied || question.kind === 'text') && (
        <DataTable
          label={question.prompt}
          textColumns={3}
          columns={['Student', 'Answer', ...(tied ? ['On their screen'] : [])]}
          rows={answered.map(({ handIn, marks }) => [
            handIn.student,
            <span key="answer" className="gradebook-answer">
              {tied && <Mark {...marks[at]} />} {marks[at].answer}
            </span>,
            ...(tied ? [handIn.shown[at] || '–'] : []),
          ])}
        />
      )}
    </section>
  );
}
