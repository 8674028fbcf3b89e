import type { Report, Runner } from '../../runner.ts';
import { approximationWarnings, precisionOf, sdAt } from './analytic.ts';
import { checkExperiment, type ByParameter, type Experiment } from './design.ts';
import { columnsOf, spreadOf, type Spread } from './spread.ts';
import { runSweep } from './sweep.ts';

export interface StudyRequest extends Experiment {
  readonly seed?: number;
}

export interface Study extends Spread {
  /**
   * From the Fisher information. Infinite where no sample could determine the parameter, and NaN
   * where its true value is 0 or 1.
   */
  readonly analyticSd: ByParameter;
  /** One for each replicate. */
  readonly estimates: ByParameter<readonly number[]>;
  readonly warnings: readonly string[];
  readonly seconds: number;
}

/** Simulates many classes from known values and fits each: Coetzee 2014, Section 3. */
export async function runStudy(
  request: StudyRequest,
  runner: Runner,
  report?: Report,
): Promise<Study> {
  const began = performance.now();
  checkExperiment(request);
  const { protocol, seed = 1 } = request;
  const onBatch = (fraction: number): void => report?.(fraction);
  const [estimates] = await runSweep([request], seed, (all) => all, runner, onBatch);
  const { unitSd } = precisionOf(request);
  const warnings = approximationWarnings(request, unitSd);
  if (protocol === 'paper') {
    warnings.push(
      "The paper's protocol stops EM early, which can understate the error many times.",
    );
  }
  return {
    ...spreadOf(estimates),
    analyticSd: sdAt(request, unitSd),
    estimates: columnsOf(estimates),
    warnings,
    seconds: (performance.now() - began) / 1000,
  };
}
