import { Presentation } from 'lucide-react';
import type { ReactElement } from 'react';
import { RUNNING_ORDER } from '../../lessons/class-plan.ts';
import { withLesson } from '../../lessons/navigation.ts';
import { Link } from '../../ui/Link.tsx';

export function StartClass(): ReactElement {
  const [{ id, steps }] = RUNNING_ORDER;
  const to = withLesson(steps[0].scene, { lesson: id, present: true });
  return (
    <Link className="button primary" data-cue to={to}>
      <Presentation /> Start the class
    </Link>
  );
}
