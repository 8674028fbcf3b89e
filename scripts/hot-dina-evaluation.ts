/**
 * Section 5 of Xu & Mostow 2014 on a file of answers, as a Markdown table:
 * `npx tsx scripts/hot-dina-evaluation.ts FILE [--method mcmc|em] [--clock step|practice] [--splits N]`.
 */
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { readData, settled } from '../src/core/data/read/read-data.ts';
import { scoreInterval, type Resampled } from '../src/core/analysis/evaluation/bootstrap.ts';
import type { Metrics } from '../src/core/analysis/evaluation/metrics.ts';
import { runEvaluation } from '../src/core/analysis/xu-mostow/evaluation.ts';
import { inlineRunner } from '../src/core/run/tasks.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    method: { type: 'string', default: 'mcmc' },
    clock: { type: 'string', default: 'step' },
    splits: { type: 'string', default: '10' },
  },
});
const { method, clock, splits } = values;
const [name] = positionals;
if (!name || (method !== 'mcmc' && method !== 'em')) {
  throw new Error('Give a file of answers, and a method of mcmc or em.');
}

const { data } = settled(await readData({ file: { name, bytes: readFileSync(name) } }));
const request = { data, groupSteps: true, method, clock, splits: Number(splits), seed: 1 } as const;
const { rows, tested } = await runEvaluation(request, inlineRunner);
const perSkillKt = rows.find((row) => row.settings.model === 'weakest-kt')?.scores;

const percent = (share: number | null): string => (share === null ? '' : (100 * share).toFixed(2));
const plain = (value: number): string => value.toFixed(1);

function gain(metric: keyof Metrics, scores: Resampled, write: (value: number) => string): string {
  const gap = scores !== perSkillKt && scoreInterval(metric, scores, perSkillKt);
  return gap ? `${write(gap.estimate)} (${write(gap.low)} to ${write(gap.high)})` : '';
}

console.log(`${splits} splits, each testing about ${Math.round(tested)} answers.\n`);
console.log(
  '| Model | Accuracy | On correct | On incorrect | Log-likelihood | Accuracy over per-skill KT | Log-likelihood over per-skill KT |',
);
console.log('| --- | --: | --: | --: | --: | --: | --: |');
for (const { name: model, scores, error } of rows) {
  const cells = scores
    ? [
        percent(scores.metrics.accuracy),
        percent(scores.metrics.accuracyOnCorrect),
        percent(scores.metrics.accuracyOnIncorrect),
        plain(scores.metrics.logLikelihood),
        gain('accuracy', scores, percent),
        gain('logLikelihood', scores, plain),
      ]
    : [error];
  console.log(`| ${[model, ...cells].join(' | ')} |`);
}
for (const warning of new Set(rows.flatMap((row) => row.warnings))) console.error(warning);
