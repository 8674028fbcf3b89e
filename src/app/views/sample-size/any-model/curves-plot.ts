/** Each parameter's error against class size: analytic lines, with simulated points over them. */
import { rootMeanSquare } from 'simple-statistics';
import { reliableFrom } from '../../../../core/analysis/coetzee/analytic.ts';
import { largestClass } from '../../../../core/analysis/planning/classes.ts';
import type { Study } from '../../../../core/analysis/planning/design.ts';
import { leastCertain, type ValueError } from '../../../../core/analysis/planning/precision.ts';
import { series } from '../../../plot/colours.ts';
import type { PlotProps } from '../../../plot/Plot.tsx';
import { logAxis } from '../../../plot/traces.ts';
import {
  ANALYTIC_KEY,
  errorTraces,
  lookOf,
  UNRELIABLE_KEY,
} from '../../../studies/error-traces.ts';
import { departs } from '../../../studies/sentences.ts';
import { list, sentences, significant, whole } from '../../../ui/format.ts';
import { nameOf, specOf, specsOf, type Analysed } from './use-study.ts';

/** By class size, by class and by value. */
export type Errors = readonly (readonly number[])[][];

/** The class sizes that are simulated and those that the lines run on to, as shares of the largest. */
const SIMULATED = [1 / 27, 1 / 9, 1 / 3, 1];
const BEYOND = [3, 9, 27, 81];
const MOST_CURVES = 8;

export const sizesOf = (study: Study, shares = SIMULATED): number[] =>
  shares.map((share) => Math.ceil(Number((share * largestClass(study)).toPrecision(1))));

/** With more parameters than one plot can hold, it draws those akin to the chosen one. */
export const isCrowded = (study: Study): boolean => specsOf(study).length > MOST_CURVES;

function curvesOf({ study, values }: Analysed, parameter: string, errors: Errors) {
  const sizes = sizesOf(study, [...SIMULATED, ...BEYOND]);
  const crowded = isCrowded(study);
  return specsOf(study)
    .filter(({ colour }) => !crowded || colour === specOf(study, parameter).colour)
    .map((spec, i) => {
      const own = values.filter(({ name }) => name === spec.name);
      const lawful = own.filter(({ unitSd }) => Number.isFinite(unitSd));
      const value = leastCertain(lawful.length > 0 ? lawful : own);
      const points = sizes.map((x, at) => {
        const found = errors[at]?.map((row) => row[values.indexOf(value)]) ?? [];
        return {
          x,
          analytic: value.unitSd / Math.sqrt(x),
          trusted: x >= reliableFrom(value),
          simulated: found.length > 0 ? rootMeanSquare(found) : undefined,
          replicates: found.length,
        };
      });
      const look = { ...(crowded ? series(i) : lookOf(spec)), name: nameOf(study, value) };
      return { look, own, value, points };
    });
}

function describe({ study, sketch }: Analysed, curves: ReturnType<typeof curvesOf>): string {
  const opening =
    'Each line is a parameter’s least certain value, and four times the students halves its error.';
  if (sketch) return `${opening} This is a first sketch.`;
  const judged = curves.flatMap(({ look: { name }, points }) => {
    const { simulated, ...point } = points[SIMULATED.length - 1];
    return simulated !== undefined && point.trusted ? [{ name, simulated, ...point }] : [];
  });
  const apart = judged
    .filter(departs)
    .map(
      ({ name, simulated, analytic }) => `${name} is ${significant(simulated / analytic, 2)} times`,
    );
  const at = `At ${whole(sizesOf(study).at(-1))} students`;
  const leftOut = (test: (value: ValueError) => boolean, why: string): string | false => {
    const names = curves.flatMap(({ own }) =>
      own.every(test)
        ? nameOf(study, { name: own[0].name })
        : own.filter(test).map((value) => nameOf(study, value)),
    );
    const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
    return names.length > 0 && `There is no line for ${list(shown)}, ${why}.`;
  };
  return sentences(
    curves.some(({ value }) => Number.isFinite(value.unitSd)) && opening,
    apart.length > 0
      ? `${at} the simulated error of ${list(apart)} the line’s.`
      : judged.length > 0 &&
          `${at} the simulated points agree with the solid lines, within their noise.`,
    leftOut(({ unitSd }) => unitSd === Infinity, 'which no number of students would determine'),
    leftOut(({ unitSd }) => Number.isNaN(unitSd), 'since the law fails at the end of a range'),
  );
}

export function curvesPlot(analysed: Analysed, parameter: string, errors: Errors = []): PlotProps {
  const curves = curvesOf(analysed, parameter, errors);
  const heights = curves
    .flatMap(({ points, value }) =>
      points.flatMap(({ analytic, simulated = 0 }) => [
        analytic < Infinity ? Math.min(analytic, value.span) : 0,
        simulated,
      ]),
    )
    .filter((height) => height > 0);
  const high = Math.max(1e-3, ...heights);
  const low = Math.max(Math.min(high / 10, ...heights), high / 1e5);
  const sizes = curves[0].points.map(({ x }) => x);
  return {
    title: `Error against class size in ${analysed.study.model.name}`,
    traces: [
      ...curves.flatMap(({ points, look }) => errorTraces(points, look)),
      ANALYTIC_KEY,
      UNRELIABLE_KEY,
    ],
    layout: {
      xaxis: logAxis('Students', sizes[0] / 1.4, sizes[sizes.length - 1] * 1.4),
      yaxis: logAxis('Typical error of the estimate', low / 1.5, 1.5 * high),
    },
    sentence: describe(analysed, curves),
  };
}
