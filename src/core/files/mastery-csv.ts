import { InputError } from '../text/errors.ts';
import type { Prediction } from '../models/predict.ts';
import { csvField, CsvText } from '../data/csv.ts';
import type { Dataset } from '../data/dataset.ts';
import { scoresOf } from '../analysis/report/scores.ts';

export interface MasteryRequest {
  readonly data: Dataset;
  readonly prediction: Pick<Prediction, 'skills' | 'finalMastery'>;
}

/** One row for each student and each skill that the student has practised. */
export function writeMastery({ data, prediction }: MasteryRequest): string {
  if (prediction.skills.length === 0) {
    throw new InputError('This model tracks no mastery. Choose one that does, such as kt.');
  }
  const { answers } = scoresOf(data, prediction.skills);
  const skills = prediction.skills.map(csvField);
  const text = new CsvText(['student', 'skill', 'answers', 'mastery_after_last_answer']);
  data.students.map(csvField).forEach((student, n) => {
    for (let k = 0, cell = n * skills.length; k < skills.length; k++, cell++) {
      if (answers[cell] === 0) continue;
      text.add(`${student},${skills[k]},${answers[cell]},${prediction.finalMastery[cell]}`);
    }
  });
  return text.pieces().join('');
}
