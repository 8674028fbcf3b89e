import { countAnswers, type Dataset } from '../../../data/dataset.ts';
import type { QMatrix } from '../../../data/qmatrix.ts';
import { estimate } from '../../../inference/estimate.ts';
import type { Report } from '../../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { toParameters } from '../../../inference/parameters.ts';
import { countUses, withBorrowing } from '../../pooling.ts';
import { perSkill, QUANTITIES } from '../../../inference/specs.ts';
import { forecast, logLikelihoodOf } from '../../tracing.ts';
import { answeredOnly, sequencesOfSkill, splitBySkill } from '../../../hmm/sequences.ts';
import { fitEach } from '../fit-each.ts';
import { perName, type Tables } from '../../../hmm/values.ts';
import { offPlateau, tablesOf } from '../tables.ts';
import { jointLikelihood } from './joint-likelihood.ts';
import type { Rules } from './step.ts';
import { separateTracers, weakestPlaces } from './tracer.ts';

/** How often a joint fit may choose each answer's weakest skill afresh. */
const MAX_ROUNDS = 5;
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
    const { estimates, warnings } = fitAlone(options, report);
    return {
      estimates,
      warnings,
      logLikelihood: scoreOf(data, rules, tablesFrom(data, estimates)),
    };
  }
  const start = fitAlone({ ...options, intervals: false });
  const cost = COST_PER_SKILL_USE * sequences.correct.length;
  const answered = answeredOnly(data);
  const fit = fitTogether(answered, rules, options, { start, cost }, report);
  return options.intervals
    ? { ...fit, estimates: joinExchangeable(answered.q, fit.estimates) }
    : fit;
}

/** Skills that only occur together could swap values, so each interval must hold all the twins'. */
function joinExchangeable(q: QMatrix, estimates: readonly Estimate[]): Estimate[] {
  const columns = q.skills.map(() => '');
  q.skillsOf.forEach((skills, item) => skills.forEach((k) => (columns[k] += `${item} `)));
  const columnOf = new Map(q.skills.map((skill, k) => [skill, columns[k]]));
  const keyOf = ({ name, of }: Estimate): string => `${name} ${columnOf.get(of)}`;
  const groups = new Map<string, Estimate[]>();
  for (const own of estimates) groups.set(keyOf(own), [...(groups.get(keyOf(own)) ?? []), own]);
  return estimates.map((own) => {
    const twins = groups.get(keyOf(own)) ?? [];
    if (twins.length === 1 || own.low === own.high) return own;
    const low = Math.min(...twins.map((twin) => twin.low));
    return { ...own, low, high: Math.max(...twins.map(({ high }) => high)), undetermined: true };
  });
}

/** Maximises the rule's own predictions, choosing the weakest skills and the values in turn. */
function fitTogether(
  data: Dataset,
  rules: Rules,
  options: FitOptions,
  { start, cost }: { start: Estimation; cost: number },
  report: Report,
): Estimation {
  const { bySkill } = countUses(data.q, data.item);
  const fitFrom = (
    from: Estimation,
    weakest: Int32Array,
    intervals: boolean,
    onProgress: Report,
  ): Estimation => {
    const tables = tablesFrom(data, from.estimates);
    const blocks = perName((name) => ({
      spec: { ...QUANTITIES[name], ...perSkill },
      keys: name === 'forget' ? [] : data.q.skills,
      start: tables[name].map(offPlateau),
    }));
    const logLikelihood = jointLikelihood(data, rules, weakest);
    const problem = withBorrowing(
      { blocks, cost, logLikelihood },
      ({ keys }) => keys.map((_, k) => bySkill[k]),
      options,
    );
    const fit = estimate(problem, { ...options, intervals }, onProgress);
    return { ...fit, logLikelihood: scoreOf(data, rules, tablesFrom(data, fit.estimates)) };
  };
  const weakestAt = ({ estimates }: Estimation): Int32Array =>
    weakestPlaces(data, tablesFrom(data, estimates), rules);
  if (rules.predict === 'product' && !rules.update.includes('weakest')) {
    return fitFrom(start, weakestAt(start), options.intervals, report);
  }

  const inRound = (round: number) => (done: number) => report((round + done) / (MAX_ROUNDS + 1));
  let best = { fit: start, weakest: weakestAt(start) };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const weakest = round === 0 ? best.weakest : weakestAt(best.fit);
    const fit = fitFrom(best.fit, weakest, false, inRound(round));
    if (round > 0 && fit.logLikelihood <= best.fit.logLikelihood) break;
    best = { fit, weakest };
  }
  const fit = options.intervals
    ? fitFrom(best.fit, best.weakest, true, inRound(MAX_ROUNDS))
    : best.fit;
  return { ...fit, freeParameters: undefined };
}

function tablesFrom(data: Dataset, estimates: readonly Estimate[]): Tables {
  return tablesOf(perSkill, data, toParameters(estimates), {});
}

function scoreOf(data: Dataset, rules: Rules, tables: Tables): number {
  return logLikelihoodOf(data, forecast(data, separateTracers(data.q, tables, rules)));
}
