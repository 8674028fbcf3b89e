import { randomNormal } from 'd3-random';
import type { Design } from '../../data/dataset.ts';
import { estimate } from '../../estimation/estimate.ts';
import { logistic, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Dimensions, Model, Switches, Tracer } from '../model.ts';
import { valuesOf, type Parameters } from '../parameters.ts';
import { decayOf, practice as practiceSwitch } from '../practice.ts';
import { perModel, proficiency } from '../specs.ts';
import { learnerFromTracer } from '../tracing.ts';
import { ProficiencyBelief } from '../trait/belief.ts';
import type { Curve } from '../trait/curves.ts';
import { classAverage, LFA_FEATURES, PFA_FEATURES, Practice, type Feature } from './features.ts';
import { regression } from './regression.ts';

const tex = String.raw;

const dimensions: Dimensions = {
  time: 'static',
  skills: 'multiple',
  credit: 'sigmoid',
  trait: 'no trait',
  noise: 'none',
};

/** The skills' part of an item's log-odds, given a student's practice so far. */
function skillLogit(
  features: readonly Feature[],
  design: Design,
  parameters: Parameters,
): (item: number, practice: Practice) => number {
  const weights = features.map(({ spec }) => valuesOf(spec, design, parameters));
  return (item, practice) => {
    let sum = 0;
    for (const skill of design.q.skillsOf[item]) {
      for (let f = 0; f < features.length; f++) {
        sum += weights[f][skill] * practice.level(features[f], skill);
      }
    }
    return sum;
  };
}

/** Makes tracers for students whose θ is known. */
function tracerAt(
  features: readonly Feature[],
  design: Design,
  parameters: Parameters,
  switches: Switches,
): (theta: number) => Tracer {
  const logitOf = skillLogit(features, design, parameters);
  return (theta) => {
    const practice = new Practice(design.q, decayOf(switches, 'skill'));
    return {
      predict: (item) => logistic(theta + logitOf(item, practice)),
      update: (item, correct) => practice.record(item, correct),
    };
  };
}

function baseOf(design: Design, parameters: Parameters): number {
  return valuesOf({ ...classAverage, ...perModel }, design, parameters)[0];
}

const lfa: Model = {
  id: 'lfa',
  name: 'LFA',
  dimensions,
  card: {
    idea: 'Learning factors analysis adds up the student’s proficiency, the easiness of each skill in the step, and a gain for each earlier step on those skills. Practice helps by the same amount whether it went well or badly.',
    equations: [
      tex`P(y_{nj} = 1) = \sigma\big(\beta_0 + \theta_n + \textstyle\sum_k q_{jk}\,(\beta_k + \gamma_k\,T_{nk})\big)`,
      tex`T_{nk} = \text{earlier steps by student } n \text{ on skill } k`,
    ],
    citation: 'Cen, Koedinger & Junker 2006',
    simplifications: [
      'The Q-matrix is taken as given. The original also searches for a better one, and this part alone is known as the additive factors model.',
      'Proficiency has a standard normal penalty about the class average β₀, and a gain may be negative.',
      'A fitted proficiency has seen all of a student’s answers, so forecasts do not use it. They infer it from the earlier answers instead.',
    ],
  },
  tracks: 'nothing',
  switches: [practiceSwitch],
  parameters: () => [...LFA_FEATURES.map(({ spec }) => spec), classAverage, proficiency],
  fit(data, options, report) {
    const problem = regression(
      data,
      LFA_FEATURES,
      options.mle ? 'free' : 'penalised',
      decayOf(options.switches, 'skill'),
    );
    const { freeParameters = 1, ...estimation } = estimate(problem, options, report);
    // The values of θ average 0, so one of them is not free.
    return { ...estimation, freeParameters: freeParameters - 1 };
  },
  tracer(design, parameters, switches) {
    const logitOf = skillLogit(LFA_FEATURES, design, parameters);
    const base = baseOf(design, parameters);
    return () => {
      const [practice, belief] = [
        new Practice(design.q, decayOf(switches, 'skill')),
        new ProficiencyBelief(),
      ];
      let last: Curve | undefined;
      const curveFor = (item: number): Curve => {
        const b = -base - logitOf(item, practice);
        return (last = last?.b === b ? last : { a: 1 / OGIVE_SCALE, b, c: 0 });
      };
      return {
        predict: (item) => belief.predict(curveFor(item)),
        update(item, correct) {
          belief.update(curveFor(item), correct);
          practice.record(item, correct);
        },
      };
    };
  },
  learner(design, parameters, switches) {
    const tracerFor = tracerAt(LFA_FEATURES, design, parameters, switches);
    const base = baseOf(design, parameters);
    return (_, random) => {
      const theta = randomNormal.source(random)()();
      return { ...learnerFromTracer(tracerFor(base + theta), random), drawn: { theta } };
    };
  },
};

const pfa: Model = {
  id: 'pfa',
  name: 'PFA',
  dimensions,
  card: {
    idea: 'Performance factors analysis adds up the easiness of each skill in the step and a gain for each earlier success and failure on it. It needs no value for the student, because their record stands in for one.',
    equations: [
      tex`P(y_{nj} = 1) = \sigma\big(\textstyle\sum_k q_{jk}\,(\beta_k + \gamma_k\,s_{nk} + \rho_k\,f_{nk})\big)`,
      tex`s_{nk},\ f_{nk} = \text{earlier successes and failures on skill } k`,
    ],
    citation: 'Pavlik, Cen & Koedinger 2009',
    simplifications: ['Easiness belongs to the skill. A common variant gives one to each item.'],
  },
  tracks: 'nothing',
  switches: [practiceSwitch],
  parameters: () => PFA_FEATURES.map(({ spec }) => spec),
  fit: (data, options, report) =>
    estimate(
      regression(data, PFA_FEATURES, 'none', decayOf(options.switches, 'skill')),
      options,
      report,
    ),
  tracer(design, parameters, switches) {
    const tracerFor = tracerAt(PFA_FEATURES, design, parameters, switches);
    return () => tracerFor(0);
  },
  learner(design, parameters, switches) {
    const tracerFor = tracerAt(PFA_FEATURES, design, parameters, switches);
    return (_, random) => learnerFromTracer(tracerFor(0), random);
  },
};

export const logisticModels: readonly Model[] = [lfa, pfa];
