import type { ReactElement } from 'react';
import { TabbedStudy } from '../../studies/TabbedStudy.tsx';
import { Histogram, HistogramControls } from './Histogram.tsx';
import { Planner } from './Planner.tsx';
import { PlannerControls } from './PlannerControls.tsx';
import { PRESETS, settings } from './settings.ts';
import { SizeCurve, SizeCurveControls } from './SizeCurve.tsx';

const PARTS = {
  curve: [SizeCurveControls, SizeCurve],
  histogram: [HistogramControls, Histogram],
  planner: [PlannerControls, Planner],
} as const;

export default function SampleSizeView(): ReactElement {
  return (
    <TabbedStudy
      question="How many students do I need?"
      settings={settings}
      presets={PRESETS}
      parts={PARTS}
    />
  );
}
