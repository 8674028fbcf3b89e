import type { Dataset } from '../data/dataset.ts';
import { quotedList } from '../text/wording.ts';
import { checkNumber, InputError } from '../text/errors.ts';
import { SEED_RULE } from '../math/random.ts';
import { withTasks, type Report, type Runner } from '../runner.ts';
import { resolveModel, type ModelChoice } from './catalogue.ts';
import { checkCost } from './cost.ts';
import { checkDataset } from './input-checks.ts';
import type { Estimate, Estimation, FitOptions, Switches } from '../inference/types.ts';
import { methodOf } from './method.ts';
import type { Method, Model } from './base/model.ts';

type Tasks = { fitPoint: typeof fitPoint };

export interface FitSettings extends ModelChoice, Partial<Omit<FitOptions, 'switches'>> {
  /** Defaults to the point estimate, unless a setting that only MCMC has is given. */
  readonly method?: Method;
}

export interface FitRequest extends FitSettings {
  readonly data: Dataset;
}

export interface Fit extends Estimation {
  readonly model: string;
  readonly switches: Switches;
  readonly method: Method;
  readonly seconds: number;
}

/** Fits a model on `runner`. During MCMC, `report` also receives the posterior so far. */
export async function fitModel(
  request: FitRequest,
  runner: Runner,
  report: (fraction: number, soFar?: Fit) => void = () => {},
): Promise<Fit> {
  const { model, options } = checkRequest(request);
  const method = methodOf(request);
  if (method === 'em') return withTasks<Tasks>(runner).run('fitPoint', request, report);
  if (!model.sample) throw new InputError(`${model.name} has no MCMC sampler. Use the em method.`);
  if (options.mle) {
    throw new InputError('MCMC needs priors, so maximum likelihood goes with the em method only.');
  }
  checkCost(request.data, [request]);
  const finish = startFit(model, request.data, options, method);
  const onRound = (fraction: number, soFar: Estimation): void => report(fraction, finish(soFar));
  return finish(await model.sample(request.data, options, runner, onRound));
}

/** The point estimate, on the calling thread. */
export function fitPoint(request: FitRequest, report: Report = () => {}): Fit {
  const { model, options } = checkRequest(request);
  const finish = startFit(model, request.data, options, 'em');
  return finish(model.fit(request.data, options, report));
}

/** Starts the clock, and returns the function that turns an estimation into a Fit. */
function startFit(
  model: Model,
  data: Dataset,
  { switches }: FitOptions,
  method: Method,
): (estimation: Estimation) => Fit {
  const began = performance.now();
  const notices = model.notices?.(data, switches) ?? [];
  return (estimation) => ({
    ...estimation,
    warnings: [...estimation.warnings, ...boundWarnings(estimation.estimates), ...notices],
    model: model.id,
    switches,
    method,
    seconds: (performance.now() - began) / 1000,
  });
}

function boundWarnings(estimates: readonly Estimate[]): string[] {
  const bounded = estimates.filter(({ atBound }) => atBound);
  return [...new Set(bounded.map(({ name }) => name))].map((name) => {
    const owners = bounded.filter((value) => value.name === name).map(({ of }) => of);
    return `The value of ${name} is at its limit for ${quotedList(owners)}.`;
  });
}

function checkRequest(request: FitRequest): { model: Model; options: FitOptions } {
  const { model, switches } = resolveModel(request);
  const { seed = 1, mle = false, fixed = {}, bounds = {}, intervals = true } = request;
  const { chains, draws, burnIn, priors } = request;
  checkDataset(request.data);
  if (request.data.correct.length === 0) throw new InputError('There are no answers to fit.');
  checkNumber('The seed', seed, SEED_RULE);

  const specs = model.parameters(switches).filter((spec) => !spec.drawn);
  const checkValue = (name: string, value: number, end = false): void => {
    const spec = specs.find((candidate) => candidate.name === name);
    if (!spec) {
      const names = specs.map((candidate) => candidate.name).join(', ');
      throw new InputError(`${model.name} has no parameter "${name}" to limit. It has: ${names}.`);
    }
    if (end && spec.domain.includes(value)) return;
    checkNumber(name, value, { min: spec.domain[0], max: spec.domain[1] });
  };
  for (const [name, value] of Object.entries(fixed)) checkValue(name, value);
  for (const [name, [low, high]] of Object.entries(bounds)) {
    checkValue(name, low, true);
    checkValue(name, high, true);
    if (low >= high) {
      throw new InputError(`The lower bound of ${name}, ${low}, must be below its upper, ${high}.`);
    }
  }
  return {
    model,
    options: { switches, seed, mle, fixed, bounds, intervals, chains, draws, burnIn, priors },
  };
}
