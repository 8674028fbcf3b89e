import type { ModelCard } from '../model.ts';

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
