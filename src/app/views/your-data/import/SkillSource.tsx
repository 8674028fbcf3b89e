import { useState, type ReactElement } from 'react';
import { ONLY_SKILL, type QMatrix } from '../../../../core/data/qmatrix.ts';
import { textFile, type SourceFile } from '../../../../core/data/read/options/options.ts';
import type { Reading } from '../../../../core/data/read/read-data.ts';
import { count, quotedList } from '../../../../core/text/wording.ts';
import { writeQMatrix } from '../../../../core/files/dataset-csv.ts';
import { QEditor } from '../../../q-editor/QEditor.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { FileButton } from '../../../ui/FileButton.tsx';
import { sourceOf, TABLE_TYPES } from '../files.ts';
import type { Errands } from '../use-errands.ts';

export const GRID_LIMITS = { steps: 200_000, skills: 5000 };

interface Props {
  readonly qMatrix?: SourceFile;
  readonly reading?: Reading;
  readonly errands: Errands;
  readonly onChange: (qMatrix?: SourceFile) => void;
}

const isUntagged = ({ skills }: QMatrix): boolean =>
  skills.length === 1 && skills[0] === ONLY_SKILL;

/** Every item that the file names, with the skills that it has so far. */
function currentTags({ itemNames, data: { q } }: Reading): QMatrix {
  const [named, rowOf] = [new Set(itemNames), new Map(q.items.map((item, j) => [item, j]))];
  const items = [...new Set([...q.items.filter((item) => named.has(item)), ...itemNames])];
  if (isUntagged(q)) return { items, skills: ['skill1', 'skill2'], skillsOf: items.map(() => []) };
  return {
    items,
    skills: q.skills,
    skillsOf: items.map((item) => q.skillsOf[rowOf.get(item) ?? -1] ?? []),
  };
}

/** Where the skills come from: the file's own column, a Q-matrix file, or tags set in the grid. */
export function SkillSource({ qMatrix, reading, errands, onChange }: Props): ReactElement {
  const [grid, setGrid] = useState<{ readonly tags: QMatrix; readonly changed?: boolean }>();
  // The last grid, which also has the skills that no item needs yet.
  const [made, setMade] = useState<{ readonly tags: QMatrix; readonly file?: SourceFile }>();
  const items = reading?.itemNames.length ?? 0;
  const fitsGrid =
    items <= GRID_LIMITS.steps && (reading?.data.q.skills.length ?? 0) <= GRID_LIMITS.skills;
  function openGrid(from: Reading): void {
    const tags = currentTags(from);
    const isCurrent =
      made &&
      made.file === qMatrix &&
      made.tags.items.toSorted().join() === tags.items.toSorted().join();
    setGrid({ tags: isCurrent ? made.tags : tags });
  }
  /** However the grid is closed, its tags are used. */
  function closeGrid(): void {
    setGrid(undefined);
    if (!grid?.changed) return;
    const { tags } = grid;
    const file =
      tags.skillsOf.flat().length > 0 ? textFile('qmatrix.csv', writeQMatrix(tags)) : undefined;
    setMade({ tags, file });
    onChange(file);
  }
  return (
    <>
      {reading && (
        <p>
          {qMatrix && `From ${qMatrix.name}: `}
          {isUntagged(reading.data.q) ? 'None is named yet' : quotedList(reading.data.q.skills, 8)}.
        </p>
      )}
      <div className="row">
        <FileButton
          label="Q-matrix file"
          accept={TABLE_TYPES}
          className="button"
          onFiles={([file]) => errands.run('Loading', async () => onChange(await sourceOf(file)))}
        >
          Choose a Q-matrix file
        </FileButton>
        {reading && items > 0 && (
          <button
            type="button"
            className="button"
            disabled={!fitsGrid}
            onClick={() => openGrid(reading)}
          >
            Tag items in a grid
          </button>
        )}
        {qMatrix && (
          <button type="button" className="button" onClick={() => onChange()}>
            Remove the Q-matrix
          </button>
        )}
        {!fitsGrid && (
          <span className="muted">
            The grid holds up to {count(GRID_LIMITS.steps, 'item')} and{' '}
            {count(GRID_LIMITS.skills, 'skill')}.
          </span>
        )}
      </div>
      {grid && (
        <Dialog title="Tag items with skills" onClose={closeGrid}>
          <QEditor
            q={grid.tags}
            onChange={(tags) => setGrid({ tags, changed: true })}
            limits={GRID_LIMITS}
            fixedSteps
          />
          <div className="row">
            <button
              type="button"
              className="button primary"
              disabled={grid.tags.skillsOf.flat().length === 0}
              onClick={closeGrid}
            >
              Use these tags
            </button>
            <button type="button" className="button" onClick={() => setGrid(undefined)}>
              Discard the changes
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
