/** The family's definition, summed over every proficiency node and every path of mastery. */
import { product, sum } from 'simple-statistics';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { combineSkills, numberedQ } from '../../src/core/data/qmatrix.ts';
import { createRandom, randomIndex } from '../../src/core/math/random.ts';
import { resolveModel } from '../../src/core/models/catalogue.ts';
import { THETA_GRID } from '../../src/core/models/cdm/base/start.ts';
import { toParameters, type Parameters } from '../../src/core/inference/parameters.ts';
import { datasetOf } from '../support/datasets.ts';

export interface Choice {
  model: string;
  switches: Record<string, string>;
}

export const choices: Choice[] = [
  ...['hot-dina', 'hot-nida', 'kt-dina', 'kt-nida', 'ho-kt'].flatMap((model) =>
    ['practice', 'step'].map((clock) => ({ model, switches: { clock } })),
  ),
  ...['dina', 'nida', 'llm'].flatMap((model) =>
    ['table', 'independent'].map((classes) => ({ model, switches: { classes } })),
  ),
  { model: 'ho-dina', switches: {} },
  { model: 'ho-nida', switches: {} },
  ...[
    'points2.multiple.average.no-trait.dino',
    'static.multiple.minimum.no-trait.nido',
    'points3.multiple.sigmoid.no-trait.nido',
  ].map((model) => ({ model, switches: {} })),
];

export const connectedQ = numberedQ([[1], [1, 2], [1, 2, 3]]);
export const splitQ = numberedQ([[1, 3], [2], [3]]);

export function randomCase(choice: Choice, q = splitQ, seed = 1, lengths = [4, 3, 1]) {
  const random = createRandom(seed);
  const data = datasetOf(
    q,
    lengths.map((length) =>
      Array.from({ length }, () => [randomIndex(random, q.items.length), randomIndex(random, 2)]),
    ),
  );
  const { model, switches } = resolveModel(choice);
  const parameters = toParameters(
    model.parameters(switches).flatMap(({ name, range: [low, high], ...spec }) =>
      spec.keys(data).map((of) => ({
        name,
        of,
        estimate: low + (high - low) * (0.05 + 0.9 * random()),
      })),
    ),
  );
  return { ...choice, data, parameters };
}

const sigmoid = (x: number) => 1 / (1 + Math.exp(-x));

/**
 * One student's likelihood from their first `seen` answers, with P(known) by step and skill and
 * the mean of proficiency. A path is each skill's time of mastery, from 0 to the number of steps.
 */
export function enumerate(
  { model, switches: chosen, data, parameters }: Choice & { data: Dataset; parameters: Parameters },
  student: number,
  seen = Infinity,
) {
  const {
    model: { dimensions },
    switches,
  } = resolveModel({ model, switches: chosen });
  const { time: timing, credit, noise } = dimensions;
  const testLength = Number(/^points(\d+)/.exec(model)?.[1]);
  const q = dimensions.skills === 'single' ? combineSkills(data.q) : data.q;
  const items = data.item.slice(data.start[student], data.start[student + 1]);
  const answers = data.correct.slice(data.start[student], data.start[student + 1]).slice(0, seen);
  const get = (name: string, of: string) =>
    parameters.get(name)!.get(of) ?? parameters.get(name)!.get('all')!;
  const T = items.length;

  const firstChance = (k: number, theta: number, times: number[]) => {
    const skill = q.skills[k];
    if (parameters.has('a')) return sigmoid(1.7 * get('a', skill) * (theta - get('b', skill)));
    if (switches.classes !== 'table') return get('prior', skill);
    const given = q.skills.slice(0, k).map((name, i) => `${name}=${Number(times[i] === 0)}`);
    return get('prior', [skill, ...given].join(' | '));
  };
  const waitChance = (k: number, time: number) => {
    let chance = 1;
    for (let t = 1; t <= Math.min(time, T - 1); t++) {
      const open =
        timing === 'dynamic'
          ? switches.clock === 'step' || q.skillsOf[items[t - 1]].includes(k)
          : t % testLength === 0;
      const learn = open ? get('learn', q.skills[k]) : 0;
      chance *= t === time ? learn : 1 - learn;
    }
    return chance;
  };
  const rightChance = (t: number, times: number[]) => {
    const item = q.items[items[t]];
    const needed = q.skillsOf[items[t]].map((k) => ({ skill: q.skills[k], known: times[k] <= t }));
    if (noise === 'none') {
      const effects = needed.map(({ skill, known }) =>
        known ? get('effect', `${item} | ${skill}`) : 0,
      );
      return sigmoid(effects.reduce((x, y) => x + y, get('intercept', item)));
    }
    if (noise === 'DINO' && credit === 'product') {
      return needed.every(({ known }) => known) ? 1 - get('slip', item) : get('guess', item);
    }
    const applied = needed.map(({ skill, known }) => {
      const owner = noise === 'DINO' ? item : skill;
      return known ? 1 - get('slip', owner) : get('guess', owner);
    });
    const weights = needed.map(
      ({ skill }) => parameters.get('weight')?.get(`${item} | ${skill}`) ?? 1,
    );
    const mean = (of: number[]) => sum(of.map((x, i) => x * weights[i])) / sum(weights);
    if (credit === 'minimum') return Math.min(...applied);
    if (credit === 'maximum') return Math.max(...applied);
    if (credit === 'sigmoid') return sigmoid(mean(applied.map((p) => Math.log(p / (1 - p)))));
    return credit === 'sum' || credit === 'weighted average' ? mean(applied) : product(applied);
  };

  let likelihood = 0;
  let thetaSum = 0;
  const known = Array.from(items, () => q.skills.map(() => 0));
  for (let path = 0; path < (T + 1) ** q.skills.length; path++) {
    const times = q.skills.map((_, k) => Math.floor(path / (T + 1) ** k) % (T + 1));
    let rest = times.reduce((p, time, k) => p * waitChance(k, time), 1);
    answers.forEach((y, t) => (rest *= y ? rightChance(t, times) : 1 - rightChance(t, times)));
    if (rest === 0) continue;
    THETA_GRID.nodes.forEach((theta, g) => {
      const mass = times.reduce((p, time, k) => {
        const chance = firstChance(k, theta, times);
        return p * (time === 0 ? chance : 1 - chance);
      }, rest * THETA_GRID.weights[g]);
      likelihood += mass;
      thetaSum += mass * theta;
      times.forEach((time, k) => known.slice(time).forEach((row) => (row[k] += mass)));
    });
  }
  return {
    likelihood,
    theta: thetaSum / likelihood,
    known: known.map((row) => row.map((mass) => mass / likelihood)),
  };
}
