/** The lesson that is being written. It outlasts a reload. */
import { addressOf, goTo, useAddress } from '../../state/address.ts';
import { DRAFT } from '../../state/room.ts';
import { assignmentSchema, type Assignment } from '../homework/assignment.ts';
import { withLesson } from '../navigation.ts';
import { sceneAt } from '../script.ts';
import { storedStore } from '../stored.ts';

export const NO_DRAFT: Assignment = { title: '', summary: '', steps: [] };

export const useDraft = storedStore('draft.1', assignmentSchema, NO_DRAFT);

export const isBegun = ({ title, summary, steps }: Assignment): boolean =>
  Boolean(title || summary) || steps.length > 0;

/** Opens the editor on a step, counted from 1, or with none open at 0. */
export function edit(step: number): void {
  const { view } = useAddress.getState();
  const link = useDraft.getState().steps[step - 1]?.link;
  const scene = link ? sceneAt(link) : addressOf(view === 'lessons' ? 'trace' : view);
  goTo(withLesson(scene, { lesson: DRAFT, step }));
}
