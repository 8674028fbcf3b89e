import type { ComponentType, ReactElement } from 'react';
import { Terms } from '../../glossary/Term.tsx';
import { ViewLayout } from '../../shell/ViewLayout.tsx';
import { useSetting, useSettings } from '../../state/settings.ts';
import { Control } from '../../ui/Control.tsx';
import { Attrition } from './Attrition.tsx';
import { ScenarioControls } from './controls.tsx';
import { Cost, CostControls } from './Cost.tsx';
import { Replay, ReplayControls } from './Replay.tsx';
import { settings, type TabProps } from './settings.ts';
import { TradeOff } from './TradeOff.tsx';
import { WatchClass } from './WatchClass.tsx';
import { WhoPays, WhoPaysControls } from './WhoPays.tsx';
import './tutor.css';

const TABS = {
  class: {
    Controls: ScenarioControls,
    Tab: WatchClass,
    lead: 'Each student practises until the rule says stop. It sees their answers, but never what they know.',
  },
  'trade-off': {
    Controls: ScenarioControls,
    Tab: TradeOff,
    lead: 'A stricter rule stops fewer students too early, and wastes more time. Nearer the corner is better.',
  },
  fairness: {
    Controls: WhoPaysControls,
    Tab: WhoPays,
    lead: 'Some students learn fast and some slowly, and one tutor treats them all alike.',
  },
  attrition: {
    Controls: ScenarioControls,
    Tab: Attrition,
    lead: 'Those who master a skill leave, so a tutor’s log can hide how much everyone is learning.',
  },
  cost: {
    Controls: CostControls,
    Tab: Cost,
    lead: 'A tutor’s values are fitted to earlier students. The fewer they were, the more its own students pay.',
  },
  replay: {
    Controls: ReplayControls,
    Tab: Replay,
    lead: 'Replay a rule on practice that has already happened.',
  },
};

/** Only the results follow every setting, so that a slider does not draw the whole view again. */
function Results({ Tab }: { readonly Tab: ComponentType<TabProps> }): ReactElement {
  return <Tab values={useSettings(settings)} />;
}

export default function TutorView(): ReactElement {
  const { Controls, Tab, lead } = TABS[useSetting(settings.tab)];
  return (
    <ViewLayout
      question="When should practice stop?"
      settings={settings}
      controls={<Controls />}
      controlsName="Change the rule or the students"
      tabs={<Control of={settings.tab} look="tabs" />}
    >
      <p className="trace-lead">{lead}</p>
      <Results Tab={Tab} />
      <Terms of={['belief', 'threshold', 'over-practice', 'attrition', 'degenerate']} />
    </ViewLayout>
  );
}
