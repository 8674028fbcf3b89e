/** The groups of controls that several tabs share. */
import type { ReactElement, ReactNode } from 'react';
import { KT_NAMES, type HmmName } from '../../../core/hmm/values.ts';
import { RULE_KINDS } from '../../../core/models/stopping.ts';
import { ModelControl } from '../../model-choice/ModelControl.tsx';
import { SwitchInputs } from '../../simulation/SwitchInputs.tsx';
import { TruthInputs } from '../../simulation/TruthInputs.tsx';
import { Fold, Group } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { Presets, type Preset } from '../../ui/Presets.tsx';
import { isPlain, modelClassOf } from './requests.ts';
import { ASSUMED, settings, type TabProps, type TutorValues } from './settings.ts';

export function RuleControls({
  values,
  children,
}: TabProps & { readonly children?: ReactNode }): ReactElement {
  return (
    <Group title="The rule">
      <Control of={settings.rule} />
      <Control of={settings[values.rule]} />
      {values.rule === 'average' && <Control of={settings.weight} />}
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

function ModelInputs({ values }: TabProps): ReactElement {
  const simulated = modelClassOf(values);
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

function StudentControls({ values }: TabProps): ReactElement {
  return (
    <Group title="The students, in truth">
      <ModelControl of={settings.model} />
      {isPlain(values) ? <Sliders of={[...KT_NAMES, 'forget']} /> : <ModelInputs values={values} />}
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

function TutorControls({ values: { tutor } }: TabProps): ReactElement {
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

/** Only a threshold has a model, and the trade-off always shows one. */
export const usesTutor = ({ rule, tab }: TutorValues): boolean =>
  rule === 'threshold' || tab === 'trade-off';

export function ScenarioControls({ values }: TabProps): ReactElement {
  const { tab, tutor } = values;
  return (
    <>
      {tab === 'trade-off' ? (
        <Group title="The rules">
          {RULE_KINDS.map((kind) => (
            <Control key={kind} of={settings[kind]} />
          ))}
        </Group>
      ) : (
        <RuleControls values={values} />
      )}
      <StudentControls values={values} />
      {usesTutor(values) && <TutorControls values={values} />}
      <Fold id="more" title="More">
        <Control of={settings.most} />
        {tab === 'trade-off' && <Control of={settings.weight} />}
        {tab === 'class' && <Control of={settings.size} />}
        {tab === 'attrition' && <Control of={settings.logged} />}
        {tab === 'attrition' && !(usesTutor(values) && tutor === 'fitted') && (
          <Control of={settings.mle} />
        )}
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}
