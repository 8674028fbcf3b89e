import type { ReactElement } from 'react';
import type { GridModel } from '../../../core/analysis/xu-mostow/published.ts';
import { Terms } from '../../glossary/Term.tsx';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSetting } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { EvaluationControls, GridControls } from './Controls.tsx';
import { EvaluationStudy } from './EvaluationStudy.tsx';
import { GridStudy } from './GridStudy.tsx';
import { OneStudent, OneStudentControls } from './OneStudent.tsx';
import { settings } from './settings.ts';

const STUDY_TERMS = ['HOT-DINA', 'KT', 'held-out', 'majority class', 'log-likelihood', 'MCMC'];
const GRID_TERMS = ['HOT-DINA', 'HO-KT', 'mastery', 'ceiling', 'MCMC'];

const grid = (model: GridModel): [ReactElement, ReactElement, string[]] => [
  <GridControls key={model} model={model} />,
  <GridStudy key={model} model={model} />,
  GRID_TERMS,
];

const TABS = {
  student: [
    <OneStudentControls key="controls" />,
    <OneStudent key="results" />,
    ['HOT-DINA', 'DINA', 'proficiency', 'KT', 'step'],
  ],
  evaluation: [
    <EvaluationControls key="controls" />,
    <EvaluationStudy key="results" />,
    STUDY_TERMS,
  ],
  table7: grid('ho-kt'),
  table8: grid('hot-dina'),
} as const;

export default function HotDinaView(): ReactElement {
  const [controls, results, terms] = TABS[useSetting(settings.tab)];
  return (
    <ViewLayout
      question="Does tracing several skills at once pay off?"
      settings={settings}
      tabs={<Control of={settings.tab} look="tabs" />}
      controls={controls}
    >
      {results}
      <Terms of={terms} />
    </ViewLayout>
  );
}
