/** One round of LFA's search (Cen, Koedinger & Junker 2006) over splits and merges, and over retags too. */
import { gammaln } from 'simple-statistics';
import type { Dataset } from '../../data/dataset.ts';
import type { Factor } from '../../data/read/other-columns.ts';
import type { Report } from '../../runner.ts';
import { quoted } from '../../text/wording.ts';
import { fitLog, type Fitted } from './backfit.ts';
import { afterRightAndWrong, carryOverScores, retagOf, shareRight } from './carry-over.ts';
import { freshSkill, type Change, type Finding } from './changes.ts';
import { partsByAnswers, partsByFactors, type Part } from './partitions.ts';
import { answersAmong, interceptPenalty } from './transfer.ts';

export interface PracticeSearch {
  readonly data: Dataset;
  readonly factors: readonly Factor[];
  /** Whether some items need several skills. A retag is then proposed on less evidence. */
  readonly linked: boolean;
  /** Whether an item may gain a skill beside those that it has. */
  readonly several: boolean;
}

/** Of merges and of retags, only this many are fitted: those with the highest score statistics. */
const MOST_TRIED = 60;
/** A split is refined by moving one item at a time, until its fits have read this many answers. */
const LOCAL_SEARCH_BUDGET = 200_000;
/** For each skill of a merge, and for the item of a retag. */
const LEAST_ANSWERS = { merge: 50, retag: 20 };
/** In log-likelihood. The logarithm of the number of possible changes of that kind is added. */
const PENALTY = { split: 2.8, merge: 2, retag: 4 };

/** Where items need several skills, a retag that gains this much goes on to the chosen model. */
const LEAST_LINKED_GAIN = 4;
const MOST_PROPOSED = 40;

type Items = readonly number[];

type Round = PracticeSearch & Fitted;

interface Candidate {
  readonly skills: readonly number[];
  readonly change: Change;
  readonly gain: number;
  readonly penalty: number;
  readonly evidence: () => string;
}

const toggled = (items: Items, j: number): Items =>
  items.includes(j) ? items.filter((other) => other !== j) : [...items, j];

function splits({ data, factors, log, itemsOf, trial }: Round, k: number): Candidate[] {
  const { q } = data;
  const all = itemsOf[k];
  if (all.length < 2) return [];
  const { subset, standing, gainOf } = trial([k]);
  const sidesOf = (items: Items): [Items, Items] => {
    const taken = new Set(items);
    return [all.filter((j) => taken.has(j)), all.filter((j) => !taken.has(j))];
  };
  const byFactors = partsByFactors(data, all, factors);
  const candidate = ({ items, by }: Part): Candidate & Part => {
    const sides = sidesOf(items);
    const [part, rest] = by || 2 * items.length <= all.length ? sides : sides.toReversed();
    const choices = by
      ? Math.log(byFactors.length)
      : gammaln(all.length + 1) - gammaln(part.length + 1) - gammaln(rest.length + 1);
    const into = freshSkill(q, by ? `${q.skills[k]} (${by[1]})` : q.skills[k]);
    return {
      skills: [k],
      items,
      change: { kind: 'split', skill: q.skills[k], items: part.map((j) => q.items[j]), into },
      gain: part.length > 0 ? gainOf([part, rest]) : -Infinity,
      penalty: PENALTY.split + Math.log(q.skills.length) + choices,
      evidence: () =>
        `${by ? `These have ${quoted(by[1])} in column ${quoted(by[0])}. ` : ''}They have ${shareRight(log, part)} right, and the rest ${shareRight(log, rest)}. Within each part, ${afterRightAndWrong(log, [part, part], [rest, rest])}. Across the parts, ${afterRightAndWrong(log, [part, rest], [rest, part])}.`,
    };
  };
  const localSearch = (start: Items): Candidate => {
    let best = candidate({ items: start });
    const turns = LOCAL_SEARCH_BUDGET / subset.answers.length;
    for (let turn = 0, idle = 0; idle < all.length && turn < turns; turn++, idle++) {
      const next = candidate({ items: toggled(best.items, all[turn % all.length]) });
      if (next.gain > best.gain) [best, idle] = [next, 0];
    }
    return best;
  };
  return [...byFactors.map(candidate), ...partsByAnswers(log, subset, standing).map(localSearch)];
}

const likeliest = <T extends { score: number }>(options: readonly T[]): T[] =>
  options.toSorted((x, y) => y.score - x.score).slice(0, MOST_TRIED);

/** A merge gets no credit for its fewer parameters: two skills may look alike and still not transfer. */
function merges({ data: { q }, log, itemsOf, miss, trial }: Round): Candidate[] {
  const scoreOf = carryOverScores(log, miss, q.skills.length, (j) => q.skillsOf[j]);
  const pairs = q.skills.flatMap((_, y) =>
    likeliest(
      Array.from({ length: y }, (_none, x) => ({ x, y, score: scoreOf(x, y) + scoreOf(y, x) })),
    ),
  );
  const isCommon = itemsOf.map((items) => answersAmong(log, items).length >= LEAST_ANSWERS.merge);
  return likeliest(pairs.filter(({ x, y }) => isCommon[x] && isCommon[y])).map(({ x, y }) => {
    const { subset, gainOf } = trial([x, y]);
    const [one, other, skills] = [itemsOf[x], itemsOf[y], [q.skills[x], q.skills[y]]];
    return {
      skills: [x, y],
      change: { kind: 'merge', skills, into: freshSkill(q, skills.join(' + ')) },
      gain: gainOf([subset.items]) - interceptPenalty(log, subset),
      penalty: PENALTY.merge + Math.log(q.skills.length - 1),
      evidence: () =>
        `They have ${shareRight(log, one)} and ${shareRight(log, other)} right. Within each, ${afterRightAndWrong(log, [one, one], [other, other])}. From one to the other, ${afterRightAndWrong(log, [one, other], [other, one])}.`,
    };
  });
}

function retags({ data: { q }, several, log, itemsOf, miss, trial }: Round): Candidate[] {
  const common = [...q.items.keys()].filter((j) => log.answersTo[j].length >= LEAST_ANSWERS.retag);
  const groupOf = new Map(common.map((j, group) => [j, [group]]));
  const scoreOf = carryOverScores(log, miss, common.length, (j) => groupOf.get(j) ?? []);
  const options = common.flatMap((j, group) => {
    const own = q.skillsOf[j];
    const spare = own.filter((k) => itemsOf[k].length > 1);
    const [{ k: add } = { k: -1 }] = likeliest(
      q.skills.flatMap((_, k) => (own.includes(k) ? [] : [{ k, score: scoreOf(group, k) }])),
    );
    const flips = [
      ...(own.length > 1 ? spare.map((k) => [k]) : []),
      ...(add < 0 ? [] : [...spare.map((k) => [k, add]), ...(several ? [[add]] : [])]),
    ];
    const signedScore = (k: number): number => (own.includes(k) ? -1 : 1) * scoreOf(group, k);
    return flips.map((skills) => ({
      j,
      skills,
      score: skills.reduce((sum, k) => sum + signedScore(k), 0) / Math.sqrt(skills.length),
    }));
  });
  return likeliest(options).map(({ j, skills }) => ({
    ...retagOf(log, itemsOf, j, skills),
    skills,
    gain: trial(skills).gainOf(skills.map((k) => toggled(itemsOf[k], j))),
    penalty: PENALTY.retag + Math.log(common.length * q.skills.length),
  }));
}

export interface Proposal extends Pick<Candidate, 'skills' | 'penalty'> {
  readonly finding: Finding;
  /** Set where its gain was below its penalty once the items' difficulties were allowed for. */
  readonly doubtful: boolean;
}

/** The changes that gain more than their penalties, best first, each with the skills that it touches. */
export function searchPractice(search: PracticeSearch, report: Report = () => {}): Proposal[] {
  const round = { ...search, ...fitLog(search.data) };
  const stages = [
    ...round.itemsOf.map((_, k) => () => splits(round, k)),
    () => merges(round),
    () => retags(round),
  ];
  const ranked = stages
    .flatMap((stage, at) => {
      report(at / stages.length);
      return stage();
    })
    .filter(
      ({ change, gain, penalty }) =>
        gain > (search.linked && change.kind === 'retag' ? LEAST_LINKED_GAIN : penalty),
    )
    .toSorted((x, y) => y.gain - y.penalty - (x.gain - x.penalty));
  // Two starts often end at one split.
  return ranked
    .filter(({ gain }, at) => gain !== ranked[at - 1]?.gain)
    .slice(0, MOST_PROPOSED)
    .map(({ change, skills, gain, penalty, evidence }) => ({
      finding: { ...change, evidence: evidence(), logLikelihood: gain },
      skills,
      penalty,
      doubtful: gain <= penalty,
    }));
}
