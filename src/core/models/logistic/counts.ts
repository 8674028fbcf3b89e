import type { QMatrix } from '../../data/qmatrix.ts';
import type { Feature, Form } from './features.ts';

/** Takes one term of the log-odds: which feature, which of its weights, and what that multiplies. */
type Visit = (feature: number, key: number, level: number) => void;

const NONE = [0, 0];
const ONLY = [0];

/**
 * One student's fails and wins so far. Each later step that is counted with them multiplies them by
 * `decay`, so that recent steps count for more and the two together stay below 1 / (1 − decay).
 */
export class Counts {
  private readonly q: QMatrix;
  private readonly form: Form;
  private readonly tallies = new Map<Feature['over'], Map<number, number[]>>();
  private readonly byFeature: readonly Map<number, number[]>[];

  constructor(q: QMatrix, form: Form) {
    this.q = q;
    this.form = form;
    this.byFeature = form.features.map(({ over }) => {
      const tally = this.tallies.get(over) ?? new Map<number, number[]>();
      this.tallies.set(over, tally);
      return tally;
    });
  }

  private keysOf(over: Feature['over'], item: number): readonly number[] {
    return over === 'skill' ? this.q.skillsOf[item] : over === 'item' ? [item] : ONLY;
  }

  /** Visits the terms of an answer to `item` that are not 0. */
  terms(item: number, visit: Visit): void {
    const { features } = this.form;
    for (let f = 0; f < features.length; f++) {
      const { spec, over, level } = features[f];
      for (const key of this.keysOf(over, item)) {
        const counts = (level && this.byFeature[f].get(key)) ?? NONE;
        const value = level ? level(counts[1], counts[0]) : 1;
        if (value !== 0) visit(f, spec.per === 'model' ? 0 : key, value);
      }
    }
  }

  record(item: number, correct: number): void {
    const { decay } = this.form;
    this.tallies.forEach((tally, over) => {
      for (const key of this.keysOf(over, item)) {
        const counts = tally.get(key) ?? NONE;
        tally.set(key, [decay * counts[0] + 1 - correct, decay * counts[1] + correct]);
      }
    });
  }
}
