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
import { arrowhead, type Arrowhead } from '../../../inference/arrowhead.ts';
import { isPinned, type Point } from '../../../inference/objective.ts';
import { offsetInformation, skillInformation, type SkillInformation } from './information.ts';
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

/** `own` is 1 / (I + τ). It and `h` are by row, and the others by skill, or for all groups at once. */
interface Split extends Record<'own' | 'h' | 'shares' | 'D' | 'v', Float64Array> {
  readonly parentOf: Int32Array;
}

function splitOffsets(fitting: Fitting, term: Free): Split {
  const skills = fitting.layout.keys.skill.length;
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

export class Posterior {
  /** Those with a value in each skill's block come first. The centres follow them all. */
  private readonly terms: readonly Free[];
  private readonly perSkill: number;
  private readonly centred: readonly Free[];
  private readonly skills: number;
  private readonly splits: readonly (Split | undefined)[];
  private readonly information: SkillInformation;
  private readonly system: Arrowhead;

  /** @param pins Whether values at an active bound are held there, as a step needs. */
  constructor(fitting: Fitting, point: Point, pins: boolean) {
    const { free, layout, objective } = fitting;
    const own = free.filter(({ source }) => source === 'skill' || source === 'item');
    const terms = (this.terms = [...own, ...free.filter((term) => !own.includes(term))]);
    this.perSkill = own.length;
    this.centred = own.filter(({ centre }) => centre !== undefined);
    this.skills = layout.keys.skill.length;
    this.splits = terms.map((term) => (isOffset(term) ? splitOffsets(fitting, term) : undefined));
    this.information = skillInformation(fitting, terms);

    const width = terms.length + this.centred.length;
    // The floor damps a step. In an interval, many skills' floors would pass for evidence on their centre.
    const precisionAt = (at: number, sd = Infinity): number =>
      pins && isPinned(objective, point, at)
        ? PRECISION.pinned
        : Math.max(point.priorCurvature[at], pins || sd === Infinity ? PRECISION.least : 0);
    this.system = arrowhead(this.skills, own.length, width - own.length, (skill, matrix) => {
      this.information.addTo(matrix, width, skill);
      // The shared values' priors are counted once, with the first skill.
      (skill === 0 ? terms : own).forEach(({ segment: { offset }, source, sd }, i) => {
        const split = this.splits[i];
        if (source === 'group') matrix[i * width + i] += GROUP_MEAN_SD ** -2;
        matrix[i * width + i] += split ? 1 / split.v[skill] : precisionAt(offset + skill, sd);
      });
      this.centred.forEach((term, c) => {
        const [i, j, precision] = [terms.length + c, own.indexOf(term), term.sd ** -2];
        matrix[j * width + j] += precision;
        matrix[i * width + j] -= precision;
        matrix[i * width + i] += precision + (skill === 0 ? precisionAt(term.centre ?? 0) : 0);
      });
    });
  }

  /** Where term i, or a centre, lies in the arrowhead's vectors. */
  private placeOf(i: number, skill = 0): number {
    return (i < this.perSkill ? skill : this.skills - 1) * this.perSkill + i;
  }

  /** Multiplies a working vector by the covariance. */
  solve(vector: Float64Array): Float64Array {
    const { terms, centred, splits } = this;
    const firstCentre = this.placeOf(terms.length);
    const right = new Float64Array(firstCentre + centred.length);
    centred.forEach(({ centre = 0 }, c) => (right[firstCentre + c] = vector[centre]));
    terms.forEach(({ rows, segment: { offset } }, i) => {
      const split = splits[i];
      for (let r = 0; r < rows.length; r++) {
        const k = split ? split.parentOf[rows[r]] : r;
        const share = split ? split.h[rows[r]] / (split.D[k] * split.v[k]) : 1;
        right[this.placeOf(i, k)] += share * vector[offset + r];
      }
    });
    const found = this.system.solve(right);
    const solution = new Float64Array(vector.length);
    centred.forEach(({ centre = 0 }, c) => (solution[centre] = found[firstCentre + c]));
    terms.forEach(({ rows, segment: { offset } }, i) => {
      const split = splits[i];
      for (let r = 0; r < rows.length; r++) {
        if (!split) {
          solution[offset + r] = found[this.placeOf(i, r)];
          continue;
        }
        const k = split.parentOf[rows[r]];
        const alone = right[this.placeOf(i, k)] * split.v[k];
        const shift = alone + (found[this.placeOf(i, k)] - alone) / (split.D[k] * split.v[k]);
        solution[offset + r] = split.own[rows[r]] * vector[offset + r] + split.h[rows[r]] * shift;
      }
    });
    return solution;
  }

  variancesOf(term: Free): Variances {
    const { terms, centred, system, perSkill } = this;
    const i = terms.indexOf(term);
    const moments = Array.from({ length: i < perSkill ? this.skills : 1 }, (_, k) =>
      system.momentsOf(this.placeOf(i, k)),
    );
    const split = this.splits[i];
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
    const ofCentre = system.momentsOf(this.placeOf(centre)).variance;
    return {
      variance,
      determined: variance.map((x, k) =>
        determinedBy(x + ofCentre - 2 * moments[k].withShared[centre - perSkill]),
      ),
      shares: variance.map((_, k) => this.information.shareOf(k, term.into[0][0])),
    };
  }
}
