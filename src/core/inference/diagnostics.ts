/**
 * Convergence diagnostics as defined by Vehtari, Gelman, Simpson, Carpenter & Bürkner (2021) and
 * computed by ArviZ: split chains, rank normalisation and Geyer's initial monotone sequence.
 */
import { probit } from 'simple-statistics';
import { createOrderer } from '../math/order.ts';

export interface PosteriorSummary {
  readonly mean: number;
  readonly sd: number;
  /** The 2.5% and 97.5% quantiles. */
  readonly low: number;
  readonly high: number;
  /** The standard error of `mean`. */
  readonly mcError: number;
  /** The bulk effective sample size. */
  readonly ess: number;
  /** The larger of the rank-normalised split R-hats of the draws and of their distance from the median. */
  readonly rhat: number;
}

/** Stands for the infinite R-hat of chains that stand still in different places. */
const LARGEST_RHAT = 100;

/** R-hat from the mean variance within sequences of `length` draws, and the variance of their means. */
export function scaleReduction(within: number, between: number, length: number): number {
  if (within === 0) return between === 0 ? 1 : LARGEST_RHAT;
  return Math.min(LARGEST_RHAT, Math.sqrt((length - 1) / length + between / within));
}

/** Centres each sequence in place, and returns the variances within and between sequences. */
function centre(draws: Float64Array, length: number): { within: number; between: number } {
  const count = draws.length / length;
  let grand = 0;
  let spread = 0;
  let squares = 0;
  for (let c = 0; c < count; c++) {
    let mean = 0;
    for (let i = c * length; i < (c + 1) * length; i++) mean += draws[i];
    mean /= length;
    for (let i = c * length; i < (c + 1) * length; i++) squares += (draws[i] -= mean) * draws[i];
    const offset = mean - grand;
    grand += offset / (c + 1);
    spread += offset * (mean - grand);
  }
  return { within: squares / (count * (length - 1)), between: spread / (count - 1) };
}

/**
 * R-hat, and the effective size: the draws over the autocorrelation time τ = −1 + 2 Σ (ρ_2t + ρ_2t+1).
 * Geyer's rule ends the sum at the first pair that is not positive, and lets no pair exceed the one before.
 */
function mixing(draws: Float64Array, length: number): { rhat: number; ess: number } {
  const { within, between } = centre(draws, length);
  const rhat = scaleReduction(within, between, length);
  const variance = (within * (length - 1)) / length + between;
  if (variance === 0) return { rhat, ess: draws.length };
  let time = -1;
  let ceiling = Infinity;
  for (let lag = 0; ; lag += 2) {
    let even = 0;
    let odd = 0;
    for (let end = length; end <= draws.length; end += length) {
      for (let i = end - length; i < end - lag - 1; i++) {
        even += draws[i] * draws[i + lag];
        odd += draws[i] * draws[i + lag + 1];
      }
      even += draws[end - lag - 1] * draws[end - 1];
    }
    even = lag === 0 ? 1 : 1 - (within - even / draws.length) / variance;
    odd = 1 - (within - odd / draws.length) / variance;
    if (even + odd <= 0 || lag + 4 >= length) {
      time += even + odd < 0 ? Math.max(even, 0) : even;
      break;
    }
    ceiling = Math.min(ceiling, even + odd);
    time += 2 * ceiling;
  }
  return { rhat, ess: draws.length / Math.max(time, 1 / Math.log10(draws.length)) };
}

/**
 * Returns a summariser of `sequences` half-chains of `length` draws each, laid end to end. There
 * must be at least two of at least two draws. Its tables and scratch space serve every call.
 */
export function createSummariser(
  sequences: number,
  length: number,
): (draws: Float32Array) => PosteriorSummary {
  const total = sequences * length;
  const orderOf = createOrderer(total);
  // Blom's normal scores, at whole and half ranks because ties share their mean rank.
  const scores = Float64Array.from({ length: 2 * total - 1 }, (_, i) =>
    probit((i / 2 + 5 / 8) / (total + 1 / 4)),
  );
  const work = new Float64Array(total);
  const distance = new Float64Array(total);
  const outward = new Int32Array(total);

  /** Replaces each value by the normal score of its rank. */
  function normalise(values: ArrayLike<number>, order: Int32Array): Float64Array {
    for (let from = 0, to = 0; from < total; from = to) {
      do to++;
      while (to < total && values[order[to]] === values[order[from]]);
      for (let i = from; i < to; i++) work[order[i]] = scores[from + to - 1];
    }
    return work;
  }

  /** Orders the draws by their distance from the median, by merging the two sorted halves. */
  function fold(draws: Float32Array, order: Int32Array, median: number): Float64Array {
    for (let i = 0; i < total; i++) distance[i] = Math.abs(draws[i] - median);
    for (let i = 0, up = total / 2, down = up - 1; i < total; i++) {
      const lower = up === total || (down >= 0 && distance[order[down]] < distance[order[up]]);
      outward[i] = order[lower ? down-- : up++];
    }
    return normalise(distance, outward);
  }

  return (draws) => {
    const order = orderOf(draws);
    const quantile = (share: number): number => {
      const place = share * (total - 1);
      const below = draws[order[Math.floor(place)]];
      return below + (place % 1) * (draws[order[Math.ceil(place)]] - below);
    };
    let mean = 0;
    let squares = 0;
    for (let i = 0; i < total; i++) mean += draws[i];
    mean /= total;
    for (let i = 0; i < total; i++) squares += (work[i] = draws[i] - mean) * work[i];
    const sd = Math.sqrt(squares / (total - 1));
    const mcError = sd / Math.sqrt(mixing(work, length).ess);
    const { ess, rhat } = mixing(normalise(draws, order), length);
    const tails = centre(fold(draws, order, quantile(0.5)), length);
    return {
      mean,
      sd,
      low: quantile(0.025),
      high: quantile(0.975),
      mcError,
      ess,
      rhat: Math.max(rhat, scaleReduction(tails.within, tails.between, length)),
    };
  };
}
