import type { ReactElement, ReactNode } from 'react';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { withChanges } from '../../state/address.ts';
import { room } from '../../state/room.ts';
import { addressWith, encodeSettings, useSettings } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { Link } from '../../ui/Link.tsx';
import { SimulatedStudent, YourAnswers } from './OneStudent.tsx';
import { settings } from './settings.ts';
import { TraceControls } from './TraceControls.tsx';
import { WholeClass } from './WholeClass.tsx';
import './trace.css';
import './draw/drawing.css';

function FirstLesson(): ReactNode {
  if (useSettings(room).lesson) return null;
  const { view, params } = addressWith('trace', settings, { answers: '' });
  const lesson = encodeSettings(room, { lesson: 'one-student' });
  return (
    <>
      , or <Link to={{ view, params: withChanges(params, lesson) }}>take the first lesson</Link>
    </>
  );
}

const TABS = {
  you: {
    Tab: YourAnswers,
    lead: (
      <>
        A tutor cannot see what a student knows, so it keeps a belief and revises it after each
        answer. That is <strong>Bayesian Knowledge Tracing</strong>. Answer for the student below
        <FirstLesson />.
      </>
    ),
  },
  student: {
    Tab: SimulatedStudent,
    lead: 'This student is simulated, so there is a truth. Say when you think they learned the skill, then reveal it.',
  },
  class: {
    Tab: WholeClass,
    lead: 'Each row is one simulated student. Play the class, then reveal how closely belief follows the truth.',
  },
};

export default function TraceView(): ReactElement {
  const values = useSettings(settings);
  const { Tab, lead } = TABS[values.tab];
  return (
    <ViewLayout
      question="How does belief move as one student answers?"
      settings={settings}
      controls={<TraceControls values={values} />}
      controlsName="Change the model"
      tabs={<Control of={settings.tab} look="tabs" />}
    >
      <p className="trace-lead">{lead}</p>
      <Tab values={values} />
    </ViewLayout>
  );
}
