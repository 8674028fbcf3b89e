import type { Column } from '../../inference/problem.ts';
import { oddsAgainst, OGIVE_SCALE } from '../../math/logistic.ts';
import { BUNDLE, type Cohort } from './cohorts.ts';
import { answerChance, type Curves } from './curves.ts';

/** Nodes are multiples of a power of 2, so this makes them integers, which a Map finds fastest. */
const KEYS_PER_UNIT = 2 ** 20;

/** A cohort's items at one value of θ. `logChances` and `expected` are indexed by cell. */
export interface Row {
  readonly odds: Float64Array;
  readonly logChances: Float64Array;
  /** The E-step's expected number of each answer from students at this θ. */
  readonly expected: Float64Array;
}

const cellCount = ({ items, bundles }: Cohort): number =>
  2 * items.length + bundles.length / BUNDLE;

/** Item curves at whichever nodes are asked for, each computed once. Its memory is reused. */
export class CurveTable {
  private readonly rows = new Map<number, Row>();
  private readonly pool: Row[] = [];
  private cohort: Cohort;
  private readonly curves: Curves<Column>;
  private readonly width: number;

  constructor(curves: Curves<Column>, cohorts: readonly Cohort[]) {
    this.curves = curves;
    this.cohort = cohorts[0];
    this.width = cohorts.reduce((most, cohort) => Math.max(most, cellCount(cohort)), 0);
  }

  open(cohort: Cohort): void {
    this.cohort = cohort;
    this.rows.clear();
  }

  rowAt(theta: number): Row {
    const key = (theta * KEYS_PER_UNIT) | 0;
    return this.rows.get(key) ?? this.addRow(key);
  }

  private addRow(key: number): Row {
    const theta = key / KEYS_PER_UNIT;
    const { cohort, width } = this;
    const { items, bundles } = cohort;
    const { a, b, c } = this.curves;
    const row = (this.pool[this.rows.size] ??= {
      odds: new Float64Array(width >> 1),
      logChances: new Float64Array(width),
      expected: new Float64Array(width),
    });
    row.expected.fill(0, 0, cellCount(cohort));
    for (let i = 0; i < items.length; i++) {
      const j = items[i];
      const odds = (row.odds[i] = oddsAgainst(theta, a.value[j], b.value[j]));
      row.logChances[2 * i] = Math.log(answerChance(odds, c.value[j], 0));
      row.logChances[2 * i + 1] = Math.log(answerChance(odds, c.value[j], 1));
    }
    for (let at = 0, cell = 2 * items.length; at < bundles.length; cell++) {
      let sum = 0;
      for (const end = at + BUNDLE; at < end; at++) sum += row.logChances[bundles[at]];
      row.logChances[cell] = sum;
    }
    this.rows.set(key, row);
    return row;
  }

  /** Adds the score and the information of the expected answers to the curves' columns. */
  close(): void {
    const { items, bundles } = this.cohort;
    const { a, b, c } = this.curves;
    for (const [key, { odds, expected }] of this.rows) {
      for (let at = 0, cell = 2 * items.length; at < bundles.length; cell++) {
        for (const end = at + BUNDLE; at < end; at++) expected[bundles[at]] += expected[cell];
      }
      for (let i = 0; i < items.length; i++) {
        const right = expected[2 * i + 1];
        const total = expected[2 * i] + right;
        if (total === 0) continue;
        const j = items[i];
        const chance = answerChance(odds[i], c.value[j], 1);
        const miss = answerChance(odds[i], c.value[j], 0);
        // Derivatives of logit P, by which the score is the residual and the information is nPQ.
        const byLogit = 1 / (1 + c.value[j] * odds[i]);
        const byA = byLogit * OGIVE_SCALE * (key / KEYS_PER_UNIT - b.value[j]);
        const byB = -byLogit * OGIVE_SCALE * a.value[j];
        const byC = 1 / (chance * (1 - c.value[j]));
        const residual = right * miss - expected[2 * i] * chance;
        const information = total * chance * miss;
        a.gradient[j] += residual * byA;
        b.gradient[j] += residual * byB;
        c.gradient[j] += residual * byC;
        a.curvature[j] += information * byA * byA;
        b.curvature[j] += information * byB * byB;
        c.curvature[j] += information * byC * byC;
      }
    }
  }
}
