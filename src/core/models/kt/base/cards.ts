/** What the cards of the KT family have in common. */

export const SINGLE_SKILL = {
  time: 'dynamic',
  skills: 'single',
  trait: 'no trait',
  noise: 'slip/guess',
} as const;

/** Predict, condition and learn, where m is the chance that the skill is known. */
export const FILTER_EQUATIONS = [
  String.raw`p_t = P(y_t = 1) = m_t (1 - \text{slip}) + (1 - m_t)\,\text{guess}`,
  String.raw`m'_t = \begin{cases} m_t (1 - \text{slip}) / p_t & \text{if right} \\ m_t\,\text{slip} / (1 - p_t) & \text{if wrong} \end{cases}`,
  String.raw`m_{t+1} = m'_t (1 - \text{forget}) + (1 - m'_t)\,\text{learn}`,
];

export const ONE_SKILL_PER_ROW =
  'Where a step needs several skills, that combination counts as one skill of its own.';
