/** Classical item analysis. It needs no model, and counts each student's first try at an item. */
import { median, sum } from 'simple-statistics';
import type { Dataset } from './dataset.ts';

export interface ItemSummary {
  readonly item: string;
  /** Of all the answers to it, repeats included. */
  readonly right: number;
  readonly answers: number;
  /** The correlation of a first try with the student's other items. Null where either never varies. */
  readonly discrimination: number | null;
  /** Set where students who do well on related items clearly do worse on this one. */
  readonly suspectKey: boolean;
}

/** In the check of a key, an item on other skills counts for this much of one on the same skills. */
const UNRELATED_WEIGHT = 0.25;
/** A weaker negative correlation is a poor question, however many students show it. */
const SUSPECT_BELOW = -0.1;
/**
 * How clearly negative it must be, by how many other signs there are: the skill's other items agree
 * with one another, and this one's share right is far below theirs.
 */
const LEAST_Z = [2.2, 0.9, 0.5];
const LEAST_AGREEMENT = 0.12;
const LEAST_DROP = 0.3;
const USUAL_ITEMS = 15;
const LEAST_STUDENTS = 5;

class Correlation {
  count = 0;
  readonly #sums = { x: 0, y: 0, xx: 0, yy: 0, xy: 0 };

  add(x: number, y: number): void {
    const sums = this.#sums;
    this.count++;
    sums.x += x;
    sums.y += y;
    sums.xx += x * x;
    sums.yy += y * y;
    sums.xy += x * y;
  }

  get value(): number | null {
    const { x, y, xx, yy, xy } = this.#sums;
    const [vx, vy] = [xx - (x * x) / this.count, yy - (y * y) / this.count];
    if (this.count < LEAST_STUDENTS || Math.min(vx, vy) < 1e-9) return null;
    return (xy - (x * y) / this.count) / Math.sqrt(vx * vy);
  }
}

/** For each student, the positions of their first answer to each item. */
export function firstTries({ students, start, item, q }: Dataset): number[][] {
  const seenBy = new Int32Array(q.items.length).fill(-1);
  return students.map((_, n) => {
    const tries: number[] = [];
    for (let i = start[n]; i < start[n + 1]; i++) {
      if (seenBy[item[i]] !== n) tries.push(i);
      seenBy[item[i]] = n;
    }
    return tries;
  });
}

/** For each item, the count of some answers, and how many of them are right. */
export function tallyItems(
  { q, item, correct }: Dataset,
  positions: Iterable<number> = item.keys(),
): { right: number; answers: number }[] {
  const tallies = q.items.map(() => ({ right: 0, answers: 0 }));
  for (const i of positions) {
    tallies[item[i]].right += correct[i];
    tallies[item[i]].answers++;
  }
  return tallies;
}

/**
 * Discrimination is the item-rest correlation. The rest is a mean of departures from each item's
 * share of right answers, so that students who met different items can be compared.
 */
export function analyseItems(data: Dataset): ItemSummary[] {
  const { q, item, correct } = data;
  const tries = firstTries(data);
  const shares = tallyItems(data, tries.flat()).map(({ right, answers }) => right / answers);
  const departure = (i: number): number => correct[i] - shares[item[i]];
  const [withRest, withRelated] = [0, 1].map(() => q.items.map(() => new Correlation()));
  for (const own of tries.filter(({ length }) => length > 1)) {
    const bySkill = new Map<number, { sum: number; count: number }>();
    for (const i of own) {
      for (const k of q.skillsOf[item[i]]) {
        const { sum = 0, count = 0 } = bySkill.get(k) ?? {};
        bySkill.set(k, { sum: sum + departure(i), count: count + 1 });
      }
    }
    const total = own.reduce((sum, i) => sum + departure(i), 0);
    for (const i of own) {
      const [rest, others, skills] = [total - departure(i), own.length - 1, q.skillsOf[item[i]]];
      const share = (1 - UNRELATED_WEIGHT) / skills.length;
      let [related, weight] = [UNRELATED_WEIGHT * rest, UNRELATED_WEIGHT * others];
      for (const k of skills) {
        const { sum = 0, count = 0 } = bySkill.get(k) ?? {};
        related += share * (sum - departure(i));
        weight += share * (count - 1);
      }
      withRest[item[i]].add(correct[i], rest / others);
      withRelated[item[i]].add(correct[i], related / weight);
    }
  }
  // The more items there are, the further the worst of them strays by chance.
  const crowding = Math.sqrt(2 * Math.log(Math.max(1, q.items.length / USUAL_ITEMS)));
  const itemsOf = q.skills.map((): number[] => []);
  q.skillsOf.forEach(([k], j) => itemsOf[k].push(j));
  const usual = itemsOf.map((own) => (own.length > 0 ? median(own.map((j) => shares[j])) : 0));
  const agreement = itemsOf.map((own) => sum(own.map((j) => withRelated[j].value ?? 0)));
  return tallyItems(data).map((tally, j) => {
    const [{ value, count }, [k]] = [withRelated[j], q.skillsOf[j]];
    const othersAgree = agreement[k] - (value ?? 0) > LEAST_AGREEMENT * (itemsOf[k].length - 1);
    const outlying = shares[j] < 0.5 && usual[k] - shares[j] > LEAST_DROP;
    const z = Math.max(crowding, LEAST_Z[Number(othersAgree) + Number(outlying)]);
    return {
      item: q.items[j],
      ...tally,
      discrimination: withRest[j].value,
      suspectKey: value !== null && value < Math.min(SUSPECT_BELOW, -z / Math.sqrt(count - 1)),
    };
  });
}
