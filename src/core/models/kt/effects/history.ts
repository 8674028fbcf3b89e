/** What a student's own record says about their next answer, besides what they know. */
import type { QMatrix } from '../../../data/qmatrix.ts';
import { clamp } from '../../../math/clamp.ts';

/** In the order that `covariatesOf` gives them. The first moves learn and forget, and the rest guess and slip. */
export const COVARIATES = ['gap', 'rights', 'wrongs', 'last', 'related'] as const;
export type Covariate = (typeof COVARIATES)[number];

/** Each stops here, so that no record takes a forecast far past what a fit has seen. `related` is in tenths. */
const MOST = { gap: 1000, repeats: 15, related: 40 };
const BASE = MOST.repeats + 1;

/** A situation numbers a set of covariates, from 0 to below this. In the first, all are 0. */
export const SITUATIONS = MOST.gap + 3 * BASE * BASE * (2 * MOST.related + 1);

/** The situation of the learning and forgetting between two answers that are `steps` apart. */
export function gapSituation(steps: number): number {
  return Math.min(steps, MOST.gap) - 1;
}

/** ln(gap); ln(1 + earlier rights on the item), and the same for wrongs; ±1 for the last answer; `relatedTo`. */
export function covariatesOf(situation: number): number[] {
  if (situation < MOST.gap) return [Math.log1p(situation), 0, 0, 0, 0];
  const digit = (unit: number, base: number): number =>
    Math.floor((situation - MOST.gap) / unit) % base;
  const [wrongs, rights] = [digit(3, BASE), digit(3 * BASE, BASE)];
  const related = digit(3 * BASE * BASE, Infinity) - MOST.related;
  return [0, Math.log1p(rights), Math.log1p(wrongs), digit(1, 3) - 1, related / 10];
}

export interface Skills {
  /** Each item's skill set. */
  readonly skillOf: Int32Array;
  /** Each item's own skills. Absent where no item has several. */
  readonly skillsOf?: QMatrix['skillsOf'];
}

/** Numbers of answers, by 2 × key + the answer. */
type Tally = Map<number, number>;

export class History {
  private readonly skills: Skills;
  /** By item: rights × BASE + wrongs. */
  private readonly counts = new Map<number, number>();
  private readonly bySkill: Tally = new Map();
  private readonly bySet: Tally = new Map();
  private last = 0;

  constructor(skills: Skills) {
    this.skills = skills;
  }

  /** The situation of an answer to `item` now. */
  situationOf(item: number): number {
    const tenths = clamp(Math.round(10 * this.relatedTo(item)), -MOST.related, MOST.related);
    const counts = (tenths + MOST.related) * BASE * BASE + (this.counts.get(item) ?? 0);
    return MOST.gap + 3 * counts + this.last + 1;
  }

  record(item: number, correct: number): void {
    const counts = this.counts.get(item) ?? 0;
    const unit = correct ? BASE : 1;
    if (Math.floor(counts / unit) % BASE < MOST.repeats) this.counts.set(item, counts + unit);
    this.last = 2 * correct - 1;
    const { skillOf, skillsOf } = this.skills;
    if (!skillsOf) return;
    add(this.bySet, 2 * skillOf[item] + correct);
    for (const skill of skillsOf[item]) add(this.bySkill, 2 * skill + correct);
  }

  /**
   * Each skill set has a state of its own, so this is how an item's skills carry over from other sets:
   * Σ ln((1 + rights) / (1 + wrongs)) / √skills, over its skills, counting their answers in those sets.
   */
  private relatedTo(item: number): number {
    const { skillOf, skillsOf } = this.skills;
    if (!skillsOf) return 0;
    const elsewhere = (skill: number, y: number): number =>
      (this.bySkill.get(2 * skill + y) ?? 0) - (this.bySet.get(2 * skillOf[item] + y) ?? 0);
    let sum = 0;
    for (const skill of skillsOf[item])
      sum += Math.log((1 + elsewhere(skill, 1)) / (1 + elsewhere(skill, 0)));
    return sum / Math.sqrt(skillsOf[item].length);
  }
}

function add(tally: Tally, key: number): void {
  tally.set(key, (tally.get(key) ?? 0) + 1);
}
