import { expect, test } from 'vitest';
import { resampleLikelihoods } from '../../src/core/analysis/evaluation/bootstrap.ts';
import { compareModels } from '../../src/core/analysis/evaluation/compare.ts';
import { scoreHeldOut, type Scores } from '../../src/core/analysis/evaluation/score.ts';
import { fewStudentsNote, gapFrom } from '../../src/core/analysis/evaluation/verdicts.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { oneSkill } from '../support/datasets.ts';
import { readDataset } from '../support/files.ts';

/** Students who are always right, each with one forecast throughout. */
function scoresOf(lengths: number[], forecastFor: (student: number) => number): Scores {
  const data = oneSkill(...lengths.map((length) => '1'.repeat(length)));
  const predictions = Float64Array.from(
    lengths.flatMap((length, n) => Array<number>(length).fill(forecastFor(n))),
  );
  const foldOf = new Int8Array(predictions.length);
  return scoreHeldOut({ data, predictions, foldOf, resampleSeed: 1 });
}

const EVEN = Array<number>(20).fill(10);
const reference = scoresOf(EVEN, () => 0.7);

test.each<[string, (student: number) => number]>([
  ['clearly worse', () => 0.5],
  ['slightly worse', () => 0.695],
  ['too close to call', (n) => (n % 2 ? 0.71 : 0.69)],
  ['possibly worse', (n) => (n ? 0.7 : 0.001)],
  ['clearly better', () => 0.9],
])('a verdict of "%s" weighs both the size of a gap and its certainty', (verdict, forecastFor) => {
  for (const metric of ['logLikelihood', 'rmse'] as const) {
    expect(gapFrom(reference, scoresOf(EVEN, forecastFor), metric)?.verdict).toBe(verdict);
  }
});

test('a note says when few students decide, and only then', () => {
  const noteOn = (lengths: number[], forecastFor: (student: number) => number) =>
    fewStudentsNote(
      scoresOf(lengths, () => 0.7),
      [{ name: 'B', scores: scoresOf(lengths, forecastFor) }],
      'logLikelihood',
    );
  expect(noteOn(EVEN, () => 0.5)).toBeUndefined();
  expect(noteOn([300, ...EVEN], () => 0.5)).toMatch(/^One student .* 60% of the scored answers/);
  expect(noteOn(EVEN, (n) => (n < 3 ? 0.1 : 0.7))).toMatch(/^Two .* 67% of the differences from B/);
  expect(noteOn([10, 10, 10], () => 0.5)).toContain('only 3 students');
});

test('resampling the log-likelihood alone gives the same gap as resampling every score', () => {
  const rival = scoresOf(EVEN, (n) => 0.5 + n / 50);
  const [first, second] = resampleLikelihoods([reference, rival], 1);
  expect(gapFrom(first, second, 'logLikelihood')).toEqual(
    gapFrom(reference, rival, 'logLikelihood'),
  );
});

test.each([1, 2, 3, 4])('the baseline gives one answer in every fold (seed %i)', async (seed) => {
  const data = await readDataset(new URL('../fixtures/inputs/one-quiz.csv', import.meta.url));
  const models = [{ model: 'majority' }];
  const { rows, folds } = await compareModels({ data, models, seed }, inlineRunner);
  const { metrics, predictions } = rows[0].scores!;
  expect(metrics).toMatchObject({ accuracy: 182 / 336, accuracyOnIncorrect: 1 });
  // Its chances still come from the training answers alone.
  const { correct } = folds.training[folds.foldOf[0]];
  const right = correct.reduce((sum, answer) => sum + answer, 0);
  expect(predictions[0]).toBeCloseTo((right + 0.5) / (correct.length + 1), 12);
});

test('a gap in AUC is not sure while the wrong answers come from one student', () => {
  const data = oneSkill('01', ...Array<string>(19).fill('11'));
  const foldOf = new Int8Array(40);
  const [flat, sharp] = [0.5, 0.1].map((first) => {
    const predictions = new Float64Array(40).fill(0.5).with(0, first);
    return scoreHeldOut({ data, predictions, foldOf, resampleSeed: 1 });
  });
  expect(gapFrom(flat, sharp, 'auc')).toMatchObject({ estimate: 0.5, verdict: 'possibly better' });
  expect(fewStudentsNote(flat, [], 'auc')).toContain('only 1 student');
});
