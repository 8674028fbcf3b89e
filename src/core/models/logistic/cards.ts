import type { ModelCard } from '../base/model.ts';

const tex = String.raw;
const FADING =
  'By default each later step on a skill shrinks the earlier ones by d = 0.8, so the gain levels off. The published form, under Practice, has d = 1, and grows certain about anyone who practises for long.';
const POOLED = 'Each skill’s weights are drawn towards those of the other skills.';

export const lfa: ModelCard = {
  idea: 'Learning factors analysis adds up the student’s proficiency, the easiness of each skill in the step, and a gain for each earlier step on those skills. Practice helps by the same amount whether it went well or badly.',
  equations: [
    tex`P(y_{nj} = 1) = \sigma\big(\beta_0 + \theta_n + \textstyle\sum_k q_{jk}\,(\beta_k + \gamma_k\,T_{nk})\big)`,
    tex`T_{nk} \leftarrow d\,T_{nk} + 1 \text{ after a step on skill } k`,
  ],
  citation: 'Cen, Koedinger & Junker 2006',
  simplifications: [
    FADING,
    'The Q-matrix is taken as given. The original also searches for a better one, and this part alone is known as the additive factors model.',
    'Proficiency has a standard normal penalty about the class average β₀, and a gain may be negative.',
    POOLED,
    'A fitted proficiency has seen all of a student’s answers, so forecasts do not use it. They infer it from the earlier answers instead.',
  ],
};

export const pfa: ModelCard = {
  idea: 'Performance factors analysis adds up the easiness of each skill in the step and a gain for each earlier success and failure on it. It needs no value for the student, because their record stands in for one.',
  equations: [
    tex`P(y_{nj} = 1) = \sigma\big(\beta_0 + \textstyle\sum_k q_{jk}\,(\beta_k + \gamma_k\,s_{nk} + \rho_k\,f_{nk})\big)`,
    tex`s_{nk} \leftarrow d\,s_{nk} + y, \quad f_{nk} \leftarrow d\,f_{nk} + 1 - y \text{ after a step on skill } k`,
  ],
  citation: 'Pavlik, Cen & Koedinger 2009',
  simplifications: [
    FADING,
    'The published form, under Class average, has no β₀.',
    POOLED,
    'Easiness belongs to the skill. A common variant gives one to each item.',
  ],
};

export const bestLr: ModelCard = {
  idea: 'Best-LR adds up the easiness of the item and of its skills, and a weight for the student’s earlier attempts and successes on those skills, on this item and in all. It is the usual yardstick for forecasts, and says nothing of what a student knows.',
  equations: [
    tex`P(y_{nj} = 1) = \sigma\big(c + e_j + h_{nj} + h_n + \textstyle\sum_k q_{jk}\,(\beta_k + h_{nk})\big)`,
    tex`h = u \ln(1 + \text{attempts}) + v \ln(1 + \text{successes})`,
  ],
  citation: 'Gervet, Koedinger, Schneider & Mitchell 2020',
  simplifications: [
    'Every weight has a standard normal prior, which is scikit-learn’s default penalty. The constant has a far wider one.',
    'Each skill has its own u and v. All items share one pair.',
  ],
};

export const elo: ModelCard = {
  idea: 'As in chess, each answer is a match between a student and an item. The student’s ratings, one overall and one for each skill, rise after a right answer and fall after a wrong one, by more when it was a surprise.',
  equations: [
    tex`p = \sigma\big(r_n + \operatorname{mean}_{k \in j} r_{nk} - b_j\big)`,
    tex`r \leftarrow r + \frac{K}{1 + 0.05\,t}\,(y - p) \text{, after } t \text{ earlier changes to } r`,
  ],
  citation: 'The Elo rating system',
  simplifications: [
    'The items’ ratings and the two step sizes K are fitted to the forecasts, and then stay still. In a running system the items’ ratings move after each answer too.',
    'Each item’s rating is drawn towards those of the other items.',
  ],
};

export const itemMean: ModelCard = {
  idea: 'Each answer’s forecast is the share of right answers to its item. A model that cannot beat it has learned nothing about the student.',
  equations: [tex`P(y_{nj} = 1) = \text{rate}_j`],
  citation: 'A common baseline',
  simplifications: ['An item with under 50 answers is drawn towards the share over all items.'],
};
