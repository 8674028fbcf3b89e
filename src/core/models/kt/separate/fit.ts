import { sum } from 'simple-statistics';
import { countAnswers, type Dataset } from '../../../data/dataset.ts';
import { estimate } from '../../../inference/estimate.ts';
import type { Problem } from '../../../inference/problem.ts';
import type { Report } from '../../../runner.ts';
import type { Estimation, FitOptions } from '../../../inference/types.ts';
import { toParameters } from '../../../inference/parameters.ts';
import { countUses, withBorrowing } from '../../pooling.ts';
import { perSkill, QUANTITIES } from '../../../inference/specs.ts';
import { spanTwins } from '../../cdm/twins.ts';
import { answeredOnly, sequencesOfSkill, splitBySkill } from '../../../hmm/sequences.ts';
import { fitEach } from '../fit-each.ts';
import { perName, type Tables } from '../../../hmm/values.ts';
import { offPlateau, tablesOf } from '../tables.ts';
import { jointLikelihood } from './joint-likelihood.ts';
import type { Rules } from './step.ts';
import { traceAnswers } from './tracer.ts';

/** How often a joint fit chooses each answer's weakest skill afresh. */
const ROUNDS = 5;
/** A round only prepares the next choice, so it ends at this gain in log-likelihood for each answer. */
const ROUND_TOLERANCE = 1e-5;
const COST_PER_SKILL_USE = 40;

export function fitSeparate(
  data: Dataset,
  rules: Rules,
  options: FitOptions,
  report: Report,
): Estimation {
  const sequences = splitBySkill(data, data.q);
  const fitAlone = (settings: FitOptions, onProgress?: Report): Estimation =>
    fitEach(data.q.skills, (skill) => sequencesOfSkill(sequences, skill), settings, onProgress);
  // With one skill to each step, every rule and both ways of training give plain KT.
  if (countAnswers(data).multiSkill === 0) return fitAlone(options, report);
  if (options.switches.train === 'separately') {
    const fit = fitAlone(options, report);
    const { logLikelihood } = traceAnswers(data, tablesFrom(data, fit), rules);
    return { ...fit, logLikelihood, freeParameters: undefined };
  }
  const answered = answeredOnly(data);
  const start = fitAlone({ ...options, intervals: false });
  const fit = fitTogether(answered, rules, options, start, report);
  if (!options.intervals) return fit;
  return { ...fit, estimates: spanTwins(answered.q, fit.estimates, true) };
}

/** Maximises the likelihood of the rule's own predictions, choosing the weakest skills and the values in turn. */
function fitTogether(
  data: Dataset,
  rules: Rules,
  options: FitOptions,
  start: Estimation,
  report: Report,
): Estimation {
  const { bySkill } = countUses(data.q, data.item);
  const traced = (fit: Estimation): Traced => ({
    ...fit,
    ...traceAnswers(data, tablesFrom(data, fit), rules),
  });
  const problemFrom = (fit: Estimation, weakest: Int32Array): Problem => {
    const tables = tablesFrom(data, fit);
    const blocks = perName((name) => ({
      spec: { ...QUANTITIES[name], ...perSkill },
      keys: name === 'forget' ? [] : data.q.skills,
      start: tables[name].map(offPlateau),
    }));
    const cost = COST_PER_SKILL_USE * sum(bySkill);
    const problem = { blocks, cost, logLikelihood: jointLikelihood(data, rules, weakest) };
    return withBorrowing(problem, () => bySkill, options);
  };

  const rounds = rules.predict === 'product' && !rules.update.includes('weakest') ? 0 : ROUNDS;
  const tolerance = ROUND_TOLERANCE * data.item.length;
  let last = traced(start);
  let best = { fit: last, weakest: last.weakest };
  for (let round = 0; round < rounds; round++) {
    const { weakest } = last;
    last = traced(
      estimate({ ...problemFrom(last, weakest), tolerance }, { ...options, intervals: false }),
    );
    if (round === 0 || last.logLikelihood > best.fit.logLikelihood) best = { fit: last, weakest };
    report((round + 1) / (rounds + 1));
  }
  const fit = estimate(problemFrom(best.fit, best.weakest), options, (done) =>
    report((rounds + done) / (rounds + 1)),
  );
  const { logLikelihood } = traced(fit);
  return { ...fit, logLikelihood, ...(rounds > 0 && { freeParameters: undefined }) };
}

type Traced = Estimation & { readonly weakest: Int32Array };

function tablesFrom(data: Dataset, { estimates }: Estimation): Tables {
  return tablesOf(perSkill, data, toParameters(estimates), {});
}
