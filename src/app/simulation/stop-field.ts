import { choiceField, type ChoiceField } from '../state/fields.ts';

/** Any value but `never` is a rule for a `SimulationRequest`'s `stop`. */
export const stopField: ChoiceField = choiceField<string>({
  label: 'Practice on a skill ends',
  help: 'A tutor moves students on once they seem to have mastered a skill, so the later answers come from those who struggle.',
  default: 'never',
  choices: [
    { value: 'never', label: 'Never' },
    { value: 'threshold:0.8', label: 'At 80% belief' },
    { value: 'threshold:0.95', label: 'At 95% belief' },
    { value: 'threshold:0.99', label: 'At 99% belief' },
    { value: 'streak:1', label: 'At the first right answer' },
    { value: 'streak:3', label: 'After 3 right in a row' },
    { value: 'average:0.75', label: 'At a moving average of 75%' },
  ],
});
