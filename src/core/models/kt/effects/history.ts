/** What a student's own record says about their next answer, besides what they know. */

/** In the order that `covariatesOf` gives them. */
export const COVARIATES = ['gap', 'rights', 'wrongs', 'last'] as const;
export type Covariate = (typeof COVARIATES)[number];

/** Counts stop here, so that no record takes a forecast far past what a fit has seen. */
const MOST = { gap: 1000, repeats: 15 };
const BASE = MOST.repeats + 1;

/** A situation is a whole number from 0 to below this, and the first has no covariates. */
export const SITUATIONS = MOST.gap + 3 * BASE * BASE;

/** The situation of the learning and forgetting between two answers that are `steps` apart. */
export function gapSituation(steps: number): number {
  return Math.min(steps, MOST.gap) - 1;
}

/** ln(gap), ln(1 + earlier rights on the item), the same for wrongs, and ±1 for the last answer. */
export function covariatesOf(situation: number): number[] {
  if (situation < MOST.gap) return [Math.log1p(situation), 0, 0, 0];
  const counts = Math.floor((situation - MOST.gap) / 3);
  const last = ((situation - MOST.gap) % 3) - 1;
  return [0, Math.log1p(Math.floor(counts / BASE)), Math.log1p(counts % BASE), last];
}

export class History {
  /** By item: rights × BASE + wrongs. */
  private readonly counts = new Map<number, number>();
  private last = 0;

  /** The situation of an answer to `item` now. */
  situationOf(item: number): number {
    return MOST.gap + 3 * (this.counts.get(item) ?? 0) + this.last + 1;
  }

  record(item: number, correct: number): void {
    const counts = this.counts.get(item) ?? 0;
    const unit = correct ? BASE : 1;
    if (Math.floor(counts / unit) % BASE < MOST.repeats) this.counts.set(item, counts + unit);
    this.last = 2 * correct - 1;
  }
}
