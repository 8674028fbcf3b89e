/** A check of plans for any model that shares neither their simulator nor their random streams. */
import { studyOf, type StudyDesign } from '../../src/core/analysis/planning/design.ts';
import type { ModelGoal } from '../../src/core/analysis/planning/plan.ts';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { toParameters } from '../../src/core/inference/parameters.ts';
import { randomIndex, type Random } from '../../src/core/math/random.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';

export type Request = StudyDesign & ModelGoal & { readonly steps: number };

/** For each value of the parameter, the share of fresh classes that fit it within the margin. */
export function coverage(request: Request, students: number, classes: number): Map<string, number> {
  const { model, switches, parameter, margin } = request;
  const shares = new Map<string, number>();
  for (let seed = 1000; seed < 1000 + classes; seed++) {
    const { data, truth } = simulate({ ...request, students, seed });
    const { estimates } = fitPoint({ data, model, switches, intervals: false });
    for (const { of, estimate } of estimates.filter(({ name }) => name === parameter)) {
      const within = Math.abs(estimate - truth.get(parameter)!.get(of)!) <= margin;
      shares.set(of, (shares.get(of) ?? 0) + Number(within) / classes);
    }
  }
  return shares;
}

export const FAMILIES = {
  dina: { model: 'dina' },
  '2pl': { model: 'irt-2pl' },
  forgetting: { model: 'kt', switches: { forgetting: 'on' } },
  'hot-dina': { model: 'hot-dina' },
} as const;

const RANGES: Record<string, readonly [number, number]> = {
  prior: [0.2, 0.7],
  learn: [0.05, 0.35],
  forget: [0.02, 0.12],
  guess: [0.08, 0.3],
  slip: [0.05, 0.22],
  a: [0.6, 1.6],
  b: [-1.2, 1.2],
};

/** A random Q-matrix, truth, length, parameter and confidence. The margin is left to the caller. */
export function randomRequest(
  family: keyof typeof FAMILIES,
  random: Random,
): Omit<Request, 'margin'> {
  const pick = <T>(choices: readonly T[]): T => choices[randomIndex(random, choices.length)];
  // Two skills leave HOT-DINA's a and b undetermined.
  const skills = [1, 2, 3].slice(0, family === 'hot-dina' ? 3 : pick([2, 3]));
  const alone = skills.map((k) => [k]);
  const mixed = Array.from({ length: pick([2, 4]) }, () =>
    [...new Set([pick(skills), pick(skills)])].toSorted((x, y) => x - y),
  );
  const q = numberedQ(family === 'forgetting' ? alone : [...alone, ...alone, ...mixed]);
  const design = { ...FAMILIES[family], q, steps: pick([12, 16, 24]) };
  const values = studyOf(design).values.map((value) => {
    const [low, high] = RANGES[value.name];
    return { ...value, estimate: low + random() * (high - low) };
  });
  return {
    ...design,
    parameters: toParameters(values),
    parameter: pick([...new Set(values.map(({ name }) => name))]),
    confidence: pick([0.8, 0.9, 0.95, 0.95]),
  };
}
