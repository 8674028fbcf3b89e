import type { Prediction } from '../models/predict.ts';
import { csvField, CsvText, unguard } from '../data/csv.ts';
import { headingKey } from '../data/read/cells/cells.ts';
import type { ReadRequest, Reading } from '../data/read/read-data.ts';
import { openSheet } from '../data/read/sheet/sheet.ts';
import { rowsWithin } from '../data/read/table/table.ts';
import { PREDICTION_COLUMNS } from './dataset-csv.ts';

export interface PredictionsRequest extends Pick<ReadRequest, 'file'> {
  readonly reading: Omit<Reading, 'data'>;
  readonly prediction: Pick<Prediction, 'correct' | 'known'>;
}

const copy = (cell = ''): string => csvField(unguard(cell));

/**
 * The file's own rows in its own order, with the predictions added. Skipped rows stay, without
 * predictions. A file with one row per student comes out with one row per question.
 */
export async function predictionPieces(request: PredictionsRequest): Promise<string[]> {
  const { file, reading, prediction } = request;
  const { mapping, answerOf, encoding, sheet, columns } = reading;
  const rows = rowsWithin((await openSheet({ ...file, encoding }, { sheet })).rows, reading);
  const questions = reading.questions.map(({ at }) => at);
  const items = reading.questions.map(({ name }) => csvField(name));
  const dropped = new Set(questions);
  const isStale = (column: string): boolean =>
    PREDICTION_COLUMNS.map(headingKey).includes(headingKey(column));
  const copied = columns.flatMap((column, c) => (dropped.has(c) || isStale(column) ? [] : [c]));
  const numbered = questions.length > 0 && mapping.student.length === 0;
  const predicted = (position: number): string => {
    const answer = answerOf[position] ?? -1;
    if (answer < 0) return ',';
    return `${csvField(prediction.correct[answer])},${csvField(prediction.known?.[answer])}`;
  };

  const text = new CsvText([
    ...(numbered ? ['student'] : []),
    ...copied.map((c) => columns[c]),
    ...(questions.length > 0 ? ['item', 'correct'] : []),
    ...PREDICTION_COLUMNS,
  ]);
  let row = 0;
  rows((cells) => {
    let own = numbered ? `${row + 1},` : '';
    for (const c of copied) own += `${copy(cells[c])},`;
    if (questions.length === 0) text.add(own + predicted(row));
    questions.forEach((c, j) => {
      text.add(`${own}${items[j]},${copy(cells[c])},${predicted(row * questions.length + j)}`);
    });
    row++;
  });
  return text.pieces();
}

export async function writePredictions(request: PredictionsRequest): Promise<string> {
  return (await predictionPieces(request)).join('');
}
