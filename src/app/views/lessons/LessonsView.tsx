import type { ReactElement } from 'react';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSetting } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { LessonList } from './LessonList.tsx';
import { settings } from './settings.ts';
import './lesson-list.css';

const TABS = {
  learn: { question: 'Where do I start?', Tab: LessonList },
  teach: { question: 'How do I run a class with it?', Tab: onDemand(() => import('./Teach.tsx')) },
  gradebook: { question: 'How did the class do?', Tab: onDemand(() => import('./Gradebook.tsx')) },
};

export default function LessonsView(): ReactElement {
  const { question, Tab } = TABS[useSetting(settings.tab)];
  return (
    <ViewLayout
      question={question}
      settings={settings}
      tabs={<Control of={settings.tab} look="tabs" />}
    >
      <Tab />
    </ViewLayout>
  );
}
