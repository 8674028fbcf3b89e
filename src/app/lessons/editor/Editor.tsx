import { ArrowDown, ArrowUp, Plus, Send, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { formatAddress, goTo, useAddress } from '../../state/address.ts';
import { inRoom, keysWhere } from '../../state/memory.ts';
import { room } from '../../state/room.ts';
import { changeSetting, useSetting } from '../../state/settings.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { ConfirmButton } from '../../ui/ConfirmButton.tsx';
import { TextInput } from '../../ui/TextInput.tsx';
import { MOST, type WrittenStep } from '../homework/assignment.ts';
import { UnstoredNotice } from '../homework/Cover.tsx';
import { figuresOnScreen } from '../homework/numbers.ts';
import { withoutLesson } from '../navigation.ts';
import { Panel } from '../Panel.tsx';
import { edit, isBegun, NO_DRAFT, useDraft } from './draft.ts';
import { PublishDialog } from './PublishDialog.tsx';
import { StepEditor } from './StepEditor.tsx';
import './editor.css';

/** The view as it stands, and the first figure whose middle is on screen. */
function capture(): Pick<WrittenStep, 'link' | 'figure'> {
  const { view, params } = useAddress.getState();
  const figure = figuresOnScreen().find(({ part }) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top + bottom > 0;
  });
  const link = formatAddress({ view, params: keysWhere(params, (key) => !inRoom(key)) });
  return { link, figure: figure?.id };
}

/** Writes a lesson beside the views, which stay in full use. */
export default function Editor(): ReactElement {
  const draft = useDraft();
  const { steps } = draft;
  const view = useAddress((address) => address.view);
  const open = useSetting(room.step);
  const [publishing, setPublishing] = useState(false);

  function setSteps(next: readonly WrittenStep[], opened = open): void {
    useDraft.setState({ steps: next });
    if (opened !== open) changeSetting(room.step, opened);
  }
  const add = (): void =>
    setSteps([...steps, { title: '', text: '', questions: [], ...capture() }], steps.length + 1);
  const move = (at: number, to: number): void =>
    setSteps(steps.with(at, steps[to]).with(to, steps[at]), to + 1);

  return (
    <Panel
      title="Write a lesson"
      closeLabel="Close the editor"
      onClose={() => goTo(withoutLesson(view))}
      page="editor"
      tall
      foot={
        <div className="editor-foot">
          <button
            type="button"
            className="button primary"
            disabled={view === 'lessons' || steps.length >= MOST.steps}
            onClick={add}
          >
            <Plus /> Add this view as a step
          </button>
          <button type="button" className="button" onClick={() => setPublishing(true)}>
            <Send /> Hand it out
          </button>
        </div>
      }
    >
      <UnstoredNotice save="the lesson’s file" />
      <TextInput
        label="Title"
        value={draft.title}
        maxLength={MOST.line}
        onChange={(title) => useDraft.setState({ title })}
      />
      <TextInput
        label="Introduction"
        rows={2}
        value={draft.summary}
        maxLength={MOST.text}
        onChange={(summary) => useDraft.setState({ summary })}
      />
      {steps.map((step, at) => (
        <section key={at} className="editor-step stack" aria-label={`Step ${at + 1}`}>
          <button
            type="button"
            className="editor-step-name"
            aria-expanded={open === at + 1}
            onClick={() => edit(open === at + 1 ? 0 : at + 1)}
          >
            {at + 1}. {step.title || 'Untitled step'}
          </button>
          {open === at + 1 && (
            <>
              <StepEditor
                step={step}
                onChange={(change) => setSteps(steps.with(at, { ...step, ...change }))}
                onCapture={() => setSteps(steps.with(at, { ...step, ...capture() }))}
                onShow={() => edit(at + 1)}
              />
              <div className="row">
                <IconButton label="Move up" disabled={at === 0} onClick={() => move(at, at - 1)}>
                  <ArrowUp />
                </IconButton>
                <IconButton
                  label="Move down"
                  disabled={at === steps.length - 1}
                  onClick={() => move(at, at + 1)}
                >
                  <ArrowDown />
                </IconButton>
                <ConfirmButton
                  question={`Delete step ${at + 1}?`}
                  loss="Its text and its questions go with it."
                  yes="Delete it"
                  onConfirm={() => setSteps(steps.toSpliced(at, 1), 0)}
                >
                  <Trash2 /> Delete the step
                </ConfirmButton>
              </div>
            </>
          )}
        </section>
      ))}
      <p className="muted">
        {steps.length >= MOST.steps
          ? `${MOST.steps} steps is the most.`
          : 'Go to any view, set it as students should see it, and add it as a step.'}
      </p>
      {isBegun(draft) && (
        <ConfirmButton
          question="Discard this lesson?"
          loss="The draft is removed from this browser. Its links and files go on working."
          yes="Discard it"
          onConfirm={() => useDraft.setState(NO_DRAFT, true)}
        >
          Discard the lesson
        </ConfirmButton>
      )}
      {publishing && <PublishDialog onClose={() => setPublishing(false)} />}
    </Panel>
  );
}
