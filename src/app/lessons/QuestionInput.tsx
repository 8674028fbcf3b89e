import { useId, type ReactElement } from 'react';
import { TextInput } from '../ui/TextInput.tsx';
import { MOST, type Question } from './homework/assignment.ts';
import { readQuantity } from './homework/marking.ts';

interface Props {
  readonly question: Question;
  readonly given: string;
  readonly onAnswer: (given: string) => void;
}

export function QuestionInput({ question, given, onAnswer }: Props): ReactElement {
  const name = useId();
  if (question.kind !== 'choice') {
    const numeric = question.kind === 'number';
    const unread = numeric && /\d.*\w|\p{L}/u.test(given) && !readQuantity(given);
    return (
      <div className="lesson-question">
        <TextInput
          label={question.prompt}
          value={given}
          onChange={onAnswer}
          rows={numeric ? undefined : 3}
          maxLength={numeric ? MOST.line : MOST.text}
          error={unread ? 'Give one number, such as 12, 0.25 or 25%.' : undefined}
        />
      </div>
    );
  }
  return (
    <fieldset className="lesson-options">
      <legend>{question.prompt}</legend>
      {question.options.map((option, at) => (
        <label key={at} data-chosen={given === String(at)}>
          <input
            type="radio"
            name={name}
            checked={given === String(at)}
            onChange={() => onAnswer(String(at))}
          />
          {option}
        </label>
      ))}
    </fieldset>
  );
}
