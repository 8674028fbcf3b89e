import { chunk, mean as average, sampleVariance, sum } from 'simple-statistics';
import {
  createSummariser,
  scaleReduction,
  type PosteriorSummary,
} from '../../../inference/diagnostics.ts';
import { clamp } from '../../../math/clamp.ts';
import { Z_95 } from '../../../math/proportion.ts';
import type { BoundedPrior } from '../../../inference/chain-report.ts';
import { isFixed, tabulatePrior } from './priors.ts';
import type { Column } from './problem.ts';
import { BATCHES, rowsOf, type SweepRecord } from './record.ts';

const TRACE_POINTS = 400;

export interface SummaryRequest {
  readonly columns: readonly Column[];
  /** One for each chain, all of the same length. */
  readonly records: readonly SweepRecord[];
}

export interface ValueSummary extends PosteriorSummary {
  /** The posterior's variance over the prior's. */
  readonly priorShare: number;
  /** One array for each chain. */
  readonly trace?: readonly Float32Array[];
}

export interface Summary {
  /** In the order of the flat vector. */
  readonly values: readonly ValueSummary[];
  readonly traceStep: number;
}

/** The posterior and its diagnostics, in time linear in the draws that are kept. */
export function summariseChains({ columns, records }: SummaryRequest): Summary {
  const [{ traced, stride, sweeps }] = records;
  const rows = rowsOf(records[0]);
  const half = rows >> 1;
  const summarise = createSummariser(2 * records.length, half);
  const draws = new Float32Array(2 * half * records.length);
  const every = Math.ceil(rows / TRACE_POINTS);

  const fromDraws = (at: number): PosteriorSummary => {
    records.forEach((record, chain) => {
      const first = (rows % 2) * traced + at;
      for (let row = 0; row < 2 * half; row++) {
        draws[chain * 2 * half + row] = record.draws[first + row * traced];
      }
    });
    return summarise(draws);
  };
  const traceOf = (at: number): Float32Array[] =>
    records.map((record) =>
      new Float32Array(Math.floor(rows / every)).map(
        (_, point) => record.draws[((point + 1) * every - 1) * traced + at],
      ),
    );

  const values = columns.flatMap(({ drawn, prior, offset, length }) => {
    if (isFixed(prior))
      return Array<ValueSummary>(length).fill(held(prior, sweeps * records.length));
    const priorSd = tabulatePrior(prior).sd;
    return Array.from({ length }, (_, i): ValueSummary => {
      const at = offset + i;
      const summary = at < traced ? fromDraws(at) : fromSums(records, at - traced);
      return {
        ...summary,
        mean: clamp(summary.mean, prior.low, prior.high),
        low: clamp(summary.low, prior.low, prior.high),
        high: clamp(summary.high, prior.low, prior.high),
        priorShare: (summary.sd / priorSd) ** 2,
        trace: at < traced && !drawn ? traceOf(at) : undefined,
      };
    });
  });
  return { values, traceStep: every * stride };
}

/** The summary of a fixed value. */
function held({ low }: BoundedPrior, ess: number): ValueSummary {
  return { mean: low, low, high: low, sd: 0, mcError: 0, ess, rhat: 1, priorShare: 0 };
}

/** For a value without draws: batch means, the split R-hat without ranks, and a normal interval. */
function fromSums(records: readonly SweepRecord[], at: number): PosteriorSummary {
  const [{ sweeps, batchSize, squares }] = records;
  const total = sweeps * records.length;
  const batchSums = records.map(({ sums }) =>
    Array.from({ length: BATCHES }, (_, batch) => sums[batch * squares.length + at]),
  );
  const mean = sum(batchSums.map(sum)) / total;
  const variance = Math.max(0, sum(records.map((own) => own.squares[at])) / total - mean ** 2);
  const sd = Math.sqrt(variance);

  // The diagnostics use an even number of whole batches from each chain.
  const perHalf = Math.floor(sweeps / batchSize / 2);
  const batchMeans = batchSums
    .flatMap((own) => own.slice(0, 2 * perHalf))
    .map((x) => x / batchSize);
  const errorVariance = (sampleVariance(batchMeans) * batchSize) / total;
  const halfMeans = chunk(batchMeans, perHalf).map(average);
  const between = sampleVariance(halfMeans);
  const within = Math.max(0, variance - between * (1 - 1 / halfMeans.length));
  return {
    mean,
    sd,
    low: mean - Z_95 * sd,
    high: mean + Z_95 * sd,
    mcError: Math.sqrt(errorVariance),
    ess: errorVariance > 0 ? Math.min(total, variance / errorVariance) : total,
    rhat: scaleReduction(within, between, perHalf * batchSize),
  };
}
