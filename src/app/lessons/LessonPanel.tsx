import { useEffect, useMemo, type ReactElement } from 'react';
import { goTo, useAddress } from '../state/address.ts';
import { DRAFT, room } from '../state/room.ts';
import { useSettings } from '../state/settings.ts';
import { Notice } from '../ui/Notice.tsx';
import { onDemand } from '../ui/on-demand.tsx';
import { BUILT_IN } from './class-plan.ts';
import { readSource } from './homework/assignment.ts';
import { withoutLesson } from './navigation.ts';
import { Player } from './Player.tsx';
import { shelve, useProgress } from './progress.ts';
import { assignmentScript, type Script } from './script.ts';

const Editor = onDemand(() => import('./editor/Editor.tsx'));

/** The lesson, or else why there is none. */
function findScript(id: string, source: string): Script | string {
  const known = BUILT_IN.get(id);
  if (known) return known;
  const kept = useProgress.getState().shelf.find((entry) => entry.id === id);
  if (kept) return assignmentScript(id, kept.assignment);
  if (!source) {
    return id.startsWith('own-')
      ? 'This lesson travels as a file. Open it under Lessons.'
      : `There is no lesson called “${id}”.`;
  }
  try {
    return assignmentScript(id, readSource(id, source));
  } catch {
    return 'The lesson in this link is cut short or damaged. Copy the whole link, or ask for its file.';
  }
}

function OpenLesson(): ReactElement {
  const { lesson: id, source, step } = useSettings(room);
  const script = useMemo(() => findScript(id, source), [id, source]);
  useEffect(() => {
    if (typeof script === 'string' || !script.assignment || BUILT_IN.has(script.id)) return;
    shelve(script.id, script.assignment);
  }, [script]);
  if (typeof script !== 'string') return <Player key={id} script={script} step={step} />;
  return (
    <aside className="lesson" aria-label="Lesson">
      <Notice tone="warning" onDismiss={() => goTo(withoutLesson(useAddress.getState().view))}>
        {script}
      </Notice>
    </aside>
  );
}

/** Stands beside the view that a lesson drives. */
export default function LessonPanel(): ReactElement {
  return useSettings(room).lesson === DRAFT ? <Editor /> : <OpenLesson />;
}
