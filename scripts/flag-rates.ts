/** Prints the table of docs/learning-curves.md: `npx tsx scripts/flag-rates.ts [skills]`. */
import { FLAGS } from '../src/core/analysis/report/skill-flags.ts';
import { FAULTY, flagRates, SOUND } from '../test/report/flagged.ts';

const skills = Number(process.argv[2] ?? 500);
const flags = FLAGS.filter((flag) => flag !== 'too little data');
const faulty = Object.entries(FAULTY).map(([name, [recipe]]) => [name, recipe] as const);

console.log(`| Skills | ${flags.join(' | ')} |\n| --- |${' --: |'.repeat(flags.length)}`);
for (const [name, recipe] of [...Object.entries(SOUND), ...faulty]) {
  const rates = [25, 100, 400].map((students) => flagRates(recipe, students, skills, 99));
  const cells = flags.map((flag) =>
    rates.map((rate) => Number((100 * rate[flag]).toFixed(1))).join(', '),
  );
  console.log(`| ${[name, ...cells].join(' | ')} |`);
}
