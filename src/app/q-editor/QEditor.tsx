import { Plus, Redo2, Undo2 } from 'lucide-react';
import {
  useMemo,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import type { Model } from '../../core/models/base/model.ts';
import { messageOf } from '../../core/text/errors.ts';
import { quotedList } from '../../core/text/wording.ts';
import { IconButton } from '../ui/buttons.tsx';
import { Notice } from '../ui/Notice.tsx';
import {
  addSkill,
  addStep,
  checkEdit,
  emptySteps,
  unusedSkills,
  type Edit,
  type QLimits,
} from './edits.ts';
import { whyUnidentified } from './identify.ts';
import { fillFrom, replaceAll } from './paste.ts';
import { QGrid, type GridProps } from './QGrid.tsx';
import { useHistory, type History } from './use-history.ts';
import { useSearch } from './use-search.tsx';
import './q-editor.css';

interface Props extends GridProps {
  readonly onChange: (q: QMatrix, inPlace?: boolean) => void;
  readonly limits: QLimits;
  /** In place of the editor's own history of `q`. */
  readonly history?: History;
  /** Set where each student answers each item once. */
  readonly oneTest?: boolean;
  /** What the Q-matrix is for, if that is known. */
  readonly model?: Model;
}

/** What a model would leave out or could not learn. */
function Doubts({
  q,
  oneTest = false,
  model,
  noun,
}: Pick<Props, 'q' | 'oneTest' | 'model'> & { readonly noun: string }): ReactElement {
  const [empty, unused, why] = useMemo(
    () => [emptySteps(q), unusedSkills(q), whyUnidentified(q, oneTest, model)] as const,
    [q, oneTest, model],
  );
  return (
    <>
      {empty.length > 0 && (
        <Notice tone="warning">
          No skill is ticked for {quotedList(empty)}. Each {noun} is left out until it needs one.
        </Notice>
      )}
      {unused.length > 0 && (
        <Notice tone="warning">
          No {noun} needs {quotedList(unused)}. Answers say nothing about such a skill, so it is
          left out.
        </Notice>
      )}
      {why && <Notice tone="warning">This Q-matrix cannot identify its skills. {why}</Notice>}
    </>
  );
}

export function QEditor(props: Props): ReactElement {
  const { q, onChange, limits, fixedSteps, fixedSkills } = props;
  const noun = fixedSteps && !fixedSkills ? 'item' : 'step';
  const frame = useRef<HTMLDivElement>(null);
  const own = useHistory(q, onChange);
  const { undo, redo } = props.history ?? own;
  const { boxes, shown, query } = useSearch(q, noun);
  // It speaks of one state of the grid, and goes when the grid moves on.
  const [outcome, setOutcome] = useState<{ of: string; note?: string; refusal?: string }>();
  const stateOf = ({ items, skills, skillsOf }: QMatrix): string =>
    JSON.stringify([items, skills, skillsOf]);
  const { note, refusal } = outcome && outcome.of === stateOf(q) ? outcome : {};

  function edit(change: () => Edit): void {
    try {
      const made = change();
      checkEdit(q, made.q, limits);
      onChange(made.q, made.inPlace);
      setOutcome(made.note ? { of: stateOf(made.q), note: made.note } : undefined);
    } catch (error) {
      setOutcome({ of: stateOf(q), refusal: messageOf(error) });
    }
  }

  function add(grow: (q: QMatrix) => QMatrix, side: 'top' | 'left'): void {
    edit(() => ({ q: grow(q) }));
    requestAnimationFrame(() => frame.current?.querySelector('.q-grid')?.scrollTo({ [side]: 1e7 }));
  }

  function paste(event: ClipboardEvent, place: (text: string) => Edit): void {
    event.preventDefault();
    edit(() => place(event.clipboardData.getData('text')));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    const inSearch = event.target instanceof HTMLInputElement && event.target.type === 'search';
    if (inSearch || (key !== 'z' && key !== 'y')) return;
    event.preventDefault();
    (key === 'y' || event.shiftKey ? redo : undo)?.();
  }

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- the keys come from the controls within
    <div className="stack q-editor" ref={frame} onKeyDown={onKeyDown}>
      {boxes}
      <QGrid
        key={query}
        {...props}
        shown={shown}
        edit={edit}
        onPaste={(event, target) => paste(event, (text) => fillFrom(q, text, target, props))}
      />
      <div className="row">
        {!fixedSteps && (
          <button
            type="button"
            className="button small"
            aria-label="Add a step"
            onClick={() => add(addStep, 'top')}
          >
            <Plus /> Step
          </button>
        )}
        {!fixedSkills && (
          <button
            type="button"
            className="button small"
            aria-label="Add a skill"
            onClick={() => add(addSkill, 'left')}
          >
            <Plus /> Skill
          </button>
        )}
        <IconButton label="Undo" aria-disabled={!undo} onClick={undo}>
          <Undo2 />
        </IconButton>
        <IconButton label="Redo" aria-disabled={!redo} onClick={redo}>
          <Redo2 />
        </IconButton>
      </div>
      {refusal && <Notice tone="error">{refusal} The grid is unchanged.</Notice>}
      {note && <Notice>{note}</Notice>}
      <Doubts {...props} noun={noun} />
      {!fixedSkills && (
        <textarea
          rows={1}
          className="q-paste"
          aria-label="Paste a Q-matrix from a spreadsheet"
          placeholder="Paste a whole Q-matrix here"
          value=""
          onChange={() => {}}
          onPaste={(event) => paste(event, (text) => replaceAll(q, text, props))}
        />
      )}
    </div>
  );
}
