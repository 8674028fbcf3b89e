import { expect, test } from 'vitest';
import { numberedQ, type QMatrix } from '../../../src/core/data/qmatrix.ts';
import { createRandom } from '../../../src/core/math/random.ts';
import { fitModel } from '../../../src/core/models/fit.ts';
import { inlineRunner } from '../../../src/core/run/tasks.ts';
import { datasetOf } from '../../support/datasets.ts';
import { drawFromPrior } from './calibration.ts';

const QS = { linked: numberedQ([[1], [1, 2]]), separate: numberedQ([[1], [2]]) };
const students = [
  { items: '110111', answers: '000011' },
  { items: '011011', answers: '101111' },
  { items: '111101', answers: '000000' },
].map(({ items, answers }) => items.split('').map((item, t) => [+item, +answers[t]] as const));
const STEPS = 6;

type Values = Record<string, number[]>;

/** Sums over the first step at which each skill is known. STEPS stands for never. */
function likelihood(q: QMatrix, v: Values, n: number, nida: boolean, stepClock: boolean) {
  const answers = students[n];
  const chances = [0, 1].map((k) => {
    const knew = v.prior?.[k] ?? 1 / (1 + Math.exp(-1.7 * v.a[k] * (v.theta[n] - v.b[k])));
    const chance = [knew];
    let unknown = 1 - knew;
    for (let t = 1; t < STEPS; t++) {
      const learn = stepClock || q.skillsOf[answers[t - 1][0]].includes(k) ? v.learn[k] : 0;
      chance.push(unknown * learn);
      unknown *= 1 - learn;
    }
    return [...chance, unknown];
  });
  const { guess, slip } = v;
  let sum = 0;
  for (let first = 0; first <= STEPS; first++) {
    for (let second = 0; second <= STEPS; second++) {
      let path = chances[0][first] * chances[1][second];
      for (let t = 0; t < STEPS; t++) {
        const j = answers[t][0];
        const skills = q.skillsOf[j];
        const knows = (k: number) => t >= (k === 0 ? first : second);
        let right = nida ? 1 : skills.every(knows) ? 1 - slip[j] : guess[j];
        if (nida) for (const k of skills) right *= knows(k) ? 1 - slip[k] : guess[k];
        path *= answers[t][1] ? right : 1 - right;
      }
      sum += path;
    }
  }
  return sum;
}

test.each([
  ['hot-dina', 'practice', 'linked'],
  ['hot-nida', 'step', 'linked'],
  ['kt-dina', 'step', 'linked'],
  ['kt-nida', 'practice', 'linked'],
  ['hot-dina', 'step', 'separate'],
] as const)(
  '%s on the %s clock, with %s skills, agrees with prior draws weighted by enumeration',
  async (model, clock, skills) => {
    const q = QS[skills];
    const request = { model, switches: { clock }, data: datasetOf(q, students), chains: 1 };
    const { estimates } = await fitModel({ ...request, draws: 12_000 }, inlineRunner);

    const random = createRandom(7);
    const sums = estimates.map(() => ({ first: 0, second: 0 }));
    let total = 0;
    for (let draw = 0; draw < 150_000; draw++) {
      const v: Values = {};
      const flat = drawFromPrior(estimates, random);
      estimates.forEach(({ name }, i) => (v[name] ??= []).push(flat[i]));
      const weight = students.reduce(
        (product, _, n) => product * likelihood(q, v, n, model.endsWith('nida'), clock === 'step'),
        1,
      );
      total += weight;
      flat.forEach((value, i) => {
        sums[i].first += weight * value;
        sums[i].second += weight * value ** 2;
      });
    }
    estimates.forEach(({ name, of, estimate, sd }, i) => {
      const mean = sums[i].first / total;
      const spread = Math.sqrt(sums[i].second / total - mean ** 2);
      expect(Math.abs(estimate - mean) / spread, `mean of ${name} of ${of}`).toBeLessThan(0.1);
      expect(Math.abs(sd! / spread - 1), `sd of ${name} of ${of}`).toBeLessThan(0.1);
    });
  },
);
