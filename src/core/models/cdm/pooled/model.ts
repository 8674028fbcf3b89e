import { estimate } from '../../../inference/estimate.ts';
import { logLikelihoodAt } from '../../../inference/problem.ts';
import { latentClassModels } from '../models.ts';
import { likelihoodOf, partsOf } from '../parts.ts';
import { findVariant, structureOf } from '../variants.ts';
import type { Model } from '../../base/model.ts';
import { toParameters } from '../../../inference/parameters.ts';
import { pool } from './pooling.ts';

const BASE = 'ho-dina';
const [base] = latentClassModels.filter(({ id }) => id === BASE);
const structure = structureOf(findVariant(BASE));

/** HO-DINA under a hierarchical prior: the class report's model of one test. */
export const pooledDina: Model = {
  ...base,
  id: 'pooled-dina',
  name: 'Pooled DINA',
  baseline: true,
  card: {
    idea: 'Each student either knows a skill or does not, and nobody learns during the test. Questions are taken to be alike until the answers show otherwise, which keeps the fit steady in one small class.',
    equations: base.card.equations,
    citation: 'HO-DINA (de la Torre & Douglas 2004), with a hierarchical prior',
    simplifications: [
      'Guess, slip and discrimination are drawn towards their means, and the intervals include that prior.',
      'A hard question may have a slip above one half, since the other questions fix what knowing means.',
    ],
  },
  parameters: (switches) => base.parameters(switches).filter(({ drawn }) => !drawn),
  fit(data, options, report) {
    const marginal = likelihoodOf(partsOf(structure, data)[0]);
    const bounds = { guess: [0, 1], slip: [0, 1], ...options.bounds } as const;
    const fit = estimate(
      options.mle ? marginal : pool(marginal, data),
      { ...options, bounds },
      report,
    );
    const logLikelihood = logLikelihoodAt(marginal, data, toParameters(fit.estimates));
    return { ...fit, logLikelihood };
  },
};
