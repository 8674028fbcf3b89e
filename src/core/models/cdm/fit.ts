import { sum } from 'simple-statistics';
import type { Dataset } from '../../data/dataset.ts';
import { estimate, joinEstimations } from '../../inference/estimate.ts';
import { logLikelihoodAt, type Block } from '../../inference/problem.ts';
import { logit, OGIVE_SCALE } from '../../math/logistic.ts';
import { Z_95 } from '../../math/proportion.ts';
import { momentsOf } from '../../math/quadrature.ts';
import type { Report } from '../../runner.ts';
import { splitNames } from '../base/compound-keys.ts';
import { fitSkill } from '../../hmm/fit-skill.ts';
import type { Estimate, Estimation, FitOptions } from '../../inference/types.ts';
import { toParameters, type Parameters } from '../../inference/parameters.ts';
import { countUses, statedIn, withBorrowing, withSharedValues } from '../base/pooling.ts';
import { proficiencyEstimates } from '../irt/proficiency.ts';
import type { Group } from './likelihood/groups.ts';
import { likelihoodOf, partsOf, type Part } from './parts.ts';
import { specsOf } from './base/specs.ts';
import { THETA_GRID } from './base/start.ts';
import { trackedDesign, type Structure } from './base/structure.ts';
import { filterNotices } from './tracer.ts';
import { spanTwins, twinSkills } from '../base/twins.ts';

/** Smaller classes often leave several local maxima, as the LLM does at any size. */
const MANY_STUDENTS = 200;
/**
 * With many answers `a` and `b` lie on a long ridge, which the optimiser would follow far past any
 * gain that matters. So there the search ends at a gain in log-likelihood for each answer.
 */
const MANY_ANSWERS = 20_000;
const GAIN_PER_ANSWER = 3e-9;
const FACTORED =
  'With this many answers on linked skills, the fit uses a close approximation: it treats the skills as independent after each answer.';
/** A second start. A few students who hardly learn often explain long practice as well as many who do. */
const SLOW_LEARNING = 0.02;

function proficiencies(part: Part, data: Dataset, parameters: Parameters): Estimate[] {
  const { nodes } = THETA_GRID;
  // A posterior that falls on one node could lie anywhere up to the next.
  const leastVariance = ((nodes[1] - nodes[0]) / Z_95) ** 2;
  const posteriors = data.students.map(() => ({ mean: 0, variance: 1 }));
  const marginal = likelihoodOf(part, {
    onProficiency(student, weights) {
      const { mean, variance } = momentsOf({ nodes, weights });
      posteriors[student] = { mean, variance: Math.max(variance, leastVariance) };
    },
  });
  logLikelihoodAt(marginal, data, parameters);
  return proficiencyEstimates(data.students, posteriors);
}

type Starts = Record<string, Pick<Block, 'start'>>;

/** Each of HO-KT's skills can have local maxima of its own, and plain KT finds the right one cheaply. */
function plainStarts(groups: readonly Group[]): Starts {
  const fits = groups.map(({ start, correct }) => {
    const sequences = { start: Int32Array.from(start), correct: Uint8Array.from(correct) };
    return fitSkill(sequences, { intervals: false }).values;
  });
  return {
    b: { start: fits.map(({ prior }) => -logit(prior) / OGIVE_SCALE) },
    learn: { start: fits.map(({ learn }) => learn) },
    guess: { start: fits.map(({ guess }) => guess) },
    slip: { start: fits.map(({ slip }) => slip) },
  };
}

/** Twins that started alike would stay alike, and end on a saddle. */
function learnStarts({ q }: Group): number[] {
  const twins = twinSkills(q);
  return q.skills.map((skill) => 1 - 0.8 ** (1 + (twins.get(skill)?.indexOf(skill) ?? 0)));
}

/** The answers behind each value of a block, unless it has a prior of its own or is a class table. */
function answersIn(groups: readonly Group[]): (block: Block) => number[] | undefined {
  const [byItem, bySkill] = [new Map<string, number>(), new Map<string, number>()];
  for (const { q, item } of groups) {
    const counts = countUses(q, item);
    q.items.forEach((name, j) => byItem.set(name, counts.byItem[j]));
    q.skills.forEach((name, k) => bySkill.set(name, counts.bySkill[k]));
  }
  return ({ spec: { per }, keys, penalty }) => {
    if (penalty || per === 'skill pattern') return undefined;
    const counts = per === 'skill' ? bySkill : byItem;
    return keys.map((key) => counts.get(per === 'item skill' ? splitNames(key)[0] : key) ?? 0);
  };
}

function fitPart(part: Part, options: FitOptions, report: Report): Estimation {
  const { structure, groups, exact } = part;
  const problem = likelihoodOf(part);
  const plain = structure.skillSets && structure.clock === 'practice';
  const starts: Starts = plain
    ? plainStarts(groups)
    : { learn: { start: groups.flatMap(learnStarts) } };
  const small = groups.every(({ student }) => student.length < MANY_STUDENTS);
  const second = (small || !exact) && { otherStart: SLOW_LEARNING };
  const blocks = Object.fromEntries(
    Object.entries(problem.blocks).map(([name, block]) => [
      name,
      { ...block, ...statedIn(block.spec), ...starts[name], ...(name === 'learn' && second) },
    ]),
  );
  const multimodal = exact && (small || structure.emission === 'llm');
  const answers = sum(groups.map(({ item }) => item.length));
  const relative = exact && structure.start === 'trait' && !options.mle && answers > MANY_ANSWERS;
  const whole = { ...problem, blocks, ...(relative && { tolerance: GAIN_PER_ANSWER * answers }) };
  const tied = structure.shared ? withSharedValues(whole, structure.shared).shared : whole;
  const pooled = withBorrowing({ ...tied, multimodal }, answersIn(groups), options);
  return estimate(pooled, options, report);
}

/** Maximises the marginal likelihood: the exact one, or past its limits the factored one. */
export function fitPatterns(
  structure: Structure,
  data: Dataset,
  options: FitOptions,
  report: Report,
): Estimation {
  const tracked = trackedDesign(structure, data);
  const parts = partsOf(structure, tracked);
  const joined = joinEstimations(
    parts.map((part, i) => fitPart(part, options, (done) => report((i + done) / parts.length))),
  );
  const estimates = specsOf(structure).flatMap((spec) => {
    if (spec.drawn) return proficiencies(parts[0], data, toParameters(joined.estimates));
    const own = joined.estimates.filter(({ name }) => name === spec.name);
    const byKey = new Map(own.map((entry) => [entry.of, entry]));
    const found = spec.keys(data).flatMap((of) => {
      // A class table that was fitted as independent skills repeats each skill's own value.
      const entry = byKey.get(of) ?? (spec.name === 'prior' && byKey.get(splitNames(of)[0]));
      return entry ? { ...entry, of } : [];
    });
    return spec.per === 'skill' && options.intervals ? spanTwins(tracked.q, found) : found;
  });
  // Where there are too many skills for exact predictions too, the model's own notice says so.
  const quiet = parts.every(({ exact }) => exact) || filterNotices(structure, data).length > 0;
  return { ...joined, estimates, warnings: [...joined.warnings, ...(quiet ? [] : [FACTORED])] };
}
