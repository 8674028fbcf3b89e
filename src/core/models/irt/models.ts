import { randomNormal } from 'd3-random';
import { sum } from 'simple-statistics';
import type { Design } from '../../data/dataset.ts';
import { oddsAgainst } from '../../math/logistic.ts';
import { bernoulli } from '../../math/random.ts';
import type { Switches } from '../../inference/types.ts';
import type { Dimensions, Model, Tracer } from '../base/model.ts';
import { valuesOf, type Parameters } from '../../inference/parameters.ts';
import { decayOf, practice } from '../base/practice.ts';
import type { Point } from '../base/recipe.ts';
import { endsTest, timePoint } from '../base/time-points.ts';
import { proficiency } from '../../inference/specs.ts';
import { ProficiencyBelief } from './belief.ts';
import * as cards from './cards.ts';
import { answerChance, curveOf } from './curves.ts';
import { fitTrait } from './fit.ts';
import { MovingBelief } from './moving-belief.ts';
import {
  curvesOf,
  dirStructure,
  LLTM,
  motionSpecs,
  ONE_CURVE,
  ONE_PL,
  specsOf,
  THREE_PL,
  TWO_PL,
  type Structure,
} from './structure.ts';

/** The drift and the wander after each answer, by its number. Both are 0 where θ stays still. */
function motionOf(
  structure: Structure,
  design: Design,
  parameters: Parameters,
): { still: boolean; after: (step: number) => [drift: number, wander: number] } {
  const { decay = 1, testLength } = structure.moves ?? {};
  const [drift = 0, wander = 0] = motionSpecs(structure).map(
    (spec) => valuesOf(spec, design, parameters)[0],
  );
  return {
    still: drift === 0 && wander === 0,
    after: (step) =>
      endsTest(step, testLength) ? [drift * decay ** timePoint(step, testLength), wander] : [0, 0],
  };
}

/** Fitted values of θ are never used: they have seen the answers that are to be predicted. */
function tracerMaker(structure: Structure, design: Design, parameters: Parameters): () => Tracer {
  const curves = curvesOf(structure, design, parameters);
  const motion = motionOf(structure, design, parameters);
  // A θ that stays still has an exact filter.
  if (!motion.still) {
    return () => {
      const belief = new MovingBelief();
      let step = 0;
      return {
        predict: (item) => belief.weigh(curves.a[item], curves.b[item], 1),
        update(item, correct) {
          belief.weigh(curves.a[item], curves.b[item], correct);
          belief.advance(...motion.after(step++));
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
  structureOf: (switches: Switches) => Structure,
  dimensions: Partial<Dimensions> = {},
): Model {
  const { moves } = structureOf({});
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
    switches: moves && !moves.testLength ? [practice] : [],
    parameters: (switches) => [...specsOf(structureOf(switches)), proficiency],
    fit: (data, options, report) => fitTrait(structureOf(options.switches), data, options, report),
    ...(moves && { fitSeconds: (_, answersByItem) => 3e-5 * sum(answersByItem) }),
    tracer: (design, parameters, switches) =>
      tracerMaker(structureOf(switches), design, parameters),
    learner(design, parameters, switches) {
      const structure = structureOf(switches);
      const { a, b, c } = curvesOf(structure, design, parameters);
      const motion = motionOf(structure, design, parameters);
      return (_, random) => {
        const normal = randomNormal.source(random)();
        let theta = normal();
        let step = 0;
        const chance = (item: number): number =>
          answerChance(oddsAgainst(theta, a[item], b[item]), c[item], 1);
        return {
          chance,
          drawn: { [proficiency.name]: theta },
          answer(item) {
            const before = chance(item);
            const [drift, wander] = motion.after(step++);
            if (moves) theta += drift + wander * normal();
            return bernoulli(random, before);
          },
        };
      };
    },
  };
}

/** The model at a point with a single skill, a trait and no noise. */
export function builtTraitModel(entry: Pick<Model, 'id' | 'name'>, point: Point): Model {
  const { testLength, ...dimensions } = point;
  const structureOf = (switches: Switches): Structure => ({
    ...(point.credit === 'per student' ? ONE_CURVE : ONE_PL),
    ...(point.time !== 'static' && {
      moves: { testLength, decay: testLength ? 1 : decayOf(switches, 'student') },
    }),
  });
  return traitModel({ ...entry, card: cards.built(point) }, structureOf, dimensions);
}

export const traitModels: readonly Model[] = [
  traitModel({ id: 'irt-1pl', name: 'IRT 1PL', card: cards.onePl }, () => ONE_PL),
  traitModel({ id: 'irt-2pl', name: 'IRT 2PL', card: cards.twoPl }, () => TWO_PL),
  traitModel({ id: 'irt-3pl', name: 'IRT 3PL', card: cards.threePl }, () => THREE_PL, {
    noise: 'slip/guess',
  }),
  traitModel({ id: 'lltm', name: 'LLTM', card: cards.lltm }, () => LLTM, {
    skills: 'multiple',
    credit: 'sigmoid',
  }),
  traitModel(
    { id: 'dir', name: 'DIR', card: cards.dir },
    (switches) => dirStructure(decayOf(switches, 'student')),
    { time: 'dynamic' },
  ),
];
