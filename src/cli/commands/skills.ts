import { Command } from 'commander';
import { compareSkillModels, SKILL_FOLDS } from '../../core/analysis/skills/compare.ts';
import { USUAL_JUDGE } from '../../core/analysis/skills/models.ts';
import { rivalsOf, underTable } from '../../core/analysis/skills/rivals.ts';
import { readOtherColumns } from '../../core/data/read/other-columns.ts';
import {
  readData,
  readQMatrix,
  settled,
  type ReadRequest,
} from '../../core/data/read/read-data.ts';
import { resolveModel } from '../../core/models/catalogue.ts';
import { InputError } from '../../core/text/errors.ts';
import { count } from '../../core/text/wording.ts';
import { checkCost } from '../../core/models/cost.ts';
import { loadFile } from '../files.ts';
import { fitSettingsOf, unusedMcmcOptions, withFitOptions, type FitFlags } from '../fit-options.ts';
import { readingNotes, type Input } from '../input.ts';
import { chosenSwitches, number, withCommonOptions } from '../options.ts';
import { note, print, table } from '../output.ts';
import { readOptionsOf, withReadOptions } from '../read-options.ts';
import { withRunner } from '../threads.ts';

interface Flags extends FitFlags {
  readonly qmatrix?: readonly string[];
  readonly model?: string;
  readonly folds: number;
}

/** The first reading that no Q-matrix cuts short, or else the one with most answers. */
async function fullestOf([first, ...rest]: readonly ReadRequest[]): Promise<Input> {
  let best = { ...first, reading: settled(await readData(first)) };
  for (const request of rest) {
    if (!best.reading.skipped.some(({ reason }) => reason.includes('Q-matrix'))) break;
    const reading = await readData(request);
    if (!reading.question && reading.data.item.length > best.reading.data.item.length)
      best = { ...request, reading };
  }
  return best;
}

const command = new Command('skills')
  .description('score a file’s skill models, and any Q-matrices, on the same answers')
  .argument('<file>', 'the answers')
  .option('--model <id>', 'by default, pooled-dina for a test and afm for practice')
  .option('--folds <n>', 'folds of students, and of items', number, SKILL_FOLDS);

export const skills: Command = withReadOptions(
  withFitOptions(withCommonOptions(command)),
  true,
).action(async (path: string, flags: Flags) => {
  const file = await loadFile(path);
  const files = await Promise.all((flags.qmatrix ?? []).map(loadFile));
  const options = readOptionsOf(flags);
  const input = await fullestOf(
    [...files, undefined].map((qMatrix) => ({ file, qMatrix, options })),
  );
  const { reading } = input;
  const given = await Promise.all(
    files.map(async (own) => underTable(reading, own.name, await readQMatrix(own))),
  );
  const others = [...given, ...(await readOtherColumns(input)).skillModels];
  const skillModels = rivalsOf(reading, input.qMatrix?.name, others);

  const { folds, model = USUAL_JUDGE[reading.kind] } = flags;
  const settings = {
    ...fitSettingsOf(flags),
    model,
    switches: chosenSwitches(flags),
    method: 'em' as const,
  };
  const judge = resolveModel(settings).model;
  checkCost(reading.data, [settings], skillModels.length * 2 * folds);
  const results = await withRunner(flags, true, (runner) =>
    compareSkillModels({ ...settings, skillModels, folds }, runner),
  );
  if (results.every(({ error }) => error)) throw new InputError(results[0].error);

  const lines = results
    .toSorted((x, y) => (x.bic ?? Infinity) - (y.bic ?? Infinity))
    .map((row) => [
      row.skillModel,
      row.skills,
      row.untagged,
      row.aic,
      row.bic,
      row.rmse,
      row.rmseByItem,
    ]);
  const columns = [
    'skill model',
    'skills',
    'untagged',
    'aic',
    'bic',
    'rmse by student',
    'rmse by item',
  ];
  print(
    flags,
    { model: judge.id, results },
    () =>
      `${judge.name} on the same ${count(reading.data.item.length, 'answer')}. Lower is better.\n\n${table(columns, lines)}`,
  );
  note([
    ...readingNotes(reading),
    ...unusedMcmcOptions(flags),
    ...given.flatMap(({ name, notices }) =>
      name === input.qMatrix?.name ? [] : notices.map((notice) => `${name}: ${notice}`),
    ),
    ...results.flatMap(({ skillModel, error }) => (error ? `${skillModel}: ${error}` : [])),
  ]);
});
