/** Turns a recipe into a model of the family that already has its parts. */
import { InputError } from '../text/errors.ts';
import { builtCard } from './cdm/built-card.ts';
import { patternModel } from './cdm/models.ts';
import { hasPatterns, structureOf } from './cdm/variants.ts';
import { builtTraitModel } from './irt/models.ts';
import type { Model } from './model.ts';
import { objectionTo, spellRecipe, type Point, type Recipe } from './recipe.ts';
import { testNotices } from './time-points.ts';

function nameOf({ time, credit, trait, noise, testLength }: Point): string {
  return [
    { static: 'Static', 'time points': `Pre/post (${testLength})`, dynamic: 'Dynamic' }[time],
    credit.replace(' + ', '–').replace(' ', '-'),
    ...(noise === 'none' ? [] : [noise]),
    ...(trait === 'latent trait' ? ['+ trait'] : []),
  ].join(' ');
}

export function buildModel(point: Recipe): Model {
  if (!('time' in point)) throw new InputError('KT with effects cannot be built.');
  const { testLength } = point;
  const entry = { id: spellRecipe(point), name: nameOf(point) };
  const objection = objectionTo(point);
  if (objection) throw new InputError(`"${entry.id}" is not a model. ${objection}`);
  const model = hasPatterns(point)
    ? patternModel({ ...entry, point, card: builtCard(point, structureOf(point)) })
    : builtTraitModel(entry, point);
  return {
    ...model,
    notices: (design, switches) => [
      ...(model.notices?.(design, switches) ?? []),
      ...(testLength ? testNotices(design, testLength) : []),
    ],
  };
}
