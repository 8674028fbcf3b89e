import { useId, type ReactElement } from 'react';
import { LAYOUT_IDS, LAYOUTS } from '../../../../core/data/read/options/layouts.ts';
import { EVERY_QUESTION, parsePassMark } from '../../../../core/data/read/options/options.ts';
import type { Choice } from '../../../state/fields.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Label, type Labelled } from '../../../ui/Label.tsx';
import { isGradebook, OF_THE_COLUMNS, withFullMarks, type Correctable } from './roles.ts';
import { FULL_MARKS, TypedInput, type TypedProps } from './TypedInput.tsx';

const plain = (values: readonly string[]): Choice[] =>
  [...new Set(values)].map((value) => ({ value, label: value }));

const LAYOUT_CHOICES = LAYOUT_IDS.map((value) => ({
  value,
  label: LAYOUTS[value].name,
  group: LAYOUTS[value].signature ? 'Known exports' : undefined,
}));
const CODE_PAGES = Array.from({ length: 9 }, (_, n) => `windows-125${n}`);
const ENCODINGS = [
  'utf-8',
  ...CODE_PAGES,
  ...'macintosh koi8-r windows-874 shift_jis euc-jp gb18030 big5 euc-kr'.split(' '),
];

export const PASS_MARK = {
  label: 'Pass mark',
  expected: 'Type a score, such as 7, or a share, such as 70%.',
};

function Typed<T>({ help, ...props }: TypedProps<T> & Labelled): ReactElement {
  const id = useId();
  return (
    <div className="choice-input">
      <Label label={props.label} help={help} htmlFor={id} />
      <TypedInput {...props} id={id} />
    </div>
  );
}

const WORD_LIST = {
  parse: (text: string): string[] | undefined => {
    const words = text
      .split(/, +|;|,(?!\d)/)
      .map((word) => word.trim())
      .filter(Boolean);
    return words.length > 0 ? words : undefined;
  },
  expected: 'Type words with commas between them.',
};

/** How cells become right and wrong answers. `isAsking` says that a question has the pass mark's box. */
export function ScoreChoices({
  seen,
  options,
  correct,
  isAsking,
}: Correctable & { readonly isAsking: boolean }): ReactElement {
  const { passMark, fullMarks = {}, rightValues, unanswered, blanks = 'unanswered' } = options;
  // A gradebook's questions have their boxes in the sheet.
  const named = isGradebook(seen)
    ? []
    : Object.keys(fullMarks).filter((name) => name !== EVERY_QUESTION);
  return (
    <>
      {!isAsking && (
        <Typed
          {...PASS_MARK}
          help="The least that counts as a right answer: a score, such as 7, or a share of the full marks, such as 70%."
          parse={parsePassMark}
          placeholder="Full marks"
          value={`${passMark ?? ''}`}
          onChange={(mark) => correct({ passMark: mark, confirmPassMark: undefined })}
        />
      )}
      {[EVERY_QUESTION, ...named].map((name) => (
        <Typed
          {...FULL_MARKS}
          key={name}
          label={
            name === EVERY_QUESTION ? 'Full marks where none are stated' : `Full marks of ${name}`
          }
          value={`${fullMarks[name] ?? ''}`}
          onChange={(marks) => correct({ fullMarks: withFullMarks(options, name, marks) })}
        />
      ))}
      <Typed
        {...WORD_LIST}
        label="Words for no answer"
        placeholder="such as ill, away"
        value={unanswered?.join(', ') ?? ''}
        onChange={(words) => correct({ unanswered: words })}
      />
      <Typed
        {...WORD_LIST}
        label="Words for right"
        help="Every other word then counts as wrong."
        placeholder="such as A, B"
        value={rightValues?.join(', ') ?? ''}
        onChange={(words) => correct({ rightValues: words })}
      />
      <ChoiceInput
        label="An empty cell or a dash is"
        look="list"
        choices={[
          { value: 'unanswered', label: 'No answer' },
          { value: 'wrong', label: 'A wrong answer' },
        ]}
        value={blanks}
        onChange={(meaning) => correct({ blanks: meaning })}
      />
    </>
  );
}

/** Which table is read, and how. */
export function FileChoices({ seen, options, correct }: Correctable): ReactElement {
  const { layout, sheet, sheets, encoding, skillModel, skillModels, mapping } = seen;
  const { dateOrder, skillSeparator, repeats } = options;
  const afresh = { ...OF_THE_COLUMNS, rows: undefined };
  const { skill: _, ...otherColumns } = options.columns ?? {};
  return (
    <>
      <ChoiceInput
        label="Layout"
        choices={LAYOUT_CHOICES}
        value={layout}
        onChange={(id) => correct({ ...afresh, layout: id })}
      />
      {sheet !== undefined && sheets.length > 1 && (
        <ChoiceInput
          label="Sheet"
          look="list"
          choices={plain(sheets)}
          value={sheet}
          onChange={(name) => correct({ ...afresh, sheet: name, layout: undefined })}
        />
      )}
      {skillModel !== undefined && (
        <ChoiceInput
          label="Skill model"
          look="list"
          choices={plain(skillModels)}
          value={skillModel}
          onChange={(name) =>
            correct({ skillModel: name, columns: otherColumns, skipSkills: undefined })
          }
        />
      )}
      {mapping.skill.length > 0 && (
        <ChoiceInput
          label="Between skills"
          help="What stands between several skills in one cell. Two tildes always do."
          choices={plain(['~~', '~', ';', '|', ',', '_', '+'])}
          value={skillSeparator ?? LAYOUTS[layout].skillSeparator ?? '~~'}
          onChange={(mark) => correct({ skillSeparator: mark, skipSkills: undefined })}
        />
      )}
      {encoding !== undefined && (
        <ChoiceInput
          label="Encoding"
          help="Change it if letters look wrong."
          choices={plain([...ENCODINGS, encoding])}
          value={encoding}
          onChange={(name) => correct({ ...OF_THE_COLUMNS, encoding: name })}
        />
      )}
      <ChoiceInput
        label={isGradebook(seen) ? 'Rows of one name are' : 'Rows that repeat an answer are'}
        look="list"
        choices={[
          { value: '', label: 'As the file suggests' },
          {
            value: 'same',
            label: isGradebook(seen) ? 'One student’s attempts' : 'The same answer',
          },
          {
            value: 'different',
            label: isGradebook(seen) ? 'Different students' : 'Further answers',
          },
        ]}
        value={repeats ?? ''}
        onChange={(meaning) => correct({ repeats: meaning || undefined, skipStudents: undefined })}
      />
      {dateOrder && (
        <ChoiceInput
          label="Dates"
          look="list"
          choices={[
            { value: 'dmy', label: 'Day first' },
            { value: 'mdy', label: 'Month first' },
          ]}
          value={dateOrder}
          onChange={(order) => correct({ dateOrder: order })}
        />
      )}
    </>
  );
}
