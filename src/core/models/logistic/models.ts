import { randomNormal } from 'd3-random';
import { sum as total } from 'simple-statistics';
import type { Dataset, Design } from '../../data/dataset.ts';
import { estimate } from '../../inference/estimate.ts';
import { logistic, OGIVE_SCALE } from '../../math/logistic.ts';
import type { Report } from '../../runner.ts';
import type { Estimation, FitOptions, Switches } from '../../inference/types.ts';
import type { Dimensions, Model, Switch, Tracer } from '../base/model.ts';
import { valuesOf, type Parameters, type ParameterSpec } from '../../inference/parameters.ts';
import { withPooledPriors } from '../base/pooling.ts';
import { decayOf, gainSpec, practice } from '../base/practice.ts';
import { perModel, proficiency } from '../../inference/specs.ts';
import { learnerFromTracer } from '../base/tracing.ts';
import { ProficiencyBelief } from '../irt/belief.ts';
import type { Curve } from '../irt/curves.ts';
import * as cards from './cards.ts';
import { Counts } from './counts.ts';
import { elo } from './elo.ts';
import {
  BEST_LR,
  classAverage,
  LFA_FEATURES,
  PFA_FEATURES,
  type Feature,
  type Form,
} from './features.ts';
import { itemMean } from './item-mean.ts';
import { regression, type Students } from './regression.ts';

/** How far skills usually differ in each weight. */
const USUAL_SD = { beta: 1, gamma: 0.25, rho: 0.25 };

const dimensions: Dimensions = {
  time: 'static',
  skills: 'multiple',
  credit: 'sigmoid',
  trait: 'no trait',
  noise: 'none',
};

const intercept: Switch = {
  name: 'intercept',
  label: 'Class average',
  help: 'A constant in every step’s log-odds. Without one, a step is forecast to be more extreme just for needing more skills.',
  choices: [
    { value: 'on', label: 'Fitted' },
    { value: 'off', label: 'Left out, as published' },
  ],
};

function formOf(features: readonly Feature[], switches: Switches): Form {
  const decay = decayOf(switches, 'skill');
  return {
    features: features.map((own) =>
      own.level ? { ...own, spec: gainSpec(own.spec, decay) } : own,
    ),
    decay,
    hasBase: switches.intercept !== 'off',
  };
}

function specsOf({ features, hasBase }: Form): ParameterSpec[] {
  return [...features.map(({ spec }) => spec), ...(hasBase ? [classAverage] : [])];
}

function fitRegression(
  data: Dataset,
  features: readonly Feature[],
  students: Students,
  options: FitOptions,
  report: Report,
): Estimation {
  const problem = regression(data, formOf(features, options.switches), students);
  const fit = estimate(withPooledPriors(problem, USUAL_SD, options), options, report);
  // Without priors, as in R's glm, weights that only move together count once.
  if (options.mle && Object.keys(options.fixed).length === 0)
    return { ...fit, freeParameters: problem.rank() };
  // The values of θ average 0, so one of them is not free.
  return { ...fit, freeParameters: (fit.freeParameters ?? 0) - Number(students !== 'none') };
}

/** An item's log-odds for an average student, given their practice so far. */
function averageLogit(
  { features, hasBase }: Form,
  design: Design,
  parameters: Parameters,
): (item: number, counts: Counts) => number {
  const weights = features.map(({ spec }) => valuesOf(spec, design, parameters));
  const [base] = hasBase ? valuesOf({ ...classAverage, ...perModel }, design, parameters) : [0];
  let sum = 0;
  const add = (feature: number, key: number, level: number): void => {
    sum += weights[feature][key] * level;
  };
  return (item, counts) => {
    sum = base;
    counts.terms(item, add);
    return sum;
  };
}

/** Makes tracers for students whose θ is known. */
function tracerAt(form: Form, design: Design, parameters: Parameters): (theta: number) => Tracer {
  const logitOf = averageLogit(form, design, parameters);
  return (theta) => {
    const counts = new Counts(design.q, form);
    return {
      predict: (item) => logistic(theta + logitOf(item, counts)),
      update: (item, correct) => counts.record(item, correct),
    };
  };
}

const lfa: Model = {
  id: 'lfa',
  name: 'LFA',
  dimensions,
  card: cards.lfa,
  tracks: 'nothing',
  switches: [practice],
  parameters: (switches) => [...specsOf(formOf(LFA_FEATURES, switches)), proficiency],
  fit: (data, options, report) =>
    fitRegression(data, LFA_FEATURES, options.mle ? 'free' : 'penalised', options, report),
  tracer(design, parameters, switches) {
    const form = formOf(LFA_FEATURES, switches);
    const logitOf = averageLogit(form, design, parameters);
    return () => {
      const [counts, belief] = [new Counts(design.q, form), new ProficiencyBelief()];
      let last: Curve | undefined;
      const curveFor = (item: number): Curve => {
        const b = -logitOf(item, counts);
        return (last = last?.b === b ? last : { a: 1 / OGIVE_SCALE, b, c: 0 });
      };
      return {
        predict: (item) => belief.predict(curveFor(item)),
        update(item, correct) {
          belief.update(curveFor(item), correct);
          counts.record(item, correct);
        },
      };
    };
  },
  learner(design, parameters, switches) {
    const tracerFor = tracerAt(formOf(LFA_FEATURES, switches), design, parameters);
    return (_, random) => {
      const theta = randomNormal.source(random)()();
      return { ...learnerFromTracer(tracerFor(theta), random), drawn: { theta } };
    };
  },
};

/** The members of a model that has no value for the student. */
function fromCounts(
  formFor: (switches: Switches) => Form,
): Pick<Model, 'dimensions' | 'tracks' | 'parameters' | 'tracer' | 'learner'> {
  return {
    dimensions,
    tracks: 'nothing',
    parameters: (switches) => specsOf(formFor(switches)),
    tracer(design, parameters, switches) {
      const tracerFor = tracerAt(formFor(switches), design, parameters);
      return () => tracerFor(0);
    },
    learner(design, parameters, switches) {
      const tracerFor = tracerAt(formFor(switches), design, parameters);
      return (_, random) => learnerFromTracer(tracerFor(0), random);
    },
  };
}

const pfa: Model = {
  ...fromCounts((switches) => formOf(PFA_FEATURES, switches)),
  id: 'pfa',
  name: 'PFA',
  card: cards.pfa,
  switches: [practice, intercept],
  fit: (data, options, report) => fitRegression(data, PFA_FEATURES, 'none', options, report),
};

const bestLr: Model = {
  ...fromCounts(() => BEST_LR),
  id: 'best-lr',
  name: 'Best-LR',
  baseline: true,
  card: cards.bestLr,
  switches: [],
  fit(data, options, report) {
    // Items, skills and the constant trade off, and the last of that search changes no forecast.
    const tolerance = 2e-7 * data.item.length;
    return estimate({ ...regression(data, BEST_LR, 'none'), tolerance }, options, report);
  },
  fitSeconds: (q, answersByItem) => 1.5e-5 * total(answersByItem) + 7e-5 * q.items.length,
};

export const logisticModels: readonly Model[] = [lfa, pfa, bestLr, elo, itemMean];
