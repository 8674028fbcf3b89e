import type { ReactElement, ReactNode } from 'react';
import { keyInWords } from '../../../../core/models/base/compound-keys.ts';
import { useSimulatedClass } from '../../../simulation/request.ts';
import { QControls } from '../../../simulation/QControls.tsx';
import { SwitchInputs } from '../../../simulation/SwitchInputs.tsx';
import { TruthInputs } from '../../../simulation/TruthInputs.tsx';
import { changeSetting, changeSettings, useSetting } from '../../../state/settings.ts';
import { TruthControls } from '../../../studies/controls.tsx';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Fold, Group } from '../../../ui/containers.tsx';
import { Control, Lockable } from '../../../ui/Control.tsx';
import { FITTED, ONE_SKILL, settings } from '../settings.ts';
import { isTooLarge, skillPlace, useFitted } from './fitted.ts';
import { specsOf, useGoal, useStudy, type Chosen } from './use-study.ts';

const SIMULATED = { ...settings, steps: settings.answers };

function ModelInputs({ children }: { readonly children: ReactNode }): ReactElement {
  const simulated = useSimulatedClass(SIMULATED);
  const once = useSetting(settings.once);
  return (
    <>
      {simulated.model.switches.length > 0 && (
        <Fold id="model-options" title="Model options">
          <SwitchInputs model={simulated.model} of={settings.switches} />
        </Fold>
      )}
      <Group title="The class">
        {children}
        {!once && <Control of={settings.answers} />}
        <Control of={settings.once} />
      </Group>
      <QControls settings={settings} simulated={simulated} folded />
      <Group title="True values">
        <TruthInputs settings={settings} {...simulated} />
      </Group>
    </>
  );
}

function SkillInput(): ReactNode {
  const { data, fit } = useFitted();
  const chosen = useSetting(settings.skill);
  if (!data || !fit || data.q.skills.length === 1) return null;
  const all = isTooLarge(data, fit) ? [] : [{ value: '', label: 'All skills' }];
  return (
    <Lockable of={settings.skill}>
      <ChoiceInput
        label={settings.skill.label}
        help="One skill is quicker. Where skills share steps or a proficiency, its answers alone overstate the error."
        look="list"
        choices={[...all, ...data.q.skills.map((label, at) => ({ value: String(at), label }))]}
        value={String(skillPlace(chosen, data, fit) ?? '')}
        onChange={(skill) => changeSettings(settings, { skill, value: '' })}
      />
    </Lockable>
  );
}

/** The controls of whichever kind of study is chosen. `children` are folded, with the seed. */
export function StudyControls(props: {
  readonly sized?: boolean;
  readonly children?: ReactNode;
}): ReactElement {
  const model = useSetting(settings.model);
  const students = props.sized && <Control of={settings.students} />;
  if (model === ONE_SKILL) {
    return (
      <>
        <TruthControls />
        <Group title="The class">
          {students}
          <Control of={settings.steps} />
        </Group>
      </>
    );
  }
  return (
    <>
      {model === FITTED ? <SkillInput /> : <ModelInputs>{students}</ModelInputs>}
      <Fold id="simulation" title="Simulation">
        {props.children}
        <Control of={settings.seed} />
      </Fold>
    </>
  );
}

export function TargetInput({ study }: Chosen): ReactElement {
  return (
    <Lockable of={settings.target}>
      <ChoiceInput
        label={settings.target.label}
        look="list"
        choices={specsOf(study).map(({ name, label }) => ({ value: name, label }))}
        value={useGoal(study).parameter}
        onChange={(target) => changeSettings(settings, { target, value: '' })}
      />
    </Lockable>
  );
}

/** A value is kept in the link by its place, since its name may come from an upload. */
function TargetInputs(chosen: Chosen): ReactElement {
  const { parameter, of } = useGoal(chosen.study);
  const own = chosen.study.values.filter(({ name }) => name === parameter);
  return (
    <>
      <TargetInput {...chosen} />
      {own.length > 1 && (
        <Lockable of={settings.value}>
          <ChoiceInput
            label={`For which ${own[0].per}`}
            look="list"
            choices={[
              { value: '', label: 'The least certain' },
              ...own.map((value, at) => ({ value: String(at), label: keyInWords(value.of) })),
            ]}
            value={of === undefined ? '' : String(own.findIndex((value) => value.of === of))}
            onChange={(value) => changeSetting(settings.value, value)}
          />
        </Lockable>
      )}
    </>
  );
}

export function GoalControls({ children }: { readonly children?: ReactNode }): ReactElement {
  const chosen = useStudy();
  return (
    <Group title="The goal">
      {useSetting(settings.model) === ONE_SKILL ? (
        <Control of={settings.parameter} look="buttons" />
      ) : (
        typeof chosen === 'object' && <TargetInputs {...chosen} />
      )}
      <Control of={settings.margin} />
      <Control of={settings.confidence} />
      {children}
    </Group>
  );
}
