import type { QMatrix } from '../../data/qmatrix.ts';
import type { Feature, Form } from './features.ts';

/** Takes one term of the log-odds: which feature, which of its weights, and what that multiplies. */
type Visit = (feature: number, key: number, level: number) => void;

/** Fails and then wins. */
type Tally = [number, number];

const NONE: Readonly<Tally> = [0, 0];

/**
 * One student's wins and fails so far. Each later step that is counted with them multiplies them by
 * `decay`, so that recent steps count for more and the two together stay below 1 / (1 − decay).
 */
export class Counts {
  private readonly q: QMatrix;
  private readonly form: Form;
  private readonly bySkill: (Tally | undefined)[] = [];
  private readonly byItem?: Map<number, Tally>;
  private readonly inAll: Tally = [0, 0];

  constructor(q: QMatrix, form: Form) {
    this.q = q;
    this.form = form;
    if (form.features.some(({ over }) => over === 'item')) this.byItem = new Map();
  }

  /** Visits the terms of an answer to `item` that are not 0. */
  terms(item: number, visit: Visit): void {
    const { features } = this.form;
    for (let f = 0; f < features.length; f++) {
      const feature = features[f];
      if (feature.over === 'skill') {
        for (const k of this.q.skillsOf[item]) visitTerm(visit, f, feature, k, this.bySkill[k]);
      } else {
        const tally = feature.over === 'item' ? this.byItem?.get(item) : this.inAll;
        visitTerm(visit, f, feature, feature.spec.per === 'item' ? item : 0, tally);
      }
    }
  }

  record(item: number, correct: number): void {
    for (const k of this.q.skillsOf[item]) this.bySkill[k] = this.added(correct, this.bySkill[k]);
    this.byItem?.set(item, this.added(correct, this.byItem.get(item)));
    this.added(correct, this.inAll);
  }

  private added(correct: number, tally: Tally = [0, 0]): Tally {
    tally[0] = this.form.decay * tally[0] + 1 - correct;
    tally[1] = this.form.decay * tally[1] + correct;
    return tally;
  }
}

function visitTerm(visit: Visit, at: number, { level }: Feature, key: number, tally = NONE): void {
  const value = level ? level(tally[1], tally[0]) : 1;
  if (value !== 0) visit(at, key, value);
}
