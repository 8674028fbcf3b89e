import type { ModelCard } from '../base/model.ts';
import { BUILT_CITATION, type Point } from '../base/recipe.ts';
import { testsNote } from '../base/time-points.ts';

const tex = String.raw;
const POPULATION = tex`\theta_n \sim \mathcal{N}(0, 1)`;
const IRT_SOURCE = 'Hambleton, Swaminathan & Rogers 1991';
const REPEATS = 'Repeated answers to one item count as independent, given proficiency.';
const POOLED =
  'An item with few answers is drawn towards the curve that all the items share. Maximum likelihood gives the published fit.';
const NORMAL_BELIEF =
  'Belief about proficiency is kept as a normal curve, matched in mean and variance after each answer, which can move a forecast by a few points.';
const FIRST_THETA =
  'The reported proficiency is that at the first step. If all students meet the items in one order, drift cannot be told from difficulty.';

export const onePl: ModelCard = {
  idea: 'Each student has one fixed proficiency and each item one difficulty. The further proficiency lies above difficulty, the likelier a right answer, at the same rate for every item.',
  equations: [tex`P(y_{nj} = 1) = \sigma\big(1.7\,a\,(\theta_n - b_j)\big)`, POPULATION],
  citation: IRT_SOURCE,
  simplifications: [
    'The spread of proficiency is fixed and one slope is fitted. The Rasch scaling does the reverse, and fits equally well.',
    REPEATS,
  ],
};

export const twoPl: ModelCard = {
  idea: 'Each student has one fixed proficiency, and each item has a difficulty and a discrimination. A discriminating item separates stronger from weaker students sharply, so its answer says more.',
  equations: [tex`P(y_{nj} = 1) = \sigma\big(1.7\,a_j\,(\theta_n - b_j)\big)`, POPULATION],
  citation: IRT_SOURCE,
  simplifications: ['Discrimination cannot be negative.', POOLED, REPEATS],
};

export const threePl: ModelCard = {
  idea: 'As in the 2PL, a fixed proficiency meets each item’s difficulty and discrimination. Each item also has a floor: the chance that even the weakest student guesses it.',
  equations: [
    tex`P(y_{nj} = 1) = g_j + (1 - g_j)\,\sigma\big(1.7\,a_j\,(\theta_n - b_j)\big)`,
    POPULATION,
  ],
  citation: IRT_SOURCE,
  simplifications: [
    'Table 1 lists it under slip/guess, but it has a guess and no slip.',
    'The guess has a Beta(4, 16) prior, because few data sets can tell it from difficulty. A hard test lowers it.',
    POOLED,
    REPEATS,
  ],
};

export const lltm: ModelCard = {
  idea: 'Each student has one fixed proficiency, and a step is as hard as its skills added together. Skills explain why steps differ, but no student is better at one skill than at another.',
  equations: [
    tex`P(y_{nj} = 1) = \sigma\big(1.7\,a\,(\theta_n - b_0 - \textstyle\sum_k q_{jk}\,b_k)\big)`,
    POPULATION,
  ],
  citation: 'Fischer 1995',
  simplifications: [
    'It is fitted by marginal likelihood with normal proficiency, where the original uses conditional likelihood.',
    'Each skill’s difficulty is drawn towards those of the other skills.',
    'The base difficulty is left out when all steps need equally many skills.',
  ],
};

export const dir: ModelCard = {
  idea: 'Dynamic item response is the 1PL with a proficiency that moves. After each step it grows a little on average and wanders a little at random, so recent answers count for more than old ones.',
  equations: [
    tex`P(y_{nt} = 1) = \sigma\big(1.7\,a\,(\theta_{nt} - b_j)\big)`,
    tex`\theta_{n,t+1} \sim \mathcal{N}(\theta_{nt} + d^{\,t-1} \mu,\ \tau^2), \quad \theta_{n1} \sim \mathcal{N}(0, 1)`,
  ],
  citation: 'Wang, Berger & Burdick 2013',
  simplifications: [
    'Proficiency moves at each step, not with the days that pass.',
    'All students share one drift μ and one wander τ.',
    'By default growth levels off with the steps taken, at d = 0.95, where the original tapers it with proficiency. Under Practice, d = 1 gives the original without its taper.',
    'There are no day or test effects, and difficulties are fitted, not given.',
    `${NORMAL_BELIEF} The original samples whole paths.`,
    FIRST_THETA,
  ],
};

const MOTION = {
  static: ['stays fixed', POPULATION],
  'time points': [
    'grows and wanders between one test and the next',
    tex`\theta_{n,t+1} \sim \mathcal{N}(\theta_{nt} + \mu,\ \tau^2) \text{ for test } t, \quad \theta_{n1} \sim \mathcal{N}(0, 1)`,
  ],
  dynamic: ['grows and wanders a little after each step', dir.equations[1]],
};

export function built({ time, credit, testLength }: Point): ModelCard {
  const alike = credit === 'per student';
  const [motion, equation] = MOTION[time];
  const [theta, b] = [time === 'static' ? 'n' : 'nt', alike ? 'b' : 'b_j'];
  return {
    idea: `Each student has one proficiency, which ${motion}. ${alike ? 'All items are equally hard, so only the student matters.' : 'The further it lies above an item’s difficulty, the likelier a right answer.'}`,
    equations: [tex`P(y = 1) = \sigma\big(1.7\,a\,(\theta_{${theta}} - ${b})\big)`, equation],
    citation: BUILT_CITATION,
    simplifications: [
      ...(testLength ? [testsNote(testLength)] : []),
      ...(time === 'static' ? [REPEATS] : [NORMAL_BELIEF, FIRST_THETA]),
    ],
  };
}
