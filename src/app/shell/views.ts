import type { ComponentType } from 'react';
import { onDemand } from '../ui/on-demand.tsx';
import Trace from '../views/trace/TraceView.tsx';
import { waiting } from './waiting.tsx';

interface View {
  /** Its name in links. */
  readonly id: string;
  readonly name: string;
  readonly Component: ComponentType;
}

const view = (id: string, name: string, load: () => Promise<{ default: ComponentType }>): View => ({
  id,
  name,
  Component: onDemand(load, waiting),
});

/** By what a person came to do. The landing view is part of the first script. */
export const GROUPS: Readonly<Record<string, readonly View[]>> = {
  Learn: [
    { id: 'trace', name: 'Trace', Component: Trace },
    view('tutor', 'Tutor', () => import('../views/tutor/TutorView.tsx')),
    view('lessons', 'Lessons', () => import('../views/lessons/LessonsView.tsx')),
  ],
  Simulate: [
    view('recover', 'Recover', () => import('../views/recover/RecoverView.tsx')),
    view('sample-size', 'Sample size', () => import('../views/sample-size/SampleSizeView.tsx')),
    view(
      'interactions',
      'Interactions',
      () => import('../views/interactions/InteractionsView.tsx'),
    ),
    view('hot-dina', 'HOT-DINA', () => import('../views/hot-dina/HotDinaView.tsx')),
  ],
  Analyse: [
    view('your-data', 'Your data', () => import('../views/your-data/YourDataView.tsx')),
    view('models', 'Models', () => import('../views/models/ModelsView.tsx')),
  ],
};

export const VIEWS: readonly View[] = [
  ...Object.values(GROUPS).flat(),
  view('about', 'About', () => import('../views/about/AboutView.tsx')),
];
