import { randomNormal } from 'd3-random';
import type { Design } from '../../data/dataset.ts';
import { bernoulli, drawIndex, type Random } from '../../math/random.ts';
import type { Learner } from '../base/model.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { endsTest } from '../base/time-points.ts';
import { emissionOf } from './base/emission.ts';
import { readValues } from './base/specs.ts';
import { startOf } from './base/start.ts';
import { trackedDesign, type Structure } from './base/structure.ts';

/** Simulates students by the conditional distributions of Xu & Mostow 2014, Section 3.2.1. */
export function learnerMaker(
  structure: Structure,
  design: Design,
  parameters: Parameters,
): (student: number, random: Random) => Learner {
  const values = readValues(structure, design, parameters);
  const { q } = trackedDesign(structure, design);
  const start = startOf(structure, q, values, parameters);
  const emission = emissionOf(structure, q, values);
  const atEveryStep = structure.clock === 'step' ? [...q.skills.keys()] : [];

  return (_, random) => {
    const theta = structure.start === 'trait' ? randomNormal.source(random)()() : undefined;
    const known = new Uint8Array(q.skills.length);
    for (const { skills, shares } of start.tablesAt(theta ?? 0)) {
      const pattern = drawIndex(random, shares);
      skills.forEach((skill, bit) => (known[skill] = (pattern >> bit) & 1));
    }
    let step = 0;
    return {
      drawn: theta === undefined ? undefined : { theta },
      knows: (skill) => known[skill] === 1,
      answer(item) {
        const needed = q.skillsOf[item].map((skill) => known[skill]);
        const correct = bernoulli(random, emission(item, needed));
        if (!endsTest(step++, structure.testLength)) return correct;
        // Equation 4.
        const learnable = structure.clock === 'practice' ? q.skillsOf[item] : atEveryStep;
        for (const k of learnable) known[k] ||= bernoulli(random, values.learn[k]);
        return correct;
      },
    };
  };
}
