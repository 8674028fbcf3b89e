/** The likelihood under the moving-θ filter, with its exact gradient from one backward pass. */
import type { Dataset } from '../../data/dataset.ts';
import type { Column } from '../../inference/problem.ts';
import { clamp } from '../../math/clamp.ts';
import { OGIVE_SCALE } from '../../math/logistic.ts';
import type { Moments } from '../../math/quadrature.ts';
import { endsTest } from '../base/time-points.ts';
import type { Curves } from './curves.ts';
import type { TraitLikelihood } from './likelihood.ts';
import { MovingBelief } from './moving-belief.ts';
import type { Moves } from './structure.ts';

export interface Motion {
  readonly drift: Column;
  readonly wander: Column;
}

/** The tape holds, for each answer: mean, variance, shift, square, kept, four slopes and the drift's share. */
const RECORD = 10;

export function movingLikelihood(
  data: Dataset,
  curves: Curves<Column>,
  motion: Motion,
  moves: Moves,
): TraitLikelihood {
  const { students, start } = data;
  const longest = students.reduce((most, _, n) => Math.max(most, start[n + 1] - start[n]), 0);
  const pass = { data, ...curves, ...motion, moves, tape: new Float64Array(RECORD * longest) };
  const posteriors: Moments[] = [];
  return {
    cost: 200 * data.correct.length,
    evaluate() {
      const belief = new MovingBelief();
      let total = 0;
      for (let student = 0; student < students.length; student++) {
        total += forward(pass, student, belief);
        posteriors[student] = backward(pass, student);
      }
      return total;
    },
    proficiencies: () => posteriors,
  };
}

interface Pass extends Curves<Column>, Motion {
  readonly data: Dataset;
  readonly moves: Moves;
  readonly tape: Float64Array;
}

/** Filters one student's answers, and adds a rough information for each parameter on the way. */
function forward(pass: Pass, student: number, belief: MovingBelief): number {
  const { data, a, b, drift, wander, moves, tape } = pass;
  belief.mean = 0;
  belief.variance = 1;
  let total = 0;
  // How far the forecast mean moves for each unit of drift.
  let meanByDrift = 0;
  let share = 1;
  for (let i = data.start[student], at = 0; i < data.start[student + 1]; i++, at += RECORD) {
    const j = data.item[i];
    const chance = belief.weigh(a.value[j], b.value[j], data.correct[i]);
    total += Math.log(chance);
    tape[at] = belief.mean;
    tape[at + 1] = belief.variance;
    tape[at + 2] = belief.shift;
    tape[at + 3] = belief.square;
    tape[at + 4] = belief.kept;
    for (let k = 0; k < 4; k++) tape[at + 5 + k] = belief.slopes[k];

    const information = OGIVE_SCALE * OGIVE_SCALE * belief.slopes[0] * chance;
    const onTheta = information * a.value[j] * a.value[j];
    a.curvature[j] += information * (belief.mean - b.value[j]) * (belief.mean - b.value[j]);
    b.curvature[j] += onTheta;
    drift.curvature[0] += onTheta * meanByDrift * meanByDrift;
    wander.curvature[0] +=
      onTheta * meanByDrift * wander.value[0] ** 2 * meanByDrift * meanByDrift * onTheta * 0.5;
    const moved = Number(endsTest(i - data.start[student], moves.testLength));
    meanByDrift = meanByDrift * belief.kept + moved * share;
    tape[at + 9] = moved * share;
    belief.advance(moved * share * drift.value[0], moved * wander.value[0]);
    if (moved) share *= moves.decay;
  }
  return total;
}

/** Reverse-mode differentiation of `forward`. Returns the posterior of the starting θ. */
function backward({ data, a, b, drift, wander, moves, tape }: Pass, student: number): Moments {
  const first = data.start[student];
  let byMean = 0;
  let byVariance = 0;
  let leastVariance = 1;
  for (let i = data.start[student + 1] - 1; i >= first; i--) {
    const at = RECORD * (i - first);
    const j = data.item[i];
    const variance = tape[at + 1];
    const sd = Math.sqrt(variance);
    const shift = tape[at + 2];
    drift.gradient[0] += tape[at + 9] * byMean;
    if (endsTest(i - first, moves.testLength))
      wander.gradient[0] += 2 * wander.value[0] * byVariance;

    const bySquare = byVariance * variance;
    const byShift = byMean * sd - 2 * bySquare * shift;
    const byChance = 1 - byShift * shift - bySquare * tape[at + 3];
    const byCentre = byChance * tape[at + 5] + byShift * tape[at + 6] + bySquare * tape[at + 7];
    const bySpread = byChance * tape[at + 6] + byShift * tape[at + 7] + bySquare * tape[at + 8];
    const sign = data.correct[i] ? OGIVE_SCALE : -OGIVE_SCALE;
    const slope = sign * a.value[j];
    a.gradient[j] += sign * (byCentre * (tape[at] - b.value[j]) + bySpread * sd);
    b.gradient[j] -= slope * byCentre;
    byVariance = byVariance * tape[at + 4] + (byMean * shift + slope * bySpread) / (2 * sd);
    byMean += slope * byCentre;
    leastVariance = Math.min(leastVariance, variance * tape[at + 4]);
  }
  // Tweedie's formulas: the likelihood's derivatives by a normal prior's moments give the posterior's.
  return { mean: byMean, variance: clamp(1 + 2 * byVariance - byMean ** 2, leastVariance, 1) };
}
