/**
 * The likelihood of answers with each student's levels summed out. Students who answer a skill alike
 * share its passes, and one pass for each type of rates serves all levels of the prior.
 */
import { exponentiate, sumOf } from '../../../estimation/vectors.ts';
import { chainsByStudent, distinctChains, skillOfAnswers, type Chains } from '../chains.ts';
import { byName } from '../engine/values.ts';
import {
  backward,
  createMessages,
  forward,
  relativeLikelihood,
  SMALL,
  type IndexedChains,
  type Messages,
} from '../forward-backward.ts';
import type { Tables } from '../tables.ts';
import { rateTypes, tablesAt, type LevelTables, type Population } from './population.ts';

/** A posterior weight below this adds nothing that a gradient could show. */
const NEGLIGIBLE = 1e-12;

export interface Expectation {
  readonly logLikelihood: number;
  /** For each level's table, its expected counts as `forward` lays them out. */
  readonly counts: LevelTables;
  /** Each student's weights by kind, rate type × prior levels + prior level, until the next call. */
  readonly posteriors: readonly Float64Array[];
}

/** The distinct chains. Both arrays are indexed by chain × kinds + the kind's place in a posterior. */
interface Mixture extends IndexedChains, Pick<Chains, 'skill'> {
  readonly kinds: number;
  /** The chain's `relativeLikelihood` for a kind of student. */
  readonly relative: Float64Array;
  /** The expected number of students of that kind who gave the chain. */
  readonly expected: Float64Array;
}

/** One rate type, whose kinds begin at `offset` in a posterior and differ in their prior. */
interface Pass {
  readonly offset: number;
  readonly priors: readonly Float64Array[];
  readonly rates: Tables;
  readonly messages: Messages;
}

export function mixtureOf(
  population: Population,
  chains: Chains,
  students: number,
): (tables: LevelTables) => Expectation {
  const { copyOf, ...distinct } = distinctChains(chains);
  const chainsOf = chainsByStudent(chains, students).map((own) => own.map((c) => copyOf[c]));
  const types = rateTypes(population);
  const logWeights = Float64Array.from(
    types.flatMap(({ weight }) =>
      Array.from(population.prior.levels.weights, (w) => Math.log(weight * w)),
    ),
  );
  const kinds = logWeights.length;
  const [relative, expected] = [0, 1].map(() => new Float64Array(distinct.skill.length * kinds));
  const skills = skillOfAnswers(distinct);
  const mixture = {
    ...distinct,
    answerClass: skills,
    moveClass: skills,
    kinds,
    relative,
    expected,
  };
  const messages = types.map(() => createMessages(mixture));
  const posteriors = chainsOf.map(() => new Float64Array(kinds));
  const products = new Float64Array(kinds);
  return (tables) => {
    const passes = types.map((type, r) => ({
      offset: r * tables.prior.length,
      priors: tables.prior,
      rates: tablesAt(tables, type),
      messages: messages[r],
    }));
    for (const pass of passes) passBackward(mixture, pass);
    expected.fill(0);
    let logLikelihood = 0;
    chainsOf.forEach((own, student) => {
      const posterior = posteriors[student];
      posterior.set(logWeights);
      addEvidence(mixture, passes, own, posterior, products);
      logLikelihood += shareOut(mixture, own, posterior);
    });
    const counts = byName((name) => tables[name].map(({ length }) => new Float64Array(2 * length)));
    passes.forEach((pass, r) =>
      passForward(mixture, pass, tablesAt(counts, types[r]), counts.prior),
    );
    return { logLikelihood, counts, posteriors };
  };
}

function passBackward(mixture: Mixture, { offset, priors, rates, messages }: Pass): void {
  const { skill, kinds, relative } = mixture;
  for (let chain = 0; chain < skill.length; chain++) {
    backward(mixture, chain, rates, messages);
    for (let level = 0, at = chain * kinds + offset; level < priors.length; level++) {
      relative[at++] = relativeLikelihood(priors[level][skill[chain]], messages.ratio[chain]);
    }
  }
}

/** Adds to each kind's log-weight the log-likelihood of one student's chains. */
function addEvidence(
  { kinds, relative }: Mixture,
  passes: readonly Pass[],
  own: readonly number[],
  logWeights: Float64Array,
  products: Float64Array,
): void {
  products.fill(1);
  for (const chain of own) {
    for (let kind = 0, at = chain * kinds; kind < kinds; kind++) {
      const product = (products[kind] *= relative[at++]);
      if (product > SMALL && product < 1 / SMALL) continue;
      logWeights[kind] += Math.log(product);
      products[kind] = 1;
    }
  }
  for (const { offset, priors, messages } of passes) {
    let logIfUnknown = 0;
    for (const chain of own) logIfUnknown += messages.logIfUnknown[chain];
    for (let kind = offset; kind < offset + priors.length; kind++) {
      logWeights[kind] += logIfUnknown + Math.log(products[kind]);
    }
  }
}

/** Turns a student's log-weights into a posterior, adds it to their chains, and returns the log-likelihood. */
function shareOut(
  { kinds, expected }: Mixture,
  own: readonly number[],
  weights: Float64Array,
): number {
  const logFactor = exponentiate(weights);
  const total = sumOf(weights);
  for (let kind = 0; kind < kinds; kind++) weights[kind] /= total;
  for (const chain of own) {
    for (let kind = 0, at = chain * kinds; kind < kinds; kind++) expected[at++] += weights[kind];
  }
  return logFactor + Math.log(total);
}

function passForward(
  mixture: Mixture,
  { offset, priors, messages }: Pass,
  counts: Tables,
  priorCounts: readonly Float64Array[],
): void {
  const { skill, kinds, relative, expected } = mixture;
  for (let chain = 0; chain < skill.length; chain++) {
    const k = skill[chain];
    let unknown = 0;
    let known = 0;
    for (let level = 0, at = chain * kinds + offset; level < priors.length; level++, at++) {
      const share = expected[at] / relative[at];
      const startsUnknown = share * (1 - priors[level][k]);
      const startsKnown = share * priors[level][k] * messages.ratio[chain];
      priorCounts[level][2 * k] += startsUnknown;
      priorCounts[level][2 * k + 1] += startsKnown;
      unknown += startsUnknown;
      known += startsKnown;
    }
    if (unknown + known > NEGLIGIBLE) forward(mixture, chain, messages, [unknown, known], counts);
  }
}
