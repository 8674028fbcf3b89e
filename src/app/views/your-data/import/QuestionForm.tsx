import { useState, type FormEvent, type ReactElement, type ReactNode } from 'react';
import {
  corrected,
  EVERY_QUESTION,
  parsePassMark,
  type ReadOptions,
} from '../../../../core/data/read/options/options.ts';
import type { Question } from '../../../../core/data/read/options/question.ts';
import { FlagInput } from '../../../ui/FlagInput.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import type { Privacy } from './privacy.ts';
import { PASS_MARK } from './ReadingChoices.tsx';
import { FULL_MARKS } from './TypedInput.tsx';

type Answering = (change: ReadOptions) => void;
type Asking<Option> = Extract<Question, { option: Option }> & { readonly answer: Answering };

interface Box {
  readonly label: string;
  readonly placeholder?: string;
}

interface TypedProps {
  readonly boxes: readonly Box[];
  readonly submit: string;
  /** Answers and returns nothing, or returns what is wrong with the texts. */
  readonly onSubmit: (texts: string[]) => string | void;
}

/** The button reads the boxes as they stand, so what is typed is what is used. */
function TypedAnswer({ boxes, submit, onSubmit }: TypedProps): ReactElement {
  const [fault, setFault] = useState<string>();
  function send(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const texts = Array.from(event.currentTarget.querySelectorAll('input'), ({ value }) =>
      value.trim(),
    );
    setFault(onSubmit(texts) ?? undefined);
  }
  return (
    <form className="typed-answer" onSubmit={send}>
      {boxes.map(({ label, placeholder }) => (
        <label key={label} className="text-input">
          <span>{label}</span>
          <input type="text" placeholder={placeholder} />
        </label>
      ))}
      <button type="submit" className="button">
        {submit}
      </button>
      {fault && (
        <p className="field-error" role="alert">
          {fault}
        </p>
      )}
    </form>
  );
}

function PassMark({ share, highest, answer }: Asking<'passMark'>): ReactElement {
  const example = share ? '70%' : Number((highest * 0.7).toPrecision(highest > 10 ? 2 : 1));
  return (
    <TypedAnswer
      boxes={[{ label: PASS_MARK.label, placeholder: `such as ${example}` }]}
      submit="Use this pass mark"
      onSubmit={([text]) => {
        const passMark = parsePassMark(text);
        return passMark === undefined
          ? PASS_MARK.expected
          : answer({ passMark, confirmPassMark: undefined });
      }}
    />
  );
}

const MOST_BOXES = 24;

function FullMarks({ columns, answer }: Asking<'fullMarks'>): ReactElement {
  const names = columns.slice(0, MOST_BOXES);
  const keys = names.length > 1 ? [...names, EVERY_QUESTION] : names;
  return (
    <TypedAnswer
      boxes={keys.map((key) => ({ label: key === EVERY_QUESTION ? 'Or all that lack them' : key }))}
      submit="Use these full marks"
      onSubmit={(texts) => {
        const typed = keys.flatMap((key, k) =>
          texts[k] ? [[key, FULL_MARKS.parse(texts[k]) ?? NaN] as const] : [],
        );
        if (typed.length === 0 || typed.some(([, marks]) => Number.isNaN(marks)))
          return FULL_MARKS.expected;
        return answer({ fullMarks: Object.fromEntries(typed) });
      }}
    />
  );
}

function RightValues({
  values,
  onChoose,
  mask,
}: {
  readonly values: readonly string[];
  readonly onChoose: (right: string[]) => void;
  readonly mask: (text: string) => string;
}): ReactElement {
  const [right, setRight] = useState<string[]>([]);
  return (
    <>
      {values.map((value) => (
        <FlagInput
          key={value}
          label={mask(value)}
          value={right.includes(value)}
          onChange={(on) =>
            setRight(on ? [...right, value] : right.filter((other) => other !== value))
          }
        />
      ))}
      <button
        type="button"
        className="button"
        disabled={right.length === 0}
        onClick={() => onChoose(right)}
      >
        Count the ticked ones as right
      </button>
    </>
  );
}

interface Props {
  readonly question: Question;
  readonly options: ReadOptions;
  readonly privacy: Privacy;
  readonly correct: (change: ReadOptions) => void;
  readonly removeQ: () => void;
}

function openAnswer({ question, options, privacy, correct, removeQ }: Props): ReactNode {
  const answer: Answering = (change) => correct(corrected(options, change));
  switch (question.option) {
    case 'passMark':
      return <PassMark {...question} answer={answer} />;
    case 'fullMarks':
      return <FullMarks {...question} answer={answer} />;
    case 'rightValues': {
      // So many different words may be a column of names.
      const mask = (value: string): string =>
        privacy.hidden && question.values.length > 6 ? '•••' : value;
      return (
        <RightValues
          values={question.values}
          mask={mask}
          onChoose={(rightValues) => correct({ rightValues })}
        />
      );
    }
    case 'qMatrix':
      return (
        <button type="button" className="button" onClick={removeQ}>
          Go on without it
        </button>
      );
    case 'columns':
      return <span>You can change what each column is used as, in the sheet below.</span>;
    default:
      return undefined;
  }
}

/** "To keep this" and "If it is" are worded to lead up to a command-line option. */
const asButton = (label: string): string =>
  label.replace(/^(?:To|If) (.)/, (_, letter: string) => letter.toUpperCase());

/** Puts an open question to the user, with the controls that answer it. */
export function QuestionForm(props: Props): ReactElement {
  const { question, options, privacy, correct } = props;
  const isFault =
    question.option === 'qMatrix' || (question.option === 'columns' && !question.answers?.length);
  return (
    <Notice tone={isFault ? 'error' : 'warning'}>
      <p>{privacy.mask(question.message)}</p>
      <div className="row import-answers">
        {question.option !== 'columns' && question.option !== 'rightValues' && openAnswer(props)}
        {question.answers?.map(({ label, change }, k) => (
          <button
            key={k}
            type="button"
            className="button"
            onClick={() => correct(corrected(options, change))}
          >
            {privacy.mask(asButton(label))}
          </button>
        ))}
        {(question.option === 'columns' || question.option === 'rightValues') && openAnswer(props)}
      </div>
    </Notice>
  );
}
