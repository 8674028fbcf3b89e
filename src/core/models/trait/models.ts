import { randomNormal } from 'd3-random';
import { sum } from 'simple-statistics';
import type { Design } from '../../data/dataset.ts';
import { bernoulli } from '../../math/random.ts';
import type { Dimensions, Model, Tracer } from '../model.ts';
import { valuesOf, type Parameters } from '../parameters.ts';
import { proficiency } from '../specs.ts';
import { ProficiencyBelief } from './belief.ts';
import * as cards from './cards.ts';
import { answerChance, curveOf, oddsAgainst } from './curves.ts';
import { fitTrait } from './fit.ts';
import { MovingBelief } from './moving-belief.ts';
import {
  curvesOf,
  DIR,
  LLTM,
  motionSpecs,
  ONE_PL,
  specsOf,
  THREE_PL,
  TWO_PL,
  type Structure,
} from './structure.ts';

/** The drift and the wander, which are 0 where θ stays still. */
function motionOf(structure: Structure, design: Design, parameters: Parameters): number[] {
  const [drift = 0, wander = 0] = motionSpecs(structure).map(
    (spec) => valuesOf(spec, design, parameters)[0],
  );
  return [drift, wander];
}

/** Fitted values of θ are never used: they have seen the answers that are to be predicted. */
function tracerMaker(structure: Structure, design: Design, parameters: Parameters): () => Tracer {
  const curves = curvesOf(structure, design, parameters);
  const [drift, wander] = motionOf(structure, design, parameters);
  // A θ that stays still has an exact filter.
  if (drift !== 0 || wander !== 0) {
    return () => {
      const belief = new MovingBelief();
      return {
        predict: (item) => belief.weigh(curves.a[item], curves.b[item], 1),
        update(item, correct) {
          belief.weigh(curves.a[item], curves.b[item], correct);
          belief.advance(drift, wander);
        },
      };
    };
  }
  const items = design.q.items.map((_, item) => curveOf(curves, item));
  return () => {
    const belief = new ProficiencyBelief();
    return {
      predict: (item) => belief.predict(items[item]),
      update: (item, correct) => belief.update(items[item], correct),
    };
  };
}

function traitModel(
  entry: Pick<Model, 'id' | 'name' | 'card'>,
  structure: Structure,
  dimensions: Partial<Dimensions> = {},
): Model {
  return {
    ...entry,
    dimensions: {
      time: 'static',
      skills: 'single',
      credit: 'student + skill',
      trait: 'latent trait',
      noise: 'none',
      ...dimensions,
    },
    tracks: 'nothing',
    switches: [],
    parameters: () => [...specsOf(structure), proficiency],
    fit: (data, options, report) => fitTrait(structure, data, options, report),
    ...(structure.moves && { fitSeconds: (_, answersByItem) => 3e-5 * sum(answersByItem) }),
    tracer: (design, parameters) => tracerMaker(structure, design, parameters),
    learner(design, parameters) {
      const { a, b, c } = curvesOf(structure, design, parameters);
      const [drift, wander] = motionOf(structure, design, parameters);
      return (_, random) => {
        const normal = randomNormal.source(random)();
        let theta = normal();
        return {
          drawn: { [proficiency.name]: theta },
          answer(item) {
            const chance = answerChance(oddsAgainst(theta, a[item], b[item]), c[item], 1);
            if (structure.moves) theta += drift + wander * normal();
            return bernoulli(random, chance);
          },
        };
      };
    },
  };
}

export const traitModels: readonly Model[] = [
  traitModel({ id: 'irt-1pl', name: 'IRT 1PL', card: cards.onePl }, ONE_PL),
  traitModel({ id: 'irt-2pl', name: 'IRT 2PL', card: cards.twoPl }, TWO_PL),
  traitModel({ id: 'irt-3pl', name: 'IRT 3PL', card: cards.threePl }, THREE_PL, {
    noise: 'slip/guess',
  }),
  traitModel({ id: 'lltm', name: 'LLTM', card: cards.lltm }, LLTM, {
    skills: 'multiple',
    credit: 'sigmoid',
  }),
  traitModel({ id: 'dir', name: 'DIR', card: cards.dir }, DIR, { time: 'dynamic' }),
];
