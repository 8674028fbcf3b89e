/** What a logistic model knows about a student: counts of strictly earlier steps on each skill. */
import type { QMatrix } from '../../data/qmatrix.ts';
import type { ParameterSpec } from '../../inference/parameters.ts';
import { interceptScope, perSkill, REAL } from '../../inference/specs.ts';

/** A weight for each skill, which multiplies `always + perWin × wins + perFail × fails`. */
export interface Feature {
  readonly spec: ParameterSpec;
  readonly always: number;
  readonly perWin: number;
  readonly perFail: number;
}

/** A model's terms, as its switches set them. */
export interface Form {
  readonly features: readonly Feature[];
  readonly decay: number;
  readonly hasBase: boolean;
}

const GAIN = { ...REAL, ...perSkill, range: [-0.5, 0.5] } as const;

const easiness: Feature = {
  spec: {
    ...REAL,
    ...perSkill,
    name: 'beta',
    role: 'term',
    colour: 'b',
    label: 'Easiness',
    meaning: 'What the skill adds to the log-odds of a right answer, before any practice.',
    typical: [0.3, -0.8, -0.2, -0.5],
  },
  always: 1,
  perWin: 0,
  perFail: 0,
};

/** LFA's θ is split into the class's average, which is this, and each student's distance from it. */
export const classAverage: ParameterSpec = {
  ...REAL,
  ...interceptScope,
  name: 'base',
  role: 'term',
  colour: 'forget',
  label: 'Class average',
  meaning: 'The log-odds of a right answer for an average student, before any skill is counted.',
  typical: [0],
};

export const LFA_FEATURES: readonly Feature[] = [
  easiness,
  {
    spec: {
      ...GAIN,
      name: 'gamma',
      role: 'term',
      colour: 'learn',
      label: 'Gain from practice',
      meaning: 'What the last step on the skill adds to the log-odds of a right answer.',
      typical: [0.05, 0.1, 0.03, 0.08],
    },
    always: 0,
    perWin: 1,
    perFail: 1,
  },
];

export const PFA_FEATURES: readonly Feature[] = [
  easiness,
  {
    spec: {
      ...GAIN,
      name: 'gamma',
      role: 'term',
      colour: 'learn',
      label: 'Gain from a success',
      meaning: 'What a right answer on the skill’s last step adds to the log-odds of another.',
      typical: [0.12, 0.2, 0.08, 0.15],
    },
    always: 0,
    perWin: 1,
    perFail: 0,
  },
  {
    spec: {
      ...GAIN,
      name: 'rho',
      role: 'term',
      colour: 'slip',
      label: 'Gain from a failure',
      meaning: 'What a wrong answer on the skill’s last step adds to the log-odds of a right one.',
      typical: [-0.04, 0.03, -0.06, 0.01],
    },
    always: 0,
    perWin: 0,
    perFail: 1,
  },
];

/**
 * One student's wins and fails so far. Each later step on a skill multiplies its counts by `decay`,
 * so that recent steps count for more and the two together stay below 1 / (1 − decay).
 */
export class Practice {
  private readonly counts: Float64Array;
  private readonly q: QMatrix;
  private readonly decay: number;

  constructor(q: QMatrix, decay: number) {
    this.q = q;
    this.decay = decay;
    this.counts = new Float64Array(2 * q.skills.length);
  }

  level({ always, perWin, perFail }: Feature, skill: number): number {
    return always + perFail * this.counts[2 * skill] + perWin * this.counts[2 * skill + 1];
  }

  record(item: number, correct: number): void {
    const { counts, decay } = this;
    for (const skill of this.q.skillsOf[item]) {
      counts[2 * skill] = decay * counts[2 * skill] + 1 - correct;
      counts[2 * skill + 1] = decay * counts[2 * skill + 1] + correct;
    }
  }
}
