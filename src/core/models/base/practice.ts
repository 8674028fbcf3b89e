/** How practice adds up in the models that give each step a gain: PFA, LFA and DIR. */
import type { Switches } from '../../inference/types.ts';
import type { Switch } from './model.ts';
import type { ParameterSpec } from '../../inference/parameters.ts';

export const practice: Switch = {
  name: 'practice',
  label: 'Practice',
  help: 'Whether the gain from practice levels off. Without a limit every step adds the same, as in the published PFA and LFA, and a model grows certain about anyone who practises for long.',
  choices: [
    { value: 'fading', label: 'Levels off' },
    { value: 'linear', label: 'Adds up without limit' },
  ],
};

/** Steps on one skill level off sooner than steps on all skills together, which DIR counts. */
const DECAY = { skill: 0.8, student: 0.95 };

/** The ratio d of a geometric series of gains, whose sum stays below 1 / (1 − d) first gains. */
export function decayOf(switches: Switches, stepsBy: keyof typeof DECAY): number {
  return switches.practice === 'linear' ? 1 : DECAY[stepsBy];
}

/** A gain that fades must start larger to add up to as much, so its usual values are doubled. */
export function gainSpec(spec: ParameterSpec, decay: number): ParameterSpec {
  if (decay === 1) return spec;
  const { range, typical } = spec;
  return { ...spec, range: [2 * range[0], 2 * range[1]], typical: typical.map((gain) => 2 * gain) };
}

/** 1 + d + d² + …, with a term for each of `steps` steps. */
export function practiceAfter(steps: number, decay: number): number {
  return decay === 1 ? steps : (1 - decay ** steps) / (1 - decay);
}
