/** Each kind of misfit in plain words, with a model that allows for it. */
import { resolveModel, type ModelChoice } from '../../../models/catalogue.ts';
import type { Switches } from '../../../inference/types.ts';
import type { Model } from '../../../models/base/model.ts';
import type { MisfitKind } from './clues.ts';

export const FINDINGS: Record<MisfitKind, string> = {
  students: 'Students differ in ability more than this model allows',
  skills: 'A student’s results differ from skill to skill more than this model allows',
  items: 'Items differ in difficulty more than this model allows',
  practice: 'Results change with practice in a way that this model does not follow',
  streaks:
    'Right and wrong answers come in longer streaks than this model allows, as when students suddenly learn or forget',
};

/** The same model with a latent trait, where the catalogue has it. */
const WITH_TRAIT: Readonly<Record<string, string>> = {
  'kt-dina': 'hot-dina',
  'kt-nida': 'hot-nida',
  dina: 'ho-dina',
  nida: 'ho-nida',
  pfa: 'lfa',
};

/** What BKT+ allows for, without giving up mastery. */
const MENDED_BY_PLUS: readonly MisfitKind[] = ['students', 'items', 'streaks'];

/**
 * The nearest model that has what `model` lacks. Undefined where there is none to offer.
 *
 * @param found Every kind of misfit in the answers, since one model may mend several.
 */
export function suggestionFor(
  kind: MisfitKind,
  model: Model,
  switches: Switches,
  found: readonly MisfitKind[] = [kind],
): ModelChoice | undefined {
  const { id, dimensions } = model;
  // The logistic models count practice, though Xu & Mostow's Table 1 calls them static.
  const learns = dimensions.time !== 'static' || ['lfa', 'pfa', 'best-lr'].includes(id);
  const turn = (name: string, value: string): ModelChoice | undefined =>
    name in switches && switches[name] !== value
      ? { model: id, switches: { ...switches, [name]: value } }
      : undefined;
  const other = (next: string): ModelChoice | undefined =>
    next === id ? undefined : { model: next };
  const traces = learns && model.tracks !== 'nothing';
  const mended = found.filter((own) => MENDED_BY_PLUS.includes(own));
  if (traces && mended.length > 1 && mended.includes(kind)) return other('bkt-plus');
  const byItem = traces ? 'bkt-plus' : learns ? 'dir' : 'irt-2pl';
  switch (kind) {
    case 'students':
      return other(WITH_TRAIT[id] ?? byItem);
    case 'skills':
      return other(!learns ? 'ho-dina' : model.tracks === 'nothing' ? 'hot-dina' : 'pfa');
    case 'items':
      return turn('guess-by', 'item') ?? other(byItem);
    case 'practice':
      return other(dimensions.time === 'dynamic' ? 'lfa' : 'kt');
    case 'streaks':
      return traces ? (turn('forgetting', 'on') ?? other('bkt-plus')) : other('kt');
  }
}

/** Names a model as both the page and the command line know it. */
export function adviceOf(suggestion: ModelChoice): string {
  const { model, switches } = resolveModel(suggestion);
  const changed = model.switches.filter(({ name, choices }) => switches[name] !== choices[0].value);
  const settings = changed.map(({ name, label, choices }) => {
    const choice = choices.find(({ value }) => value === switches[name]);
    return `“${label}: ${choice?.label}”`;
  });
  return `${model.name}${settings.length > 0 ? ` with ${settings.join(' and ')}` : ''} may suit these answers better.`;
}
