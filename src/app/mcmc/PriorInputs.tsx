import { useState, type ReactElement } from 'react';
import { PAPER_PRIORS, PRIOR_RULES } from '../../core/models/mcmc/priors.ts';
import type { Prior } from '../../core/models/model.ts';
import type { ParameterSpec } from '../../core/models/parameters.ts';
import { clamp } from '../../core/math/clamp.ts';
import { changeSetting, useSetting, type Setting } from '../state/settings.ts';
import { ChoiceInput } from '../ui/ChoiceInput.tsx';
import { Lockable } from '../ui/Control.tsx';
import { NumberInput } from '../ui/NumberInput.tsx';
import { priorText } from './wording.ts';

interface Props {
  readonly of: Setting<Readonly<Record<string, Prior>>>;
  readonly specs: readonly ParameterSpec[];
}

const FAMILIES = {
  uniform: { label: 'Uniform', parts: ['Lowest value', 'Highest value'] },
  normal: { label: 'Normal', parts: ['Mean', 'Standard deviation'] },
  beta: { label: 'Beta', parts: ['Weight towards 1', 'Weight towards 0'] },
} as const;

function startingPrior(family: Prior['family'], { name, range }: ParameterSpec): Prior {
  if (PAPER_PRIORS[name].family === family) return PAPER_PRIORS[name];
  const [low, high] = range;
  const values = {
    uniform: range,
    normal: [(low + high) / 2, (high - low) / 4],
    beta: [2, 8],
  } as const;
  return { family, values: values[family] };
}

function ruleOf(
  { family }: Prior,
  part: number,
  spec: ParameterSpec,
): { min: number; max: number } {
  if (family === 'beta') return PRIOR_RULES.shape;
  if (family === 'normal' && part === 1) return PRIOR_RULES.spread;
  const { min, max } = PRIOR_RULES.location;
  return { min: clamp(spec.domain[0], min, max), max: clamp(spec.domain[1], min, max) };
}

/** Edits one parameter's prior at a time. Each starts as the paper's. */
export function PriorInputs({ of, specs }: Props): ReactElement {
  const edited = useSetting(of);
  const editable = specs.filter((spec) => !spec.drawn);
  const [picked, pick] = useState<string>();
  const spec = editable.find(({ name }) => name === picked) ?? editable[0];
  const priorOf = (name: string): Prior => edited[name] ?? PAPER_PRIORS[name];
  const prior = priorOf(spec.name);
  const change = (next: Prior): void => changeSetting(of, { ...edited, [spec.name]: next });
  const families = (['uniform', 'normal', 'beta'] as const).filter(
    (family) => family !== 'beta' || spec.domain[1] === 1,
  );
  return (
    <Lockable of={of}>
      <ChoiceInput
        label="Prior belief about"
        help="What is believed before any answer is seen. The defaults are the paper’s."
        look="list"
        choices={editable.map(({ name, label }) => ({
          value: name,
          label: `${label}: ${priorText(priorOf(name))}`,
        }))}
        value={spec.name}
        onChange={pick}
      />
      <ChoiceInput
        label="Shape"
        choices={families.map((value) => ({ value, label: FAMILIES[value].label }))}
        value={prior.family}
        onChange={(family) => change(startingPrior(family, spec))}
      />
      {FAMILIES[prior.family].parts.map((label, part) => (
        <NumberInput
          key={spec.name + label}
          {...ruleOf(prior, part, spec)}
          label={label}
          slider="none"
          value={prior.values[part]}
          onChange={(value) =>
            change({ ...prior, values: part ? [prior.values[0], value] : [value, prior.values[1]] })
          }
        />
      ))}
      {Object.keys(edited).length > 0 && (
        <button type="button" className="button small" onClick={() => changeSetting(of, {})}>
          Use the paper’s priors
        </button>
      )}
    </Lockable>
  );
}
