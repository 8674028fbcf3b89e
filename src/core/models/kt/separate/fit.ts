import { sum } from 'simple-statistics';
import { countAnswers, type Dataset } from '../../../data/dataset.ts';
import { estimate } from '../../../inference/estimate.ts';
import { rangeOf } from '../../../inference/policy.ts';
import type { Problem } from '../../../inference/problem.ts';
import type { Report } from '../../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { toParameters } from '../../../inference/parameters.ts';
import { countUses, withBorrowing } from '../../base/pooling.ts';
import { perSkill, QUANTITIES } from '../../../inference/specs.ts';
import { spanTwins } from '../../base/twins.ts';
import { answeredOnly, sequencesOfSkill, splitBySkill } from '../../../hmm/sequences.ts';
import { fitEach } from '../base/fit-each.ts';
import { perName, type HmmName, type Tables } from '../../../hmm/values.ts';
import { offPlateau, tablesOf } from '../base/tables.ts';
import { jointLikelihood, type Choice } from './joint-likelihood.ts';
import { picksWeakest, type Rules } from './step.ts';
import { traceAnswers } from './tracer.ts';

/** The stages of the softmin. The first blurs chances that differ by 1/15, and the last by 1/4000. */
const SHARPNESS = [15, 30, 60, 120, 240, 480, 1000, 4000];
/** A stage ends at this gain in log-likelihood for each answer. */
const STAGE_TOLERANCE = 3e-6;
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

/**
 * Maximises the likelihood of the rule's own predictions. Where the rule picks a weakest skill, that is
 * by graduated optimisation: each stage starts from the last, with a sharper softmin, and the one that
 * does best under the rule itself is kept.
 */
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
  let last = traced(start);
  const blocks = perName((name) => ({
    spec: { ...QUANTITIES[name], ...perSkill },
    keys: name === 'forget' ? [] : data.q.skills,
  }));
  const cost = COST_PER_SKILL_USE * sum(bySkill);
  const logLikelihood = jointLikelihood(data, rules, last.weakest);
  const pooled = withBorrowing({ blocks, cost, logLikelihood }, () => bySkill, options);
  const problemFrom = (fit: Estimation, choice: Choice): Problem => {
    const tables = tablesFrom(data, fit);
    return {
      blocks: perName((name) => ({ ...pooled.blocks[name], start: tables[name].map(offPlateau) })),
      cost,
      logLikelihood: jointLikelihood(data, rules, choice),
    };
  };
  if (!picksWeakest(rules)) {
    const fit = estimate(problemFrom(last, last.weakest), options, report);
    return { ...fit, logLikelihood: traced(fit).logLikelihood };
  }

  const tolerance = STAGE_TOLERANCE * data.item.length;
  let best = last;
  for (const [stage, sharpness] of SHARPNESS.entries()) {
    last = traced(
      estimate({ ...problemFrom(last, sharpness), tolerance }, { ...options, intervals: false }),
    );
    if (stage === 0 || last.logLikelihood > best.logLikelihood) best = last;
    report((stage + 1) / (SHARPNESS.length + Number(options.intervals)));
  }
  const { weakest, ...fit } = { ...best, freeParameters: undefined };
  if (!options.intervals) return fit;
  // A softmin's curvature is mostly that of the jumps. Holding the choices leaves that of the answers.
  const held = estimate(problemFrom(fit, weakest), options);
  const estimates = fit.estimates.map((own, i) => spanBoth(own, held.estimates[i], options));
  report(1);
  return { ...fit, estimates, warnings: held.warnings };
}

/** The held fit's interval, about its own estimate and about the kept one, since either may be the nearer. */
function spanBoth(own: Estimate, held: Estimate, options: FitOptions): Estimate {
  const shift = own.estimate - held.estimate;
  const [least, most] = rangeOf(QUANTITIES[own.name as HmmName], options);
  const low = Math.max(held.low + Math.min(shift, 0), least);
  const high = Math.min(held.high + Math.max(shift, 0), most);
  return { ...own, low, high, ...(held.undetermined && { undetermined: true }) };
}

type Traced = Estimation & { readonly weakest: Int32Array };

function tablesFrom(data: Dataset, { estimates }: Estimation): Tables {
  return tablesOf(perSkill, data, toParameters(estimates), {});
}
