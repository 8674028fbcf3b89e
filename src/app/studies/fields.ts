/** The settings that the Sample size and Interactions views share. */
import { useMemo } from 'react';
import { byName, KT_NAMES, type KtName } from '../../core/hmm/values.ts';
import { guess, learn, prior, slip } from '../../core/inference/specs.ts';
import {
  BASELINE,
  ITERATIONS_RULE,
  PAPER_ITERATIONS,
  STEPS_RULE,
  type ByParameter,
  type Population,
} from '../../core/analysis/coetzee/design.ts';
import { parameterField, seedField } from '../state/common-fields.ts';
import {
  choiceField,
  flagField,
  numberField,
  type ChoiceField,
  type NumberField,
} from '../state/fields.ts';
import { defineSettings, useSettings } from '../state/settings.ts';

export const QUANTITIES = { prior, learn, guess, slip };
export const LARGEST_CLASS = 2 ** 21;
/** Above this many students the paper runs fewer replicates. */
export const LARGE_CLASS = 10_000;

export function nameField(label: string, initial: KtName): ChoiceField<KtName> {
  const choices = KT_NAMES.map((value) => ({ value, label: QUANTITIES[value].label }));
  return choiceField({ label, default: initial, choices });
}

export function classField(label: string, initial: number, min = 1): NumberField {
  return numberField({
    label,
    default: initial,
    min,
    max: LARGEST_CLASS,
    whole: true,
    slider: 'log',
  });
}

export function replicatesField(label: string, initial: number): NumberField {
  return numberField({
    label,
    help: 'How many classes are simulated and fitted. More give steadier results and take longer.',
    default: initial,
    min: 20,
    max: 100_000,
    whole: true,
    slider: 'log',
  });
}

export const populationSettings = defineSettings({
  ...byName((name) => parameterField(QUANTITIES[name])),
  steps: numberField({
    ...STEPS_RULE,
    label: 'Answers each',
    help: 'How many problems each student answers on the skill.',
    default: 5,
  }),
  unequal: flagField({
    label: 'Unequal lengths',
    help: 'Students stop after any number of answers from the fewest to the most, equally often.',
    default: false,
  }),
  fewest: numberField({ ...STEPS_RULE, min: 1, label: 'Fewest answers', default: 2 }),
});

export const simulationSettings = defineSettings({
  protocol: choiceField({
    label: 'Fits',
    help: 'Converged fits climb to the most likely values. The paper starts EM at the truth and stops it early, which hides much of the error.',
    default: 'converged',
    choices: [
      { value: 'converged', label: 'Converged' },
      { value: 'paper', label: 'Paper’s' },
      { value: 'both', label: 'Both' },
    ],
  }),
  iterations: numberField({
    ...ITERATIONS_RULE,
    label: 'EM iterations',
    help: 'Where the paper’s protocol stops. Raise it to watch the hidden error appear.',
    default: PAPER_ITERATIONS,
    slider: 'log',
  }),
  largeReplicates: replicatesField(`Replicates over ${LARGE_CLASS.toLocaleString('en')}`, 1000),
  seed: seedField,
});

/** What every figure of the paper starts from. */
export const PAPER_DESIGN = {
  ...BASELINE,
  steps: 5,
  unequal: false,
  protocol: 'both',
  iterations: PAPER_ITERATIONS,
} as const;

export function usePopulation(): Population {
  const values = useSettings(populationSettings);
  return useMemo(() => {
    const { steps, unequal, fewest } = values;
    const fewestSteps = unequal ? Math.min(fewest, steps) : steps;
    return { truth: byName((name) => values[name]), steps, fewestSteps };
  }, [values]);
}

/** Whether a published figure applies, so that it can be shown beside ours. */
export function isPaperDesign(population: Population, truth: ByParameter): boolean {
  const { steps, fewestSteps } = population;
  return (
    steps === PAPER_DESIGN.steps &&
    fewestSteps === steps &&
    KT_NAMES.every((name) => population.truth[name] === truth[name])
  );
}
