import { Redo2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { signed } from '../../../../core/analysis/skills/wording.ts';
import type { CostlyJob } from '../../../cost/consent.ts';
import { redoSkills, undoSkills } from '../../../data/skill-edits.ts';
import { useUpload } from '../../../data/store.ts';
import { count, sentences } from '../../../ui/format.ts';
import { JobStatus } from '../../../ui/JobStatus.tsx';
import type { Scored } from './scores.ts';
import './skills.css';

const MEASURES = [
  ['bic', 'BIC', 1],
  ['rmse', 'RMSE by student', 4],
  ['rmseByItem', 'by item', 4],
] as const;

function changeFrom(before: Scored, after: Scored): string {
  const changes = MEASURES.flatMap(([key, label, digits]) => {
    const [old, now] = [before.scores?.[key], after.scores?.[key]];
    if (typeof old !== 'number' || typeof now !== 'number') return [];
    const same = Number((now - old).toFixed(digits)) === 0;
    const change = same
      ? 'unchanged'
      : `${signed(now - old, digits)} (${now < old ? 'better' : 'worse'})`;
    return `${label} ${change}`;
  });
  return after.scores?.error ?? `${changes.join(', ')}.`;
}

/** The last change of skills, what it did to the scores, and the way back. */
export function EditStatus({ job }: { readonly job: CostlyJob<Scored[]> }): ReactElement | null {
  const { edits = [], undone = [] } = useUpload();
  const last = edits.at(-1);
  if (!last && undone.length === 0) return null;
  const [now, before, first] = job.value ?? [];
  return (
    <section className="card edit-status" aria-label="The last change of skills">
      <div>
        <strong>{last?.label ?? 'The skills are as they were at first'}.</strong>
        {last && (
          <JobStatus job={job} doing="Rescoring">
            {now &&
              sentences(
                before
                  ? changeFrom(before, now)
                  : `There are now ${count(now.data.item.length, 'answer')}, so the scores cannot be compared.`,
                first && `Over all ${edits.length} changes: ${changeFrom(first, now)}`,
              )}
          </JobStatus>
        )}
      </div>
      <div className="row">
        <button type="button" className="button small" aria-disabled={!last} onClick={undoSkills}>
          <Undo2 /> Undo
        </button>
        <button
          type="button"
          className="button small"
          aria-disabled={undone.length === 0}
          onClick={redoSkills}
        >
          <Redo2 /> Redo
        </button>
      </div>
    </section>
  );
}
