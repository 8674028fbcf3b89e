/** Prints the table of docs/class-report.md: `npx tsx scripts/report-accuracy.ts [classes]`. */
import { practiceLog, quiz, type Known, type Recipe } from '../test/report/classes.ts';
import { measure } from '../test/report/measure.ts';

const seeds = Array.from({ length: Number(process.argv[2] ?? 200) }, (_, i) => 5000 + i);

const QUIZZES: Record<string, Recipe> = {
  Quiz: {},
  'Quiz, topics go together': { linked: 0.5 },
  'Quiz, a question in each topic needs two': { crossed: true },
  'Quiz, a topic known by all and one by none': { shares: [0.001, 0.5, 0.999] },
  'Quiz, difficulty varies (sd 1.2)': { spread: 1.2 },
  'Quiz, one wrong key': { miskeyed: 1 },
  'Quiz, 15% of answers missing': { absent: 0.15 },
  'Quiz, 5 pupils': { pupils: 5 },
  'Quiz, smooth ability': { smooth: true, linked: 0.6, spread: 0.8 },
  'Quiz, tossed coins': { coins: { 0: 0.5, 1: 0.6, 2: 0.7 } },
};
const LOGS: Record<string, (seed: number) => Known> = {
  Practice: (seed) => practiceLog(seed),
  'Practice, truth after the last answer': (seed) => {
    const { data, knowsAfter } = practiceLog(seed);
    return { data, knows: knowsAfter };
  },
  'Practice, ability varies (sd 1)': (seed) => practiceLog(seed, { spread: 1 }),
};

async function print(name: string, classes: Known[], as: 'test' | 'practice') {
  const { cells: _, ...shares } = await measure(classes, as);
  const figures = Object.values(shares).map((share) => `${(100 * share).toFixed(1)}%`);
  console.log(`| ${[name, ...figures].join(' | ')} |`);
}

console.log(
  '| Classes | "Mastered" right | "Not yet" right | Given either | Chance ≥ 0.5 right | Counting right |',
);
console.log('| --- | --: | --: | --: | --: | --: |');
for (const [name, recipe] of Object.entries(QUIZZES)) {
  await print(
    name,
    seeds.map((seed) => quiz(seed, recipe)),
    'test',
  );
}
for (const [name, make] of Object.entries(LOGS)) await print(name, seeds.map(make), 'practice');
