import { choiceField } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';

export const settings = defineSettings({
  tab: choiceField({
    label: 'Part',
    default: 'learn',
    choices: [
      { value: 'learn', label: 'Learn' },
      { value: 'teach', label: 'Teach' },
      { value: 'gradebook', label: 'Gradebook' },
    ],
  }),
});
