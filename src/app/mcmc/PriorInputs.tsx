import { useState, type ReactElement } from 'react';
import { defaultPrior, PAPER_PRIORS, PRIOR_RULES } from '../../core/models/cdm/sampler/priors.ts';
import { PRIOR_FAMILIES, type ParameterSpec, type Prior } from '../../core/inference/parameters.ts';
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
  lognormal: { label: 'Log-normal', parts: ['Mean of the log', 'Standard deviation of the log'] },
  beta: { label: 'Beta', parts: ['Weight towards 1', 'Weight towards 0'] },
} as const;

function startingPrior(family: Prior['family'], spec: ParameterSpec): Prior {
  if (defaultPrior(spec).family === family) return defaultPrior(spec);
  const { range } = spec;
  const [low, high] = range;
  const values = {
    uniform: range,
    normal: [(low + high) / 2, (high - low) / 4],
    lognormal: [0, 1],
    beta: [2, 8],
  } as const;
  return { family, values: values[family] };
}

function suits(family: Prior['family'], { domain: [low, high] }: ParameterSpec): boolean {
  if (family === 'lognormal') return low === 0 && high > 1;
  return family !== 'beta' || high === 1;
}

function ruleOf(
  { family }: Prior,
  part: number,
  spec: ParameterSpec,
): { min: number; max: number } {
  if (family === 'beta') return PRIOR_RULES.shape;
  if (family !== 'uniform' && part === 1) return PRIOR_RULES.spread;
  if (family === 'lognormal') return PRIOR_RULES.location;
  const { min, max } = PRIOR_RULES.location;
  return { min: clamp(spec.domain[0], min, max), max: clamp(spec.domain[1], min, max) };
}

/** Edits one parameter's prior at a time. */
export function PriorInputs({ of, specs }: Props): ReactElement {
  const edited = useSetting(of);
  const editable = specs.filter((spec) => !spec.drawn);
  const [picked, pick] = useState<string>();
  const spec = editable.find(({ name }) => name === picked) ?? editable[0];
  const priorOf = (one: ParameterSpec): Prior => edited[one.name] ?? defaultPrior(one);
  const prior = priorOf(spec);
  const change = (next: Prior): void => changeSetting(of, { ...edited, [spec.name]: next });
  const families = PRIOR_FAMILIES.filter(
    (family) => family === prior.family || suits(family, spec),
  );
  return (
    <Lockable of={of}>
      <ChoiceInput
        label="Prior belief about"
        help="What is believed before any answer is seen. Guess also stays below 1 − slip, unless you change both of their priors."
        look="list"
        choices={editable.map((one) => ({
          value: one.name,
          label: `${one.label}: ${priorText(priorOf(one))}`,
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
      {JSON.stringify(edited) !== JSON.stringify(PAPER_PRIORS) && (
        <button
          type="button"
          className="button small"
          onClick={() => changeSetting(of, PAPER_PRIORS)}
        >
          Use the paper’s priors
        </button>
      )}
      {Object.keys(edited).length > 0 && (
        <button type="button" className="button small" onClick={() => changeSetting(of, {})}>
          Use the default priors
        </button>
      )}
    </Lockable>
  );
}
