/**
 * The likelihood of answers with each student's levels summed out. For one student it is
 *
 *     Σ over kinds of student of weight(kind) × Π over their sequences of P(sequence | kind),
 *
 * where a kind is a rate type with a level of the prior, and each term's share is its posterior weight.
 * P(sequence | kind) comes from the engine's backward pass. Students who answer a skill alike share
 * that pass, and one pass for each rate type serves all levels of the prior.
 */
import { exponentiate, sumOf } from '../../../math/vectors.ts';
import {
  sequencesByStudent,
  distinctSequences,
  skillOfAnswers,
  type SkillSequences,
} from '../../../hmm/sequences.ts';
import { byName, type Tables } from '../../../hmm/values.ts';
import { HUGE, TINY } from '../../../math/underflow.ts';
import {
  backward,
  createMessages,
  forward,
  relativeLikelihood,
  type ClassedSequences,
  type Messages,
} from '../../../hmm/class-forward-backward.ts';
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

/** The distinct sequences. Both arrays are indexed by sequence × kinds + the kind's place in a posterior. */
interface Mixture extends ClassedSequences, Pick<SkillSequences, 'skill'> {
  readonly kinds: number;
  /** The sequence's `relativeLikelihood` for a kind of student. */
  readonly relative: Float64Array;
  /** The expected number of students of that kind who gave the sequence. */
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
  sequences: SkillSequences,
  students: number,
): (tables: LevelTables) => Expectation {
  const { copyOf, ...distinct } = distinctSequences(sequences);
  const sequencesOf = sequencesByStudent(sequences, students).map((own) =>
    own.map((c) => copyOf[c]),
  );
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
    transitionClass: skills,
    kinds,
    relative,
    expected,
  };
  const messages = types.map(() => createMessages(mixture));
  const posteriors = sequencesOf.map(() => new Float64Array(kinds));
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
    sequencesOf.forEach((own, student) => {
      const posterior = posteriors[student];
      posterior.set(logWeights);
      addEvidence(mixture, passes, own, posterior, products);
      logLikelihood += addPosterior(mixture, own, posterior);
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
  for (let sequence = 0; sequence < skill.length; sequence++) {
    backward(mixture, sequence, rates, messages);
    for (let level = 0, at = sequence * kinds + offset; level < priors.length; level++) {
      relative[at++] = relativeLikelihood(priors[level][skill[sequence]], messages.ratio[sequence]);
    }
  }
}

/** Adds to each kind's log-weight the log-likelihood of one student's sequences. */
function addEvidence(
  { kinds, relative }: Mixture,
  passes: readonly Pass[],
  own: readonly number[],
  logWeights: Float64Array,
  products: Float64Array,
): void {
  products.fill(1);
  for (const sequence of own) {
    for (let kind = 0, at = sequence * kinds; kind < kinds; kind++) {
      const product = (products[kind] *= relative[at++]);
      if (product > TINY && product < HUGE) continue;
      logWeights[kind] += Math.log(product);
      products[kind] = 1;
    }
  }
  for (const { offset, priors, messages } of passes) {
    let logIfUnknown = 0;
    for (const sequence of own) logIfUnknown += messages.logIfUnknown[sequence];
    for (let kind = offset; kind < offset + priors.length; kind++) {
      logWeights[kind] += logIfUnknown + Math.log(products[kind]);
    }
  }
}

/** Turns a student's log-weights into a posterior, adds it to their sequences, and returns the log-likelihood. */
function addPosterior(
  { kinds, expected }: Mixture,
  own: readonly number[],
  weights: Float64Array,
): number {
  const logFactor = exponentiate(weights);
  const total = sumOf(weights);
  for (let kind = 0; kind < kinds; kind++) weights[kind] /= total;
  for (const sequence of own) {
    for (let kind = 0, at = sequence * kinds; kind < kinds; kind++) expected[at++] += weights[kind];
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
  for (let sequence = 0; sequence < skill.length; sequence++) {
    const k = skill[sequence];
    let unknown = 0;
    let known = 0;
    for (let level = 0, at = sequence * kinds + offset; level < priors.length; level++, at++) {
      const share = expected[at] / relative[at];
      const startsUnknown = share * (1 - priors[level][k]);
      const startsKnown = share * priors[level][k] * messages.ratio[sequence];
      priorCounts[level][2 * k] += startsUnknown;
      priorCounts[level][2 * k + 1] += startsKnown;
      unknown += startsUnknown;
      known += startsKnown;
    }
    if (unknown + known > NEGLIGIBLE)
      forward(mixture, sequence, messages, [unknown, known], counts);
  }
}
