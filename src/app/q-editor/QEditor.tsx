import { Plus } from 'lucide-react';
import { useState, type ClipboardEvent, type ReactElement } from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { parseQMatrix } from '../../core/data/read/q-file.ts';
import { joinQ } from '../../core/data/read/q-join.ts';
import { quoted, quotedList } from '../../core/text/wording.ts';
import { InputError, messageOf } from '../../core/text/errors.ts';
import { count } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { addSkill, addStep, emptySteps, MAX_NAME_LENGTH, unusedSkills } from './edits.ts';
import { QGrid } from './QGrid.tsx';
import './q-editor.css';

interface QLimits {
  readonly steps: number;
  readonly skills: number;
}

interface Props {
  /** Its rows may be empty and its skills unused. `usablePart` leaves those out. */
  readonly q: QMatrix;
  readonly onChange: (q: QMatrix) => void;
  readonly limits: QLimits;
  /** For tagging a file's items: steps cannot be added or removed, and pasted rows join by name. */
  readonly fixedSteps?: boolean;
}

function checkLimits(q: QMatrix, limits: QLimits): QMatrix {
  if (q.items.length === 0 || q.skills.length === 0) {
    throw new InputError('The grid needs at least one step and one skill.');
  }
  if (q.items.length > limits.steps || q.skills.length > limits.skills) {
    const size = `${count(q.items.length, 'step')} and ${count(q.skills.length, 'skill')}`;
    throw new InputError(
      `The grid holds up to ${limits.steps} steps and ${limits.skills} skills, not ${size}.`,
    );
  }
  return q;
}

function readPasted(text: string, current: QMatrix, fixedSteps: boolean): QMatrix {
  const pasted = parseQMatrix(text);
  const { items, skills, skillsOf } = pasted;
  if (fixedSteps) {
    const { q, rowOf } = joinQ(current.items, pasted, true);
    return {
      items: current.items,
      skills: q.skills,
      skillsOf: rowOf.map((row) => q.skillsOf[row] ?? []),
    };
  }
  const long = [...items, ...skills].find((name) => name.length > MAX_NAME_LENGTH);
  if (long) throw new InputError(`${quoted(long)} is longer than ${MAX_NAME_LENGTH} characters.`);
  return { items, skills, skillsOf };
}

export function QEditor({ q, onChange, limits, fixedSteps = false }: Props): ReactElement {
  const [refusal, setRefusal] = useState<string>();
  const [empty, unused] = [emptySteps(q), unusedSkills(q)];

  function edit(change: () => QMatrix): void {
    try {
      onChange(checkLimits(change(), limits));
      setRefusal(undefined);
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }

  function paste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    const intoName = event.target instanceof HTMLInputElement && event.target.type === 'text';
    if (intoName && !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    edit(() => readPasted(text, q, fixedSteps));
  }

  return (
    <div className="stack" onPaste={paste}>
      <QGrid q={q} edit={edit} fixedSteps={fixedSteps} />
      <div className="row">
        {!fixedSteps && (
          <button type="button" className="button small" onClick={() => edit(() => addStep(q))}>
            <Plus /> Add a step
          </button>
        )}
        <button type="button" className="button small" onClick={() => edit(() => addSkill(q))}>
          <Plus /> Add a skill
        </button>
      </div>
      {refusal && <Notice tone="error">{refusal} The grid is unchanged.</Notice>}
      {empty.length > 0 && (
        <Notice tone="warning">
          No skill is ticked for {quotedList(empty)}. A step is left out until it needs one.
        </Notice>
      )}
      {unused.length > 0 && (
        <Notice tone="warning">
          No step needs {quotedList(unused)}. Answers say nothing about a skill that no step needs,
          so it is left out.
        </Notice>
      )}
      <textarea
        rows={1}
        className="q-paste"
        aria-label="Paste a Q-matrix from a spreadsheet"
        placeholder="Paste spreadsheet cells here"
        value=""
        onChange={() => {}}
      />
    </div>
  );
}
