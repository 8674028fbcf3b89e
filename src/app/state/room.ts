/** Settings that are about the class rather than the model. */
import { flagField, listField, numberField, textField } from './fields.ts';
import { ROOM_PREFIX, TEACHER_PREFIX } from './memory.ts';
import { defineSettings } from './settings.ts';

export const MAX_PROMPT_LENGTH = 600;

/** In place of a lesson's id, this opens the editor. */
export const DRAFT = 'draft';

/** These stay when the view changes. */
export const room = defineSettings(
  {
    present: flagField({ label: 'Presenter mode', default: false }),
    embed: flagField({ label: 'Embedded', default: false }),
    lesson: textField({ label: 'The lesson', default: '', pattern: /^[a-z\d-]{0,60}$/ }),
    /** An instructor's own lesson, packed. */
    source: textField({ label: 'The lesson’s text', default: '', pattern: /^[\w-]*$/ }),
    /** 0 is an assignment's cover. */
    step: numberField({ label: "The lesson's step", default: 1, min: 0, max: 99, whole: true }),
  },
  ROOM_PREFIX,
);

const isKey = (word: string): boolean => /^[\w.-]{1,60}$/.test(word);

/** What an instructor has done to one view. */
export const teacher = defineSettings(
  {
    hide: listField({ label: 'The hidden controls', default: [], accepts: isKey }),
    lock: listField({ label: 'The locked controls', default: [], accepts: isKey }),
    prompt: textField({
      label: 'The prompt',
      default: '',
      pattern: new RegExp(`^.{0,${MAX_PROMPT_LENGTH}}$`, 's'),
    }),
  },
  TEACHER_PREFIX,
);
