import type { Prediction } from '../models/predict.ts';
import { csvField, CsvText } from '../data/csv.ts';
import type { Dataset } from '../data/dataset.ts';
import { skillSetName } from '../data/qmatrix.ts';

/** Each answer with the predictions made before it, and none of the source file's other columns. */
export function writeForecasts(request: { data: Dataset; prediction: Prediction }): string[] {
  const { students, q, start, item, correct } = request.data;
  const { correct: chances, known } = request.prediction;
  const text = new CsvText([
    'student',
    'item',
    'skill',
    'correct',
    'correct_predictions',
    'state_predictions',
  ]);
  const items = q.items.map((name, j) => `${csvField(name)},${csvField(skillSetName(q, j))}`);
  students.map(csvField).forEach((student, n) => {
    for (let i = start[n]; i < start[n + 1]; i++) {
      text.add(`${student},${items[item[i]]},${correct[i]},${chances[i]},${csvField(known?.[i])}`);
    }
  });
  return text.pieces();
}
