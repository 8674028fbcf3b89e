/** The experiments behind Coetzee 2014, Figures 2 to 5. */
import { KT_NAMES, type KtName } from '../../hmm/values.ts';
import type { Cohort, Population } from './design.ts';

export interface Chart {
  /** Each simulated design, with its place on the horizontal axis. */
  readonly points: readonly (Cohort & { readonly x: number })[];
  readonly curves: readonly Curve[];
}

/** One parameter's error over some of a chart's points. */
export interface Curve {
  readonly parameter: KtName;
  readonly points: readonly number[];
}

function chartOf(
  groups: readonly { points: Chart['points']; measured: readonly KtName[] }[],
): Chart {
  let first = 0;
  const curves = groups.flatMap(({ points, measured }) => {
    const places = points.map(() => first++);
    return measured.map((parameter) => ({ parameter, points: places }));
  });
  return { points: groups.flatMap(({ points }) => points), curves };
}

function vary(cohort: Cohort, name: KtName, intervals: number): Chart['points'] {
  return Array.from({ length: intervals + 1 }, (_, i) => i / intervals).map((x) => ({
    ...cohort,
    truth: { ...cohort.truth, [name]: x },
    x,
  }));
}

/** Figure 2: each parameter's error as it runs from 0 to 1. */
export function ownErrors(cohort: Cohort, intervals: number): Chart {
  return chartOf(
    KT_NAMES.map((name) => ({ points: vary(cohort, name, intervals), measured: [name] })),
  );
}

/** Figure 3: all four errors as one parameter runs from 0 to 1. */
export function allErrors(cohort: Cohort, varied: KtName, intervals: number): Chart {
  return chartOf([{ points: vary(cohort, varied, intervals), measured: KT_NAMES }]);
}

/** Figure 4: all four errors as the class doubles from 2 up to `largest`. */
export function errorsBySize(population: Population, largest: number): Chart {
  const sizes = Array.from({ length: Math.floor(Math.log2(largest)) }, (_, i) => 2 ** (i + 1));
  const points = sizes.map((students) => ({ ...population, students, x: students }));
  return chartOf([{ points, measured: KT_NAMES }]);
}

/** Figure 5: one parameter's error as it runs from 0 to 1, for several class sizes. */
export function errorsAtSizes(
  population: Population,
  sizes: readonly number[],
  varied: KtName,
  intervals: number,
): Chart {
  return chartOf(
    sizes.map((students) => ({
      points: vary({ ...population, students }, varied, intervals),
      measured: [varied],
    })),
  );
}
