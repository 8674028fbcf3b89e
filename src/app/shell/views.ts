import { lazy, type ComponentType } from 'react';
import Trace from '../views/trace/TraceView.tsx';

interface View {
  /** Its name in links. */
  readonly id: string;
  readonly name: string;
  readonly Component: ComponentType;
}

/** The landing view is part of the first script. Each other one loads when it is first opened. */
export const VIEWS: readonly View[] = [
  { id: 'trace', name: 'Trace', Component: Trace },
  {
    id: 'lessons',
    name: 'Lessons',
    Component: lazy(() => import('../views/lessons/LessonsView.tsx')),
  },
  {
    id: 'recover',
    name: 'Recover',
    Component: lazy(() => import('../views/recover/RecoverView.tsx')),
  },
  {
    id: 'sample-size',
    name: 'Sample size',
    Component: lazy(() => import('../views/sample-size/SampleSizeView.tsx')),
  },
  {
    id: 'interactions',
    name: 'Interactions',
    Component: lazy(() => import('../views/interactions/InteractionsView.tsx')),
  },
  {
    id: 'hot-dina',
    name: 'HOT-DINA',
    Component: lazy(() => import('../views/hot-dina/HotDinaView.tsx')),
  },
  { id: 'models', name: 'Models', Component: lazy(() => import('../views/models/ModelsView.tsx')) },
  {
    id: 'your-data',
    name: 'Your data',
    Component: lazy(() => import('../views/your-data/YourDataView.tsx')),
  },
];
