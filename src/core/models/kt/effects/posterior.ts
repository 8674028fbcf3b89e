/**
 * A normal approximation to the posterior, whose cost is linear in answers, items and skills. It gives
 * the optimiser its Newton steps, and the spreads and intervals their variances.
 *
 * The offsets u of a skill's items, with informations I and the prior precision τ, are split as in an
 * analysis of variance. Their mean ū, weighted by I, trades off with the skill's values, and joins
 * them in one block. Their differences stand alone. With h = I / (I + τ) and D = Σ I (1 − h), the
 * Sherman–Morrison formula gives ū the prior variance v = Σ I h / (D Σ I), and
 *
 *     Cov(u, ū) = h / D,   Var u = 1 / (I + τ) + h² / D + (h / D v)² (Var ū − v).
 *
 * The groups' offsets are split in the same way, and their mean joins the values that all skills share.
 */
import { arrowhead } from '../../../inference/arrowhead.ts';
import { isPinned, type Point } from '../../../inference/objective.ts';
import { offsetInformation, skillInformation } from './information.ts';
import { GROUP_MEAN_SD, isOffset, type Fitting, type Free } from './problem.ts';

/** The precision of a value at an active bound, and the least of any value. */
const PRECISION = { pinned: 1e8, least: 1e-2 };
const LEAST = 1e-12;

export interface Variances {
  /** For each of a term's keys, on the working scale. */
  readonly variance: Float64Array;
  /** γ: of the precision of its distance from its centre, the share that the answers supply. */
  readonly determined: Float64Array;
  /** See `ownShare`. */
  readonly shares: ArrayLike<number>;
}

export interface Posterior {
  /** Multiplies a working vector by the covariance. */
  solve(this: void, vector: Float64Array): Float64Array;
  variancesOf(term: Free): Variances;
}

/** `own` is 1 / (I + τ). It and `h` are by row, and the others by skill, or for all groups at once. */
interface Split extends Record<'own' | 'h' | 'shares' | 'D' | 'v', Float64Array> {
  readonly parentOf: Int32Array;
}

function splitOffsets(fitting: Fitting, term: Free, skills: number): Split {
  const { information, shares } = offsetInformation(fitting, term);
  const parentOf =
    term.source === 'item' ? fitting.layout.skillOf : new Int32Array(term.keys.length);
  const [total, D, v] = [0, 1, 2].map(() => new Float64Array(skills).fill(LEAST));
  const [own, h] = [0, 1].map(() => new Float64Array(information.length));
  const precision = term.sd ** -2;
  for (const row of term.rows) h[row] = information[row] / (information[row] + precision);
  for (let row = 0; row < own.length; row++) {
    own[row] = 1 / (information[row] + precision);
    total[parentOf[row]] += information[row];
    D[parentOf[row]] += information[row] * (1 - h[row]);
    v[parentOf[row]] += information[row] * h[row];
  }
  v.forEach((sum, k) => (v[k] = Math.max(sum - LEAST, 0) / (D[k] * total[k]) + LEAST));
  return { parentOf, own, h, shares, D, v };
}

/** @param pins Whether values at an active bound are held there, as a step needs. */
export function posteriorAt(fitting: Fitting, point: Point, pins: boolean): Posterior {
  const { free, layout, objective } = fitting;
  const skills = layout.keys.skill.length;
  const own = free.filter(({ source }) => source === 'skill' || source === 'item');
  const terms = [...own, ...free.filter((term) => !own.includes(term))];
  const centred = own.filter(({ centre }) => centre !== undefined);
  const width = terms.length + centred.length;
  const splits = terms.map((term) => isOffset(term) && splitOffsets(fitting, term, skills));
  const precisionAt = (at: number): number =>
    pins && isPinned(objective, point, at)
      ? PRECISION.pinned
      : Math.max(point.priorCurvature[at], PRECISION.least);

  const information = skillInformation(fitting, terms);
  const system = arrowhead(skills, own.length, width - own.length, (skill, matrix) => {
    information.addTo(matrix, width, skill);
    terms.slice(0, skill === 0 ? undefined : own.length).forEach(({ segment, source }, i) => {
      const split = splits[i];
      if (source === 'group') matrix[i * width + i] += GROUP_MEAN_SD ** -2;
      matrix[i * width + i] += split ? 1 / split.v[skill] : precisionAt(segment.offset + skill);
    });
    centred.forEach((term, c) => {
      const [i, j, precision] = [terms.length + c, own.indexOf(term), term.sd ** -2];
      matrix[j * width + j] += precision;
      matrix[i * width + j] -= precision;
      matrix[i * width + i] += precision + (skill === 0 ? precisionAt(term.centre ?? 0) : 0);
    });
  });
  const placeOf = (i: number, skill: number): number =>
    i < own.length ? skill * own.length + i : (skills - 1) * own.length + i;

  function solve(vector: Float64Array): Float64Array {
    const right = new Float64Array(placeOf(width, 0));
    centred.forEach(({ centre = 0 }, c) => (right[placeOf(terms.length + c, 0)] = vector[centre]));
    terms.forEach(({ rows, segment: { offset } }, i) => {
      const split = splits[i];
      for (let r = 0; r < rows.length; r++) {
        const k = split ? split.parentOf[rows[r]] : r;
        const share = split ? split.h[rows[r]] / (split.D[k] * split.v[k]) : 1;
        right[placeOf(i, k)] += share * vector[offset + r];
      }
    });
    const found = system.solve(right);
    const solution = new Float64Array(vector.length);
    centred.forEach(
      ({ centre = 0 }, c) => (solution[centre] = found[placeOf(terms.length + c, 0)]),
    );
    terms.forEach(({ rows, segment: { offset } }, i) => {
      const split = splits[i];
      for (let r = 0; r < rows.length; r++) {
        if (!split) {
          solution[offset + r] = found[placeOf(i, r)];
          continue;
        }
        const k = split.parentOf[rows[r]];
        const alone = right[placeOf(i, k)] * split.v[k];
        const shift = alone + (found[placeOf(i, k)] - alone) / (split.D[k] * split.v[k]);
        solution[offset + r] = split.own[rows[r]] * vector[offset + r] + split.h[rows[r]] * shift;
      }
    });
    return solution;
  }

  function variancesOf(term: Free): Variances {
    const i = terms.indexOf(term);
    const moments = Array.from({ length: i < own.length ? skills : 1 }, (_, k) =>
      system.momentsOf(placeOf(i, k)),
    );
    const split = splits[i];
    const determinedBy = (left: number): number => Math.max(1 - left / (term.sd * term.sd), 0);
    if (split) {
      const { parentOf, h, D, v } = split;
      const variance = split.own.map((alone, row) => {
        const k = parentOf[row];
        return (
          alone + (h[row] ** 2 / D[k]) * (1 + (moments[k].variance - v[k]) / (D[k] * v[k] ** 2))
        );
      });
      return { variance, determined: variance.map(determinedBy), shares: split.shares };
    }
    const variance = Float64Array.from(moments, (moment) => moment.variance);
    if (!centred.includes(term))
      return { variance, determined: variance.map(determinedBy), shares: [] };
    const centre = terms.length + centred.indexOf(term);
    const ofCentre = system.momentsOf(placeOf(centre, 0)).variance;
    return {
      variance,
      determined: variance.map((x, k) =>
        determinedBy(x + ofCentre - 2 * moments[k].withShared[centre - own.length]),
      ),
      shares: variance.map((_, k) => information.shareOf(k, term.into[0][0])),
    };
  }
  return { solve, variancesOf };
}
