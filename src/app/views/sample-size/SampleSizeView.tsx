import type { ReactElement } from 'react';
import { ModelControl } from '../../model-choice/ModelControl.tsx';
import { useSetting } from '../../state/settings.ts';
import { TabbedStudy } from '../../studies/TabbedStudy.tsx';
import { Bottleneck, BottleneckControls } from './any-model/Bottleneck.tsx';
import { Curves, CurvesControls } from './any-model/Curves.tsx';
import { withStudy } from './any-model/frame.tsx';
import { ModelPlanner, ModelPlannerControls } from './any-model/ModelPlanner.tsx';
import { TradeOff, TradeOffControls } from './any-model/TradeOff.tsx';
import { Histogram, HistogramControls } from './Histogram.tsx';
import { Planner } from './Planner.tsx';
import { PlannerControls } from './PlannerControls.tsx';
import { ONE_SKILL, PRESETS, settings } from './settings.ts';
import { SizeCurve, SizeCurveControls } from './SizeCurve.tsx';

const ANY_MODEL = {
  curve: [CurvesControls, withStudy(Curves)],
  planner: [ModelPlannerControls, withStudy(ModelPlanner)],
  'trade-off': [TradeOffControls, withStudy(TradeOff)],
  bottleneck: [BottleneckControls, withStudy(Bottleneck)],
} as const;

/** One skill is fitted a thousand times faster, which allows Coetzee's figures and plans for ranges. */
const COETZEE = {
  ...ANY_MODEL,
  curve: [SizeCurveControls, SizeCurve],
  histogram: [HistogramControls, Histogram],
  planner: [PlannerControls, Planner],
} as const;

export default function SampleSizeView(): ReactElement {
  const oneSkill = useSetting(settings.model) === ONE_SKILL;
  return (
    <TabbedStudy
      question="How many students do I need?"
      settings={settings}
      presets={oneSkill ? PRESETS : undefined}
      parts={oneSkill ? COETZEE : ANY_MODEL}
    >
      <ModelControl of={settings.model} />
    </TabbedStudy>
  );
}
