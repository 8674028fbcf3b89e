/** The controls for a list of models and their variants. */
import type { ReactElement } from 'react';
import { writeVariant } from '../../../../core/analysis/evaluation/variants.ts';
import { findModel, type ModelChoice } from '../../../../core/models/catalogue.ts';
import { useBuiltChoices } from '../../../model-choice/built.ts';
import { MODEL_CHOICES } from '../../../model-choice/fields.ts';
import { SwitchChoices } from '../../../simulation/SwitchInputs.tsx';
import { changeSettings, type Setting } from '../../../state/settings.ts';
import { Chip } from '../../../ui/buttons.tsx';
import { Fold, Group } from '../../../ui/containers.tsx';
import { Control, Lockable } from '../../../ui/Control.tsx';
import { settings } from '../settings.ts';
import { distinct, useVariants, type Variant } from './use-trial.ts';

export interface ListProps {
  readonly of: Setting<readonly string[]>;
}

function useList(of: ListProps['of']): [Variant[], (next: readonly ModelChoice[]) => void] {
  const change = (next: readonly ModelChoice[]): void =>
    changeSettings(
      { of, options: settings.options },
      { of: distinct(next).map(writeVariant), options: {} },
    );
  return [useVariants(of), change];
}

export function ModelPicker({ of }: ListProps): ReactElement {
  const [listed, change] = useList(of);
  const ids = listed.map(({ model }) => model);
  const choices = [...useBuiltChoices(ids), ...MODEL_CHOICES];
  const families = [...new Set(choices.map(({ group }) => group))].toSorted(
    (x, y) => Number(x === 'Baselines') - Number(y === 'Baselines'),
  );
  const toggle = (id: string): void =>
    change(
      ids.includes(id) ? listed.filter(({ model }) => model !== id) : [...listed, { model: id }],
    );
  const addAll = (): void => {
    const others = choices.filter(({ value }) => !ids.includes(value));
    change([...listed, ...others.map(({ value }) => ({ model: value }))]);
  };
  return (
    <Lockable of={of}>
      <div className="row">
        <button type="button" className="button primary" onClick={addAll}>
          Compare all {choices.length}
        </button>
        <button
          type="button"
          className="button"
          onClick={() => change(of.default.map((model) => ({ model })))}
        >
          Just a few
        </button>
      </div>
      <Fold id="models" title={`Choose models (${listed.length})`}>
        {families.map((family) => (
          <fieldset key={family} className="chips">
            <legend>{family}</legend>
            {choices
              .filter(({ group }) => group === family)
              .map(({ value, label }) => (
                <Chip key={value} on={ids.includes(value)} onClick={() => toggle(value)}>
                  {label}
                </Chip>
              ))}
          </fieldset>
        ))}
      </Fold>
    </Lockable>
  );
}

/** A variant that differs from this one in one switch, and is not listed yet. */
function nextVariant({ model, switches }: Variant, listed: Variant[]): Variant | undefined {
  const near = findModel(model).switches.flatMap(({ name, choices }) =>
    choices.map(({ value }) => ({ model, switches: { ...switches, [name]: value } })),
  );
  return distinct([...listed, ...near]).at(listed.length);
}

/** Each row's own switches, such as Table 2's ways to train, predict and update. */
export function Variants({ of }: ListProps): ReactElement {
  const [listed, change] = useList(of);
  const groups = listed.map((variant, at) => {
    const model = findModel(variant.model);
    if (model.switches.length === 0) return null;
    const siblings = listed.filter((other) => other.model === model.id);
    const place = siblings.indexOf(variant) + 1;
    const title = place > 1 ? `${model.name}, variant ${place}` : model.name;
    const next = nextVariant(variant, listed);
    return (
      <Group key={title} title={title}>
        <SwitchChoices
          model={model}
          switches={variant.switches}
          onChange={(switches) => change(listed.with(at, { ...variant, switches }))}
        />
        <div className="row">
          <button
            type="button"
            className="button small"
            disabled={!next}
            onClick={() => change(listed.toSpliced(at + 1, 0, next ?? variant))}
          >
            Add a variant
          </button>
          {siblings.length > 1 && (
            <button
              type="button"
              className="button small"
              onClick={() => change(listed.toSpliced(at, 1))}
            >
              Remove
            </button>
          )}
        </div>
      </Group>
    );
  });
  return (
    <Fold id="fitting" title="Variants and fitting">
      <Control of={settings.mcmc} />
      <Lockable of={of}>
        <Lockable of={settings.options}>{groups}</Lockable>
      </Lockable>
    </Fold>
  );
}
