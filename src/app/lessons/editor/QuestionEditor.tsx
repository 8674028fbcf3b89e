import { Dices, Plus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { changeParams, useAddress } from '../../state/address.ts';
import { Chip, IconButton } from '../../ui/buttons.tsx';
import { ChoiceInput } from '../../ui/ChoiceInput.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import { MOST, type Question } from '../homework/assignment.ts';
import { readQuantity } from '../homework/marking.ts';
import type { ScreenNumber } from '../homework/numbers.ts';
import { SEED_KEY } from '../navigation.ts';

interface Props<Kind = Question['kind']> {
  readonly question: Question & { kind: Kind };
  readonly onChange: (question: Question) => void;
  /** Undefined unless the step's view is on screen and has settled. */
  readonly numbers?: readonly ScreenNumber[];
  readonly ownSeed: boolean;
}

function Options({ question, onChange }: Props<'choice'>): ReactElement {
  const { options, right } = question;
  function remove(at: number): void {
    const moved = right === undefined || right === at ? undefined : right - Number(right > at);
    onChange({ ...question, options: options.toSpliced(at, 1), right: moved });
  }
  return (
    <>
      {options.map((option, at) => (
        <div key={at} className="editor-line">
          <TextInput
            label={`Option ${at + 1}`}
            value={option}
            maxLength={MOST.line}
            onChange={(text) => onChange({ ...question, options: options.with(at, text) })}
          />
          <IconButton
            label={`Remove option ${at + 1}`}
            disabled={options.length <= 2}
            onClick={() => remove(at)}
          >
            <X />
          </IconButton>
        </div>
      ))}
      <Chip
        disabled={options.length >= MOST.options}
        onClick={() => onChange({ ...question, options: [...options, ''] })}
      >
        <Plus /> Add an option
      </Chip>
      <ChoiceInput
        label="Right answer"
        look="list"
        choices={[
          { value: '', label: 'None: do not mark it' },
          ...options.map((text, at) => ({ value: String(at), label: text || `Option ${at + 1}` })),
        ]}
        value={String(right ?? '')}
        onChange={(at) => onChange({ ...question, right: at ? Number(at) : undefined })}
      />
    </>
  );
}

/** A point of a percentage, nothing of a count, and otherwise half of the second figure. */
function usualTolerance(text: string): string {
  const { value = 0, percent = false } = readQuantity(text) ?? {};
  if (percent || Number.isInteger(value)) return percent ? '1' : '0';
  return String(Number(`5e${Math.floor(Math.log10(Math.abs(value))) - 2}`));
}

/** Of each figure. A heat map has thousands. */
const MOST_LISTED = 300;

function nextSeed(): void {
  const seed = Number(useAddress.getState().params.get(SEED_KEY)) || 1;
  changeParams([[SEED_KEY, String((seed + 1) % 1e6)]]);
}

function Tie({ question, onChange, numbers, ownSeed }: Props<'number'>): ReactElement {
  if (!numbers) return <p className="muted">Waiting for the step’s view and its results…</p>;
  const chosen = numbers.find(({ key }) => key === question.tied);
  const listed = numbers.filter(
    (one, at) => one === chosen || numbers[at - MOST_LISTED]?.figure !== one.figure,
  );
  function tie(tied: string): void {
    const text = listed.find(({ key }) => key === tied)?.text ?? '';
    onChange({ ...question, tied, within: usualTolerance(text) });
  }
  return (
    <>
      <ChoiceInput
        label="Which number"
        look="list"
        choices={[
          { value: '', label: 'Choose one…' },
          ...listed.map(({ key, figure, label, text }) => ({
            value: key,
            group: figure,
            label: `${label} = ${text}`,
          })),
        ]}
        value={chosen?.key ?? ''}
        onChange={tie}
      />
      {question.tied && !chosen && (
        <Notice tone="warning">
          The number is not on screen now. A student who lacks it must be marked by hand, so one
          from a table may suit better.
        </Notice>
      )}
      <div className="row">
        {chosen && <output>Here it is {chosen.text}.</output>}
        {question.tied && ownSeed && (
          <Chip onClick={nextSeed}>
            <Dices /> Try another seed
          </Chip>
        )}
      </div>
    </>
  );
}

function NumberAnswer(props: Props<'number'>): ReactElement {
  const { question, onChange } = props;
  const fixed = question.tied === undefined;
  return (
    <>
      <ChoiceInput
        label="The answer is"
        choices={[
          { value: 'fixed', label: 'Fixed' },
          { value: 'tied', label: 'On screen' },
        ]}
        value={fixed ? 'fixed' : 'tied'}
        onChange={(kind) => onChange({ ...question, tied: kind === 'tied' ? '' : undefined })}
      />
      {fixed ? (
        <TextInput
          label="Right answer"
          placeholder="Such as 0.25 or 25%"
          value={question.right}
          maxLength={MOST.line}
          onChange={(right) => onChange({ ...question, right })}
        />
      ) : (
        <Tie {...props} />
      )}
      <TextInput
        label="Give or take"
        value={question.within}
        maxLength={MOST.line}
        onChange={(within) => onChange({ ...question, within })}
      />
    </>
  );
}

export function QuestionEditor(
  props: Props & { readonly name: string; readonly onRemove: () => void },
): ReactElement {
  const { name, question, onChange, onRemove } = props;
  return (
    <fieldset className="editor-question stack" aria-label={name}>
      <div className="editor-line">
        <TextInput
          label={name}
          rows={2}
          value={question.prompt}
          maxLength={MOST.text}
          onChange={(prompt) => onChange({ ...question, prompt })}
        />
        <IconButton label="Remove the question" onClick={onRemove}>
          <X />
        </IconButton>
      </div>
      {question.kind === 'choice' && <Options {...props} question={question} />}
      {question.kind === 'number' && <NumberAnswer {...props} question={question} />}
    </fieldset>
  );
}
