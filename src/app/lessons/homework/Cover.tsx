import { useState, type ReactElement, type ReactNode } from 'react';
import { ConfirmButton } from '../../ui/ConfirmButton.tsx';
import { count } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import { begin, forgetAnswers, useProgress } from '../progress.ts';
import type { Script } from '../script.ts';
import { useUnstored } from '../stored.ts';
import { MOST } from './assignment.ts';

export function UnstoredNotice({ save }: { readonly save: string }): ReactNode {
  if (!useUnstored()) return null;
  return (
    <Notice tone="warning">
      This browser is keeping nothing between visits, so save {save} before you leave or reload.
    </Notice>
  );
}

/** An assignment's first page, which asks who is doing it. */
export function Cover(props: { script: Script; onStart: () => void }): ReactElement {
  const { script, onStart } = props;
  const { id, assignment, questions, steps } = script;
  const progress = useProgress(({ lessons }) => lessons[id]);
  const [name, setName] = useState('');
  return (
    <>
      {assignment?.summary && <p className="as-typed">{assignment.summary}</p>}
      <p className="muted">
        {count(steps.length - 1, 'step')} and {count(questions.length, 'question')}. Your answers
        stay in this browser, and at the end you save a file to hand in.
      </p>
      <UnstoredNotice save="your hand-in" />
      {progress?.seed === undefined ? (
        // Not a form, which a sandboxed frame would refuse to submit.
        // oxlint-disable-next-line jsx-a11y/no-static-element-interactions
        <div
          className="stack"
          onKeyDown={({ key, currentTarget }) =>
            key === 'Enter' && currentTarget.querySelector('button')?.click()
          }
        >
          <TextInput label="Your name" value={name} onChange={setName} maxLength={MOST.line} />
          <button
            type="button"
            className="button primary"
            disabled={!name.trim()}
            onClick={() => {
              begin(id, name.trim());
              onStart();
            }}
          >
            Start
          </button>
        </div>
      ) : (
        <>
          <button type="button" className="button primary" onClick={onStart}>
            Continue as {progress.student}
          </button>
          <ConfirmButton
            question="Start afresh?"
            loss={`This removes ${progress.student}’s answers to this lesson from this browser. A hand-in that was saved is not affected.`}
            yes="Remove the answers"
            onConfirm={() => forgetAnswers(id)}
          >
            Start as someone else
          </ConfirmButton>
        </>
      )}
    </>
  );
}
