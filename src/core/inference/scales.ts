import { clamp } from '../math/clamp.ts';
import { logistic, logit } from '../math/logistic.ts';
import type { ParameterSpec } from './parameters.ts';
import type { Range } from './policy.ts';

/** The unbounded scale on which a parameter is optimised. Its interval is symmetric there, unless it has `ends`. */
export interface Scale {
  toWorking(this: void, value: number): number;
  toNatural(working: number): number;
  /** The derivative of the natural value by the working one. */
  slope(value: number): number;
  secondDerivative(value: number): number;
  /** The natural values at the ends of a Wald interval that reaches `half` each way on the working scale. */
  ends?(value: number, half: number): number[];
  /** Working values past these are as good as infinite. */
  readonly limits: Range;
}

/** The logit of a probability's share of the way through its range. */
function probabilityScale([low, high]: Range): Scale {
  const span = high - low;
  const slope = (p: number): number => ((p - low) * (high - p)) / span;
  return {
    toWorking: (p) => logit(clamp((p - low) / span, 0, 1)),
    toNatural: (working) => low + span * logistic(working),
    slope,
    secondDerivative: (p) => (slope(p) * (low + high - 2 * p)) / span,
    // The log-likelihood is far nearer to a quadratic on the arcsine scale than on the logit's.
    // The delta method carries `half` over, by d angle / d logit = sin(2 angle) / 4.
    ends(p, half) {
      const angle = Math.asin(Math.sqrt((p - low) / span));
      const reach = (half * Math.sin(2 * angle)) / 4;
      return [angle - reach, angle + reach].map(
        (end) => low + span * Math.sin(clamp(end, 0, Math.PI / 2)) ** 2,
      );
    },
    limits: [-23, 23],
  };
}

const POSITIVE_SCALE: Scale = {
  toWorking: Math.log,
  toNatural: Math.exp,
  slope: (value) => value,
  secondDerivative: (value) => value,
  limits: [-12, 3.5],
};

const REAL_SCALE: Scale = {
  toWorking: (value) => value,
  toNatural: (working) => working,
  slope: () => 1,
  secondDerivative: () => 0,
  limits: [-50, 50],
};

/** @param range Of a probability: the part of its domain that the scale is to cover. */
export function scaleOf({ scale, domain }: ParameterSpec, range = domain): Scale {
  if (scale === 'probability') return probabilityScale(range);
  return scale === 'positive' ? POSITIVE_SCALE : REAL_SCALE;
}
