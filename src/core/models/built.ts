/** Turns a recipe into a model of the family that already has its parts. */
import { InputError } from '../text/errors.ts';
import { patternModel } from './cdm/models.ts';
import { hasPatterns } from './cdm/variants.ts';
import { builtTraitModel } from './irt/models.ts';
import { FACTORS, type Dependencies } from './base/dependencies.ts';
import { effectsModel } from './kt/effects/model.ts';
import type { Model } from './base/model.ts';
import {
  FLAGS,
  KT_PARAMETERS,
  objectionTo,
  spellRecipe,
  type Point,
  type Recipe,
} from './base/recipe.ts';
import { testNotices } from './base/time-points.ts';

function nameOf({ time, credit, trait, noise, testLength }: Point): string {
  return [
    { static: 'Static', 'time points': `Pre/post (${testLength})`, dynamic: 'Dynamic' }[time],
    credit.replace(' + ', '–').replace(' ', '-'),
    ...(noise === 'none' ? [] : [noise]),
    ...(trait === 'latent trait' ? ['+ trait'] : []),
  ].join(' ');
}

/** Says how it differs from KT, as in "KT + forgetting + item on guess/slip". */
function nameWith(dependencies: Dependencies): string {
  const present = KT_PARAMETERS.filter((name) => dependencies[name]);
  const effects = FACTORS.flatMap((factor) => {
    const on = present.filter((name) => dependencies[name]?.includes(factor));
    if (factor === 'skill') {
      const shared = present.filter((name) => !on.includes(name));
      return shared.length > 0 ? [`shared ${shared.join('/')}`] : [];
    }
    if (on.length === 0) return [];
    return [on.length === present.length ? factor : `${factor} on ${on.join('/')}`];
  });
  const added = [
    ...(dependencies.learn ? [] : ['no learning']),
    ...(dependencies.forget ? ['forgetting'] : []),
    ...effects,
    ...FLAGS.filter((flag) => dependencies[flag]),
  ];
  return added.length > 0 ? ['KT', ...added].join(' + ') : 'Pooled KT';
}

function ideaWith(dependencies: Dependencies): string {
  const effects = FACTORS.flatMap((factor) => {
    const on = KT_PARAMETERS.filter((name) => dependencies[name]?.includes(factor));
    return on.length > 0 ? [`Varying by ${factor}: ${on.join(', ')}.`] : [];
  });
  const [learning, forgetting] = [dependencies.learn, dependencies.forget].map((own) =>
    own ? 'can be' : 'is never',
  );
  return [
    `As in KT, a skill is known or not. It ${learning} learned, and ${forgetting} forgotten.`,
    ...effects,
  ].join(' ');
}

export function buildModel(recipe: Recipe): Model {
  if ('time' in recipe) return modelAt(recipe);
  const model = effectsModel(recipe);
  const card = { ...model.card, idea: ideaWith(recipe) };
  return { ...model, id: spellRecipe(recipe), name: nameWith(recipe), card };
}

function modelAt(point: Point): Model {
  const { testLength } = point;
  const entry = { id: spellRecipe(point), name: nameOf(point) };
  const objection = objectionTo(point);
  if (objection) throw new InputError(`"${entry.id}" is not a model. ${objection}`);
  const model = hasPatterns(point)
    ? patternModel({ ...entry, point })
    : builtTraitModel(entry, point);
  return {
    ...model,
    notices: (design, switches) => [
      ...(model.notices?.(design, switches) ?? []),
      ...(testLength ? testNotices(design, testLength) : []),
    ],
  };
}
