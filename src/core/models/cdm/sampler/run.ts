import type { Dataset } from '../../../data/dataset.ts';
import { count } from '../../../text/wording.ts';
import { withTasks, type Runner } from '../../../runner.ts';
import type { Estimate, Estimation, FitOptions } from '../../../inference/types.ts';
import { toParameters, type Parameters } from '../../../inference/parameters.ts';
import type { advanceChain, ChainProgress } from './advance.ts';
import type { ChainReport, Trace } from '../../../inference/chain-report.ts';
import { estimatesOf } from './estimates.ts';
import {
  drawsNeeded,
  ERROR_LIMIT,
  isHopeless,
  LEAST_DRAWS,
  meetsRule,
  planRun,
  RHAT_LIMIT,
  type Progress,
} from './plan.ts';
import { poseProblem, type Structure } from './problem.ts';
import { rowsOf } from './record.ts';
import type { summariseChains } from './summarise.ts';

type Tasks = { advanceChain: typeof advanceChain; summariseChains: typeof summariseChains };

export interface SampleRequest {
  readonly data: Dataset;
  readonly structure: Structure;
  readonly options: FitOptions;
  readonly runner: Runner;
  /** Receives the posterior as it forms. Its `logLikelihood` is NaN. */
  readonly report: (fraction: number, soFar: Estimation) => void;
  /** Called once, at the posterior mean. */
  readonly logLikelihoodAt: (parameters: Parameters) => Promise<number>;
}

/** The fewest sweeps that can be split in two and diagnosed. */
const LEAST_TO_SUMMARISE = 4;

/**
 * Samples the posterior. Chains of the `Sampler` (sampler.ts) advance as tasks,
 * a round at a time, until the stopping rule is met or the budget ends.
 */
export async function runChains(request: SampleRequest): Promise<Estimation> {
  const { data, structure, options, runner } = request;
  const problem = poseProblem(data, structure, options);
  const plan = planRun(problem, options);
  const { chains, burnIn, budget, capacity } = plan;
  const { columns } = problem;
  const { seed } = options;
  const priors = Object.fromEntries(columns.map(({ name, prior }) => [name, prior]));
  const { specs } = structure;
  const keys = specs.flatMap(({ name, ...spec }) => spec.keys(data).map((of) => ({ name, of })));

  let progress = Array<ChainProgress | undefined>(chains).fill(undefined);
  for (let done = 0, summarised = 0, fraction = 0; ;) {
    const sweeps = plan.round(done);
    const advanced = await Promise.all(
      progress.map((from, chain) =>
        withTasks<Tasks>(runner).run('advanceChain', {
          problem,
          capacity,
          seed,
          chain,
          burnIn,
          sweeps,
          from,
        }),
      ),
    );
    progress = advanced;
    done += sweeps;
    const records = advanced.map(({ record }) => record);
    const due =
      done === burnIn + budget || plan.affordsSummary(done - summarised, rowsOf(records[0]));
    if (!due || records[0].sweeps < LEAST_TO_SUMMARISE) continue;
    summarised = done;

    const { values, traceStep } = await withTasks<Tasks>(runner).run('summariseChains', {
      columns,
      records,
    });
    const draws = Math.max(0, done - burnIn);
    const worst = worstOf(values);
    const status = statusOf({ draws, ...worst }, budget, options);
    const traces = values.flatMap(({ trace }, i): Trace[] =>
      trace ? [{ ...keys[i], draws: trace }] : [],
    );
    const report = { chains, burnIn, draws, budget, status, ...worst, priors, traces, traceStep };
    const estimates = estimatesOf(problem, specs, keys, values);
    if (status === 'running') {
      const soFar = { estimates, logLikelihood: NaN, warnings: [], chains: report };
      const open = options.draws === undefined && draws > 0;
      const total = burnIn + Math.min(budget, open ? drawsNeeded(report) + LEAST_DRAWS : budget);
      fraction = Math.max(fraction, done / total);
      request.report(fraction, soFar);
      continue;
    }
    const logLikelihood = await request.logLikelihoodAt(toParameters(estimates));
    return { estimates, logLikelihood, warnings: warningsOf(report, estimates), chains: report };
  }
}

function worstOf(values: readonly Diagnosed[]): { rhat: number; errorShare: number } {
  return {
    rhat: values.reduce((most, { rhat = 1 }) => Math.max(most, rhat), 1),
    errorShare: values.reduce(
      (most, { sd, mcError = 0 }) => Math.max(most, sd ? mcError / sd : 0),
      0,
    ),
  };
}

type Diagnosed = Pick<Estimate, 'sd' | 'mcError' | 'rhat'>;

function statusOf(progress: Progress, budget: number, options: FitOptions): ChainReport['status'] {
  const { draws } = progress;
  if (options.draws !== undefined) return draws === budget ? 'requested' : 'running';
  if (meetsRule(progress) && draws >= Math.min(budget, LEAST_DRAWS)) return 'converged';
  return draws === budget || isHopeless(progress, budget) ? 'budget' : 'running';
}

function warningsOf(report: ChainReport, estimates: readonly Estimate[]): string[] {
  if (meetsRule(report)) return [];
  const unsettled = estimates.filter((estimate) => !meetsRule(worstOf([estimate])));
  const worst = unsettled.reduce((x, y) => ((y.rhat ?? 1) > (x.rhat ?? 1) ? y : x));
  return [
    `${endingOf(report)}: ${unsettled.length} of ` +
      `${estimates.length} values have an R-hat of ${RHAT_LIMIT} or more, or an MC error of ` +
      `${100 * ERROR_LIMIT}% of the sd or more. The worst R-hat among them is ` +
      `${worst.rhat?.toFixed(3)}, for ${worst.name} of ${worst.of}. Do not rely on those values without more draws.`,
  ];
}

function endingOf({ status, draws, budget }: ChainReport): string {
  const made = count(draws, 'draw');
  if (draws < budget)
    return `After ${made} each, the chains were too far apart to converge within their budget`;
  return `The ${status === 'budget' ? `budget of ${made}` : made} for each chain ended before the chains converged`;
}
