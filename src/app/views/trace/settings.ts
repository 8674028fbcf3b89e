import { quoted } from '../../../core/text/wording.ts';
import { InputError } from '../../../core/text/errors.ts';
import { perName, VECTOR_NAMES } from '../../../core/hmm/values.ts';
import type { SkillValues } from '../../../core/hmm/worked-steps.ts';
import { QUANTITIES } from '../../../core/inference/specs.ts';
import { parameterField, seedField } from '../../state/common-fields.ts';
import {
  choiceField,
  flagField,
  numberField,
  readNumber,
  textField,
  type Field,
} from '../../state/fields.ts';
import { defineSettings, type Values } from '../../state/settings.ts';

export const MAX_ANSWERS = 40;
export const MAX_STUDENTS = 100;

/** In a link: prior, learn, guess, slip and forget, joined by commas. */
const pinned: Field<SkillValues | null> = {
  label: 'Pinned values',
  default: null,
  encode: (values) => (values ? VECTOR_NAMES.map((name) => values[name]).join() : ''),
  decode(text) {
    if (text === '') return null;
    const parts = text.split(',');
    if (parts.length !== VECTOR_NAMES.length) {
      throw new InputError(`Pinned values must be five numbers, not ${quoted(text)}.`);
    }
    return perName((name) =>
      readNumber(`Pinned ${name}`, parts[VECTOR_NAMES.indexOf(name)], { min: 0, max: 1 }),
    );
  },
};

export const settings = defineSettings({
  tab: choiceField({
    label: 'Who answers',
    default: 'you',
    choices: [
      { value: 'you', label: 'You answer' },
      { value: 'student', label: 'Simulated student' },
      { value: 'class', label: 'Whole class' },
    ],
  }),
  answers: textField({
    label: 'Answers',
    default: '00101',
    pattern: new RegExp(`^[01]{0,${MAX_ANSWERS}}$`),
  }),
  /** 0 stands for the latest. */
  focus: numberField({
    label: 'The answer that is worked out',
    incidental: true,
    default: 0,
    min: 0,
    max: MAX_ANSWERS,
    whole: true,
  }),
  symbols: flagField({ label: 'Show the formulas in symbols', default: false, incidental: true }),
  ...perName((name) => parameterField(QUANTITIES[name], name === 'forget' ? { default: 0 } : {})),
  threshold: numberField({
    label: 'Mastery threshold',
    help: 'The belief at which a tutor calls the skill mastered and moves on. It is checked between answers, at the dots.',
    default: 0.95,
    min: 0.5,
    max: 0.99,
  }),
  pinned,
  truthPinned: flagField({
    label: 'Students follow the pinned values',
    help: 'The sliders then set only what the tutor assumes, so you can see what wrong values cost.',
    default: false,
  }),
  steps: numberField({ label: 'Answers each', default: 12, min: 1, max: MAX_ANSWERS, whole: true }),
  students: numberField({ label: 'Students', default: 24, min: 2, max: MAX_STUDENTS, whole: true }),
  student: numberField({
    label: 'The simulated student',
    default: 7,
    min: 1,
    max: MAX_STUDENTS,
    whole: true,
  }),
  shown: numberField({
    label: 'Answers played',
    default: MAX_ANSWERS,
    min: 0,
    max: MAX_ANSWERS,
    whole: true,
  }),
  reveal: flagField({ label: 'Reveal the truth', default: false }),
  seed: seedField,
});

export type TraceValues = Values<typeof settings>;

export interface TabProps {
  readonly values: TraceValues;
}

/** The values that simulated students really follow. */
export function truthOf(values: TraceValues): SkillValues {
  return values.truthPinned ? (values.pinned ?? values) : values;
}
