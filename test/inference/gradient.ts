import { expect } from 'vitest';
import { createColumn } from '../../src/core/inference/problem.ts';

/** Runs a problem's log-likelihood at `{ name: values }`. */
export function evaluate(logLikelihood, values: Record<string, number[]>) {
  const columns = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      { ...createColumn(value.length), value: Float64Array.from(value) },
    ]),
  );
  return { total: logLikelihood(columns), columns };
}

export function expectGradientToMatchDifferences(logLikelihood, values: Record<string, number[]>) {
  const { columns } = evaluate(logLikelihood, values);
  for (const [name, column] of Object.entries(values)) {
    column.forEach((value, i) => {
      const at = (step) =>
        evaluate(logLikelihood, { ...values, [name]: column.with(i, value + step) }).total;
      expect(columns[name].gradient[i], `${name} ${i}`).toBeCloseTo(
        (at(1e-6) - at(-1e-6)) / 2e-6,
        4,
      );
    });
  }
}
