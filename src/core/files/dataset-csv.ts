import { csvField, CsvText, toCsv } from '../data/csv.ts';
import type { Dataset } from '../data/dataset.ts';
import { skillSetName, type QMatrix } from '../data/qmatrix.ts';
import type { Prediction } from '../models/predict.ts';

/** One row per answer, which ends with the columns `more`. `cellsOf` writes those, each after a comma. */
function answerRows(
  { students, q, start, item, correct }: Dataset,
  more: readonly string[],
  cellsOf: (answer: number, student: number) => string,
): string[] {
  const text = new CsvText(['student', 'item', 'skill', 'correct', ...more]);
  const items = q.items.map((name, j) => `,${csvField(name)},${csvField(skillSetName(q, j))},`);
  students.map(csvField).forEach((student, n) => {
    for (let i = start[n]; i < start[n + 1]; i++) {
      text.add(student + items[item[i]] + correct[i] + cellsOf(i, n));
    }
  });
  return text.pieces();
}

/** It reads back with items and skills in natural order, or in a Q-matrix's. */
export function writeDataset(data: Dataset): string {
  const groups = data.groupOf?.map((group) => `,${csvField(group)}`);
  return answerRows(data, groups ? ['group'] : [], (_, n) => groups?.[n] ?? '').join('');
}

/** pyBKT's names. Both are made before the row's answer is seen. */
export const PREDICTION_COLUMNS = ['correct_predictions', 'state_predictions'];

/** Each answer with its predictions, and none of the source file's other columns. */
export function writeForecasts(request: { data: Dataset; prediction: Prediction }): string[] {
  const { correct, known } = request.prediction;
  return answerRows(
    request.data,
    PREDICTION_COLUMNS,
    (i) => `,${correct[i]},${csvField(known?.[i])}`,
  );
}

export function writeQMatrix(q: QMatrix): string {
  const row = (needs: ReadonlySet<number>): number[] =>
    q.skills.map((_, k) => Number(needs.has(k)));
  return toCsv([
    ['item', ...q.skills],
    ...q.items.map((item, j) => [item, ...row(new Set(q.skillsOf[j]))]),
  ]);
}

/** One row per item, with its skills joined in one cell. */
export function writeQLists(q: QMatrix): string {
  return toCsv([['item', 'skill'], ...q.items.map((item, j) => [item, skillSetName(q, j)])]);
}
