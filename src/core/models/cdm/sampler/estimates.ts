import { isAtBound, isUndetermined, type Range } from '../../../inference/policy.ts';
import { clamp } from '../../../math/clamp.ts';
import type { Estimate } from '../../../inference/types.ts';
import type { ParameterSpec } from '../../../inference/parameters.ts';
import type { Problem } from './problem.ts';
import type { ValueSummary } from './summarise.ts';

/** Chains whose R-hat passes this have settled on different explanations. */
const RIVAL_RHAT = 1.2;

/** The posterior's summaries, judged by the policy. */
export function estimatesOf(
  problem: Problem,
  specs: readonly ParameterSpec[],
  keys: readonly Pick<Estimate, 'name' | 'of'>[],
  values: readonly ValueSummary[],
): Estimate[] {
  const slips = keys.findIndex(({ name }) => name === 'slip');
  return problem.columns.flatMap(({ name, offset, length, prior }, c) => {
    const bounds: Range = [prior.low, prior.high];
    const [least, most] = specs[c].range.map((end) => clamp(end, ...bounds));
    return values.slice(offset, offset + length).map((value, i): Estimate => {
      const { mean, low, high, sd, mcError, ess, rhat, priorShare } = value;
      const slip = name === 'guess' && problem.gap ? values[slips + i].mean : 0;
      const support = { low, high, priorShare, slip, rivalled: rhat > RIVAL_RHAT };
      return {
        ...keys[offset + i],
        estimate: mean,
        low,
        high,
        sd,
        mcError,
        ess,
        rhat,
        ...(isUndetermined(support, [least, most]) && { undetermined: true }),
        ...(isAtBound(mean, bounds, specs[c].domain) && { atBound: true }),
      };
    });
  });
}
