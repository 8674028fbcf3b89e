/** A model with some of its switches set, written as one word: `kt:forgetting=on:guess-by=item`. */
import { findModel, resolveModel, type ModelChoice } from '../../models/catalogue.ts';
import { InputError } from '../../text/errors.ts';
import { quoted } from '../../text/wording.ts';

/** The model and the switches that the text names, checked. */
export function parseVariant(text: string): Required<ModelChoice> {
  const [id, ...settings] = text.split(':').map((part) => part.trim());
  const pairs = settings.map((setting) => setting.split('=').map((part) => part.trim()));
  const names = new Set(pairs.map(([name]) => name));
  if (id.includes('=') || names.size < pairs.length || pairs.some(({ length }) => length !== 2)) {
    throw new InputError(
      `${quoted(text)} is not a variant. Give each switch once, after a colon, as in kt:forgetting=on:guess-by=item.`,
    );
  }
  const switches = Object.fromEntries(pairs.map(([name, value]) => [name, value]));
  const choice = { model: findModel(id).id, switches };
  resolveModel(choice);
  return choice;
}

export function writeVariant({ model, switches = {} }: ModelChoice): string {
  return [model, ...Object.entries(switches).map((pair) => pair.join('='))].join(':');
}

/** Only the switches that differ from the defaults, in the model's order, so that equal variants are written alike. */
export function shortestVariant(choice: ModelChoice): Required<ModelChoice> {
  const { model, switches } = resolveModel(choice);
  const changed = model.switches.filter(({ name, choices }) => switches[name] !== choices[0].value);
  return {
    model: model.id,
    switches: Object.fromEntries(changed.map(({ name }) => [name, switches[name]])),
  };
}
