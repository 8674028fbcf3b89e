import { wilsonInterval } from '../../math/proportion.ts';
import type { Dataset } from '../../data/dataset.ts';
import { naturalOrder } from '../../text/wording.ts';
import type { Run } from './practice.ts';

/** Answers, and the chance of a right one that a model gave just before each. */
export interface Forecasts {
  readonly data: Dataset;
  readonly predictions: Float64Array;
}

/** Students' nth answers on a skill, or on each of several. */
export interface CurvePoint {
  readonly students: number;
  readonly answers: number;
  /** The share that were wrong, and its 95% interval. */
  readonly observed: number;
  readonly low: number;
  readonly high: number;
  /** The mean predicted error of the same answers, so both see the same drop-outs. */
  readonly fitted: number;
}

export interface Curves {
  readonly curve: readonly CurvePoint[];
  /** In the order of the class's groups. None is longer than `curve`. */
  readonly byGroup: readonly (readonly CurvePoint[])[];
}

const MOST_OPPORTUNITIES = 50;
/** A curve ends where it rests on less than this share of its first answers. */
const LEAST_SHARE = 0.1;

/** Linear in the answers. `runs` must have each student's runs side by side. */
function curveOf({ data, predictions }: Forecasts, runs: readonly Run[]): CurvePoint[] {
  const sums: { students: number; last: number; answers: number; wrong: number; right: number }[] =
    [];
  for (const { student, answers } of runs) {
    for (let t = 0; t < Math.min(answers.length, MOST_OPPORTUNITIES); t++) {
      const sum = (sums[t] ??= { students: 0, last: -1, answers: 0, wrong: 0, right: 0 });
      if (sum.last !== student) sum.students++;
      sum.last = student;
      sum.answers++;
      sum.wrong += 1 - data.correct[answers[t]];
      sum.right += predictions[answers[t]];
    }
  }
  return sums
    .filter(({ answers }) => answers >= runs.length * LEAST_SHARE)
    .map(({ students, answers, wrong, right }) => ({
      students,
      answers,
      observed: wrong / answers,
      ...wilsonInterval(wrong, answers),
      fitted: 1 - right / answers,
    }));
}

export interface Groups {
  readonly names: readonly string[];
  /** For each student. */
  readonly indexOf: readonly number[];
}

/** More lines than this could not be told apart. */
const MOST_GROUPS = 8;

/** The file's groups, if it has several. Where there are too many, the smallest are put together. */
export function groupsOf({ groupOf = [] }: Dataset): Groups {
  const sizes = new Map<string, number>();
  for (const name of groupOf) sizes.set(name, (sizes.get(name) ?? 0) + 1);
  const crowded = sizes.size > MOST_GROUPS;
  const largest = [...sizes].toSorted((x, y) => y[1] - x[1]).map(([name]) => name);
  const own = largest.slice(0, MOST_GROUPS - Number(crowded));
  const named = naturalOrder(own).map((at) => own[at]);
  return {
    names:
      sizes.size < 2 ? [] : crowded ? [...named, `${sizes.size - own.length} other groups`] : named,
    indexOf: groupOf.map((name) => (named.includes(name) ? named.indexOf(name) : named.length)),
  };
}

export function learningCurves(forecasts: Forecasts, runs: readonly Run[], groups: Groups): Curves {
  const curve = curveOf(forecasts, runs);
  const byGroup = groups.names.map((_, group) =>
    curveOf(
      forecasts,
      runs.filter(({ student }) => groups.indexOf[student] === group),
    ).slice(0, curve.length),
  );
  return { curve, byGroup };
}
