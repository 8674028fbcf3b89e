import { Command } from 'commander';
import { writeMastery } from '../../core/files/mastery-csv.ts';
import { predictionPieces } from '../../core/files/predictions-csv.ts';
import { predict as predictAnswers } from '../../core/models/predict.ts';
import { checkOutput, saveFile } from '../files.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { withCommonOptions, withSwitchOptions } from '../options.ts';
import { note } from '../output.ts';
import { loadParameters } from '../saved-parameters.ts';
import { writeOut } from '../streams.ts';

interface Flags extends ReadFlags {
  readonly params: string;
  readonly model?: string;
  readonly mastery?: string;
}

const command = new Command('predict')
  .description("print the file's rows as CSV, with the forecast made before each answer")
  .argument('<file>', 'the answers')
  .requiredOption(
    '--params <file>',
    'parameters saved by `fit --out`, or by pyBKT’s `model.params().to_csv()`',
  )
  .option('--model <id>', "use the parameters in another model than the file's own")
  .option('--mastery <file>', "also save mastery after each student's last answer");

export const predict: Command = withReadOptions(
  withSwitchOptions(withCommonOptions(command)),
).action(async (path: string, flags: Flags) => {
  checkOutput(flags.mastery, [path, flags.params, flags.qmatrix]);
  const saved = await loadParameters(flags.params, flags);
  const input = await readInput(path, flags);
  const { data } = input.reading;
  const prediction = predictAnswers({ ...saved, data, mastery: flags.mastery !== undefined });
  if (flags.mastery !== undefined) saveFile(flags.mastery, writeMastery({ data, prediction }));
  for (const piece of await predictionPieces({ ...input, prediction })) writeOut(piece);
  note([
    ...readingNotes(input.reading),
    ...prediction.notices,
    `The log-likelihood is ${prediction.logLikelihood.toFixed(4)}.`,
  ]);
});
