/** The setting that holds a model: a named one, or one that was built. */
import { catalogue, findModel } from '../../core/models/catalogue.ts';
import type { Model } from '../../core/models/base/model.ts';
import { InputError } from '../../core/text/errors.ts';
import { quoted } from '../../core/text/wording.ts';
import type { Choice, ChoiceField } from '../state/fields.ts';

function groupOf({ dimensions: { time, skills }, baseline }: Model): string {
  if (baseline) return 'Baselines';
  const learning = time === 'dynamic' ? 'Students learn' : 'No hidden learning';
  return `${learning}, ${skills === 'single' ? 'one skill a step' : 'several skills a step'}`;
}

export const MODEL_CHOICES: readonly Choice[] = catalogue.map((model) => ({
  value: model.id,
  label: model.name,
  group: groupOf(model),
}));

/** @param options.first Choices that are not models, such as "the best one", to list before them. */
export function modelField(
  options: Pick<ChoiceField, 'label' | 'help' | 'default'> & { readonly first?: readonly Choice[] },
): ChoiceField {
  const { first = [], ...described } = options;
  return {
    ...described,
    kind: 'choice',
    choices: [...first, ...MODEL_CHOICES],
    encode: String,
    decode(text) {
      try {
        return first.some(({ value }) => value === text) ? text : findModel(text).id;
      } catch (cause) {
        throw new InputError(`${options.label} cannot be ${quoted(text)}.`, { cause });
      }
    },
  };
}
