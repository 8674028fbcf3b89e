/** The error of one estimate, measured by refitting students drawn with replacement. */
import type { Dataset } from '../data/dataset.ts';
import { combineSkills } from '../data/qmatrix.ts';
import { checkNumber, InputError } from '../errors.ts';
import { binomial } from '../math/binomial.ts';
import { createRandom, SEED_RULE, type Random } from '../math/random.ts';
import { sequencesOfSkill, splitIntoChains } from '../models/kt/chains.ts';
import { fitSkill } from '../models/kt/engine/fit-skill.ts';
import { buildPrefixTree, type PrefixTree } from '../models/kt/engine/prefix-tree.ts';
import { RESTARTS } from '../models/kt/engine/summits.ts';
import { KT_NAMES, type KtName } from '../models/kt/engine/values.ts';
import type { Report } from '../runner.ts';
import type { ByParameter } from './design.ts';
import { convergedFitter } from './replicates.ts';
import { spreadOf } from './spread.ts';

export interface ResampleRequest {
  readonly data: Dataset;
  readonly skill?: string;
  readonly parameter: KtName;
  readonly seed: number;
}

export interface Resampled {
  readonly skill: string;
  readonly available: number;
  readonly fitted: ByParameter;
  readonly outcome: { readonly unitSd: number } | { readonly refusal: string };
}

const LEAST_STUDENTS = 10;
const RESAMPLES = 400;
/** The paper's size of resample, then larger ones for errors too wide to follow the 1/√n law. */
const SIZES = [1e3, 1e5, 1e7];
const NARROW_SD = 0.03;
/** An estimate this near to 0 or 1 is on the boundary, where resamples do not vary. */
const EDGE = 1e-4;
const SECONDS_PER_ANSWER = 2e-8;

export function resampleSkill(request: ResampleRequest, report: Report = () => {}): Resampled {
  const { data, parameter, seed } = request;
  checkNumber('The seed', seed, SEED_RULE);
  const sets = combineSkills(data.q);
  const skill = chooseSkill(sets.skills, request.skill);
  const sequences = sequencesOfSkill(splitIntoChains(data, sets), sets.skills.indexOf(skill));
  const available = sequences.start.length - 1;
  // With the students multiplied, an interval that stays wide is one that no sample can narrow.
  const weight = new Float64Array(available).fill(Math.max(...SIZES) / available);
  // The further starts look for fits in which knowing hurts, and nobody plans for those.
  const options = { mle: true, restarts: RESTARTS.bounded };
  const { values: fitted, estimates } = fitSkill({ ...sequences, weight }, options);
  const { estimate, low, high } = estimates[KT_NAMES.indexOf(parameter)];
  const refuse = (refusal: string): Resampled => ({
    skill,
    available,
    fitted,
    outcome: { refusal },
  });

  if (available < LEAST_STUDENTS) {
    return refuse(`Resampling needs ${LEAST_STUDENTS} students, and "${skill}" has ${available}.`);
  }
  const hopeless = `No number of students who answer like these would determine ${parameter}.`;
  if (high - low > 4 * NARROW_SD) return refuse(hopeless);
  if (estimate < EDGE || estimate > 1 - EDGE) {
    return refuse(
      `These students put ${parameter} at ${Math.round(estimate)}, where resampling cannot ` +
        'measure its error. Plan from plausible values instead.',
    );
  }
  const draw = createResampler(buildPrefixTree(sequences), available);
  const fit = convergedFitter(fitted);
  const refits = new Float64Array(4 * RESAMPLES);
  for (const [round, size] of SIZES.entries()) {
    for (let r = 0; r < RESAMPLES; r++) {
      refits.set(fit(draw(createRandom(seed, round, r), size)).subarray(0, 4), 4 * r);
      if (r % 20 === 0) report(1 - (1 - r / RESAMPLES / 2) / 2 ** round);
    }
    const { sd } = spreadOf(refits);
    const narrow = sd[parameter] < Math.min(NARROW_SD, estimate / 2, (1 - estimate) / 2);
    if (narrow)
      return { skill, available, fitted, outcome: { unitSd: sd[parameter] * Math.sqrt(size) } };
  }
  return refuse(hopeless);
}

/** A guess at the seconds that `resampleSkill` takes. Every refit walks the skill's answers. */
export function resampleSeconds({ q, item }: Dataset, skill: string): number {
  const sets = combineSkills(q);
  const own = sets.skills.indexOf(skill);
  const answers = item.reduce((sum, j) => sum + Number(sets.skillsOf[j][0] === own), 0);
  return RESAMPLES * answers * SECONDS_PER_ANSWER;
}

function chooseSkill(skills: readonly string[], wanted: string | undefined): string {
  if (wanted === undefined ? skills.length === 1 : skills.includes(wanted))
    return wanted ?? skills[0];
  const some = skills.slice(0, 5).map((skill) => `"${skill}"`);
  const fault =
    wanted === undefined ? 'Name the skill to plan for' : `There is no skill "${wanted}"`;
  throw new InputError(`${fault}. The data have ${skills.length}, such as ${some.join(', ')}.`);
}

/** Redraws the tree's students by one multinomial draw over its distinct sequences. */
function createResampler(tree: PrefixTree, students: number) {
  const ends = new Float64Array(tree.size);
  const resample = { ...tree, ends };
  return (random: Random, size: number): PrefixTree => {
    for (let i = 0, pool = students, left = size; i < tree.size; i++) {
      if (tree.ends[i] === 0) continue;
      ends[i] = binomial(random, left, tree.ends[i] / pool);
      left -= ends[i];
      pool -= tree.ends[i];
    }
    return resample;
  };
}
