/** Classes with a known mistake in their Q-matrix, simulated here and not by the catalogue. */
import { randomNormal } from 'd3-random';
import { shuffle } from 'simple-statistics';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { numberedQ, type QMatrix } from '../../src/core/data/qmatrix.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { bernoulli, createRandom, randomIndex } from '../../src/core/math/random.ts';

const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

function classOf(
  q: QMatrix,
  students: readonly (readonly [item: number, correct: number])[][],
): Dataset {
  return {
    students: students.map((_, n) => `s${n + 1}`),
    q,
    start: Int32Array.from(range(students.length + 1), (n) => n * students[0].length),
    item: Int32Array.from(students.flat(), ([item]) => item),
    correct: Uint8Array.from(students.flat(), ([, correct]) => correct),
  };
}

export interface Planted {
  /** Under the Q-matrix with the mistakes. */
  readonly data: Dataset;
  readonly truth: QMatrix;
}

/** A DINA test with correlated skills, each tested alone twice, and guess and slip from 0.1 to 0.25. */
export function plantedTest(
  seed: number,
  students: number,
  { items = 30, skills = 5, flips = 15 } = {},
): Planted {
  const random = createRandom(seed);
  const normal = randomNormal.source(random)();
  const rows = range(items).map((j) =>
    j < 2 * skills ? [j % skills] : shuffle(range(skills), random).slice(0, 2 + (j % 2)),
  );
  const toQ = (lists: number[][]): QMatrix =>
    numberedQ(lists.map((row) => row.map((k) => k + 1).toSorted((x, y) => x - y)));
  const noise = rows.map(() => range(2).map(() => 0.1 + 0.15 * random()));
  const wrong = [...rows];
  let left = flips;
  for (const cell of shuffle(range(items * skills), random)) {
    const [j, k] = [Math.floor(cell / skills), cell % skills];
    const row = wrong[j].includes(k) ? wrong[j].filter((other) => other !== k) : [...wrong[j], k];
    if (row.length > 0 && left-- > 0) wrong[j] = row;
  }
  const answers = range(students).map(() => {
    const ability = normal();
    const knows = range(skills).map(() => ability + normal() > 0);
    return rows.map((row, j) => {
      const [guess, slip] = noise[j];
      return [j, bernoulli(random, row.every((k) => knows[k]) ? 1 - slip : guess)] as const;
    });
  });
  return { data: classOf(toQ(wrong), answers), truth: toQ(rows) };
}

/** Counts the cells that were wrong, those of them that are right in `q`, and the right ones that are now wrong. */
export function tallyCells(
  { data, truth }: Planted,
  q: QMatrix,
): Record<'wrong' | 'mended' | 'broken', number> {
  const tally = { wrong: 0, mended: 0, broken: 0 };
  for (const j of truth.items.keys()) {
    for (const skill of truth.skills) {
      const [right, given, found] = [truth, data.q, q].map((own) =>
        own.skillsOf[j].includes(own.skills.indexOf(skill)),
      );
      if (given !== right) tally.wrong++;
      if (given !== right && found === right) tally.mended++;
      if (given === right && found !== right) tally.broken++;
    }
  }
  return tally;
}

export interface LogDesign {
  /** Under KT a skill is learned all at once. Under AFM each try adds to the log-odds. */
  readonly learning: 'kt' | 'afm';
  readonly students?: number;
  readonly skills?: number;
  readonly itemsPerSkill?: number;
  readonly triesPerSkill?: number;
  /** The sds, in log-odds, of the students' abilities and of the items' easiness. */
  readonly abilities?: number;
  readonly easiness?: number;
  /** Gives all skills the same parameters. */
  readonly alike?: boolean;
}

/** Practice on items in random order. The Q-matrix in `data` hides the last skill in the first. */
export function plantedLog(seed: number, design: LogDesign): Planted {
  const { learning, students = 100, skills = 5, itemsPerSkill = 4, triesPerSkill = 10 } = design;
  const { abilities = learning === 'afm' ? 0.7 : 0, easiness = 0, alike } = design;
  const random = createRandom(seed);
  const normal = randomNormal.source(random)();
  const between = (low: number, high: number): number =>
    low + (high - low) * (alike ? 0.5 : random());
  const values = range(skills).map(() => ({
    prior: between(0.1, 0.5),
    learn: between(0.08, 0.25),
    guess: between(-2, -1),
    known: between(1.7, 2.7),
    beta: between(-1.5, 0.5),
    gamma: between(0.1, 0.3),
  }));
  const skillOf = range(skills * itemsPerSkill).map((j) => j % skills);
  const effects = skillOf.map(() => easiness * normal());
  const answers = range(students).map(() => {
    const ability = abilities * normal();
    const knows = values.map(({ prior }) => random() < prior);
    const tries = values.map(() => 0);
    return range(skills * triesPerSkill).map(() => {
      const j = randomIndex(random, skillOf.length);
      const k = skillOf[j];
      const { learn, guess, known, beta, gamma } = values[k];
      const own = learning === 'afm' ? beta + gamma * tries[k]++ : knows[k] ? known : guess;
      knows[k] ||= random() < learn;
      return [j, bernoulli(random, logistic(own + ability + effects[j]))] as const;
    });
  });
  const hidden = numberedQ(skillOf.map((k) => [(k % (skills - 1)) + 1]));
  return { data: classOf(hidden, answers), truth: numberedQ(skillOf.map((k) => [k + 1])) };
}

/** Whether two Q-matrices put the same items together, whatever their skills are called. */
export function sameGroups(x: QMatrix, y: QMatrix): boolean {
  const [first, second] = [x, y].map(({ skillsOf }) => {
    const rows = skillsOf.map(String);
    return rows.map((row) => rows.indexOf(row)).join();
  });
  return first === second;
}

/** A DataShop export of 5,000 answers to 140 steps, with the true skill model and then ever rougher ones. */
export function manyModels(models: number, students = 50): string {
  const design = {
    learning: 'afm',
    students,
    skills: 10,
    itemsPerSkill: 14,
    easiness: 0.4,
  } as const;
  const { data, truth } = plantedLog(1, design);
  const random = createRandom(2);
  const tags = range(models).map((m) =>
    truth.skillsOf.map(
      ([k]) => `kc${random() < m / models ? randomIndex(random, 3 + (m % 25)) : k}`,
    ),
  );
  const header = [
    'Anon Student Id',
    'Problem Name',
    'Step Name',
    'First Attempt',
    ...tags.map((_, m) => `KC (Model ${m + 1})`),
  ];
  const rows = data.students.flatMap((student, n) =>
    range(data.start[n + 1] - data.start[n]).map((t) => {
      const [j, correct] = [data.item, data.correct].map((own) => own[data.start[n] + t]);
      return [
        student,
        `Problem ${j >> 2}`,
        `Step ${j % 4}`,
        correct ? 'correct' : 'incorrect',
        ...tags.map((own) => own[j]),
      ];
    }),
  );
  return [header, ...rows].map((row) => row.join('\t')).join('\n');
}
