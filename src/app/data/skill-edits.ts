/** Changes to the skills of the current data, and their history. */
import { namedQ, type QMatrix } from '../../core/data/qmatrix.ts';
import { textFile } from '../../core/data/read/options/options.ts';
import { forMended, withNewSkills } from '../../core/data/read/same-rows.ts';
import { needsOf, NO_SKILL, underQ } from '../../core/data/retag.ts';
import { writeQLists, writeQMatrix } from '../../core/files/dataset-csv.ts';
import { stemOf, uploadOf, useUpload, type Edit, type Upload } from './store.ts';

/** A larger Q-matrix is kept as a list of each item's skills. */
const MOST_CELLS = 500_000;

/** The same answers under `q`. Its file goes with them, so that a project and the command can repeat them. */
export function mended(source: Upload, q: QMatrix): Upload {
  const reading = withNewSkills(source.reading, underQ(source.data, q));
  const used = reading.data.q;
  const write = used.items.length * used.skills.length > MOST_CELLS ? writeQLists : writeQMatrix;
  const request = {
    file: source.request.file,
    qMatrix: textFile(`${stemOf(source)}-skills.csv`, write(used)),
    options: forMended({ ...source.request, reading: source.reading }),
    saved: reading,
  };
  return uploadOf(request, reading);
}

/** `before` is the upload, or the example that is on show. */
export function recordEdit(edit: Omit<Edit, 'replaced'>): void {
  useUpload.setState(({ upload, results, unsaved, edits = [] }) => ({
    upload: edit.after,
    results: undefined,
    unsaved: true,
    edits: [...edits, { ...edit, replaced: { upload, results, unsaved } }],
    undone: [],
  }));
}

/** `q` may have skills that no item needs yet, and items that need none. */
export function editSkills(before: Upload, q: QMatrix, label: string): void {
  recordEdit({ label, before, after: mended(before, q), columns: q.skills });
}

export function undoSkills(): void {
  const { edits = [], undone = [], unsaved } = useUpload.getState();
  const last = edits.at(-1);
  if (!last) return;
  useUpload.setState({
    ...last.replaced,
    // A project that was saved since the edit no longer holds this.
    unsaved: last.replaced.unsaved || (!unsaved && last.replaced.upload !== undefined),
    edits: edits.slice(0, -1),
    undone: [...undone, last],
  });
}

export function redoSkills(): void {
  const { undone = [] } = useUpload.getState();
  const next = undone.at(-1);
  if (!next) return;
  recordEdit(next);
  useUpload.setState({ undone: undone.slice(0, -1) });
}

/** The data before their skills were edited. An edit that changed the answers themselves starts afresh. */
export function originOf(source: Upload, edits: readonly Edit[] = []): Upload {
  const answers = source.data.item.length;
  const last = edits.findLastIndex(({ before }) => before.data.item.length !== answers);
  return edits[last + 1]?.before ?? source;
}

/** The Q-matrix in use, with the columns that the last edit left empty. */
export function gridOf({ data: { q } }: Upload, last?: Edit): QMatrix {
  const columns = (last?.columns ?? []).filter((name) => name !== NO_SKILL);
  return namedQ(
    q.items,
    q.items.map((_, j) => needsOf(q, j)),
    [...new Set([...columns, ...q.skills])],
  );
}
