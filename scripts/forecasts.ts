/**
 * How much worse (+) or better (−) than the majority baseline each model's default forecasts are,
 * in held-out log-likelihood: `npx tsx scripts/forecasts.ts [--models kt,pfa] [--files lsat,kdd]`.
 */
import { parseArgs } from 'node:util';
import { besideMajority, FILES, MOST_LOSS, SHAPES, SOUND } from '../test/catalogue/forecasts.ts';

const { values } = parseArgs({
  options: { models: { type: 'string' }, files: { type: 'string' } },
});
const models = values.models?.split(',') ?? SOUND;
const wanted = (name: string): boolean =>
  values.files?.split(',').some((part) => name.includes(part)) ?? true;

console.log(`| Data | ${models.join(' | ')} | Slowest |\n|${' --- |'.repeat(models.length + 2)}`);
for (const [name, load] of Object.entries({ ...SHAPES, ...FILES })) {
  if (!wanted(name)) continue;
  const data = await load();
  const cells: string[] = [];
  let slowest = { model: '', seconds: 0 };
  for (const model of models) {
    const { loss, seconds } = await besideMajority(data, { model });
    if (seconds > slowest.seconds) slowest = { model, seconds };
    const passed = loss <= MOST_LOSS;
    if (!passed) process.exitCode = 1;
    cells.push(`${loss > 0 ? '+' : ''}${(100 * loss).toFixed(1)}%${passed ? '' : ' FAILED'}`);
  }
  console.log(
    `| ${name} | ${cells.join(' | ')} | ${slowest.model}, ${slowest.seconds.toFixed(1)} s |`,
  );
}
