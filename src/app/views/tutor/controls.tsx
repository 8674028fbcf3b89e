/** The groups of controls that several tabs share. */
import type { ReactElement, ReactNode } from 'react';
import { KT_NAMES, type HmmName } from '../../../core/hmm/values.ts';
import { RULE_KINDS } from '../../../core/models/stopping.ts';
import { ModelControl } from '../../model-choice/ModelControl.tsx';
import { SwitchInputs } from '../../simulation/SwitchInputs.tsx';
import { TruthInputs } from '../../simulation/TruthInputs.tsx';
import { useSetting, useSettings } from '../../state/settings.ts';
import { Fold, Group } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { Presets, type Preset } from '../../ui/Presets.tsx';
import { isPlain, modelClassOf, usesTutor } from './requests.ts';
import { ASSUMED, settings } from './settings.ts';

export function RuleControls({ children }: { readonly children?: ReactNode }): ReactElement {
  const rule = useSetting(settings.rule);
  return (
    <Group title="The rule">
      <Control of={settings.rule} />
      <Control of={settings[rule]} />
      {rule === 'average' && <Control of={settings.weight} />}
      {children}
    </Group>
  );
}

export function Sliders({ of }: { readonly of: readonly HmmName[] }): ReactElement {
  return (
    <div className="sliders">
      {of.map((name) => (
        <Control key={name} of={settings[name]} />
      ))}
    </div>
  );
}

function ModelInputs(): ReactElement {
  const simulated = modelClassOf(useSettings(settings));
  const { model } = simulated;
  return (
    <>
      {model.dimensions.skills !== 'single' && <Control of={settings.skills} />}
      {model.tracks === 'nothing' && <Control of={settings.competent} />}
      <TruthInputs settings={settings} {...simulated} />
      {model.switches.length > 0 && (
        <Fold id="model-options" title="Model options">
          <SwitchInputs model={model} of={settings.switches} />
        </Fold>
      )}
    </>
  );
}

function StudentControls(): ReactElement {
  const model = useSetting(settings.model);
  return (
    <Group title="The students, in truth">
      <ModelControl of={settings.model} />
      {isPlain({ model }) ? <Sliders of={[...KT_NAMES, 'forget']} /> : <ModelInputs />}
    </Group>
  );
}

function assuming(
  label: string,
  ...[tutorPrior, tutorLearn, tutorGuess, tutorSlip]: number[]
): Preset<typeof settings> {
  return { label, values: { tutorPrior, tutorLearn, tutorGuess, tutorSlip } };
}

const TUTORS = [
  assuming('Hopeful', 0.6, 0.5, 0.05, 0.05),
  assuming('Wary', 0.1, 0.05, 0.4, 0.05),
  assuming('Degenerate', 0.4, 0.2, 0.8, 0.7),
];

export function HandInputs(): ReactElement {
  return (
    <>
      {KT_NAMES.map((name) => (
        <Control key={name} of={settings[ASSUMED[name]]} />
      ))}
      <Presets settings={settings} presets={TUTORS} label="Tutors" />
    </>
  );
}

function TutorControls(): ReactElement {
  const tutor = useSetting(settings.tutor);
  return (
    <Group title="The tutor’s model">
      <Control of={settings.tutor} />
      {tutor === 'hand' && <HandInputs />}
      {tutor === 'fitted' && (
        <>
          <Control of={settings.trained} />
          <Control of={settings.steps} />
          <Control of={settings.mle} />
        </>
      )}
    </Group>
  );
}

export function ScenarioControls(): ReactElement {
  const { tab, rule, tutor } = useSettings({
    tab: settings.tab,
    rule: settings.rule,
    tutor: settings.tutor,
  });
  const modelled = usesTutor({ tab, rule });
  return (
    <>
      {tab === 'trade-off' ? (
        <Group title="The rules">
          {RULE_KINDS.map((kind) => (
            <Control key={kind} of={settings[kind]} />
          ))}
        </Group>
      ) : (
        <RuleControls />
      )}
      <StudentControls />
      {modelled && <TutorControls />}
      <Fold id="more" title="More">
        <Control of={settings.most} />
        {tab === 'trade-off' && <Control of={settings.weight} />}
        {tab === 'class' && <Control of={settings.size} />}
        {tab === 'attrition' && <Control of={settings.logged} />}
        {tab === 'attrition' && !(modelled && tutor === 'fitted') && <Control of={settings.mle} />}
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}
