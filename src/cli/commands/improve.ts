import { parse } from 'node:path';
import { Command } from 'commander';
import { applyChange } from '../../core/analysis/skills/changes.ts';
import {
  improveSkills,
  SEARCH_FITS,
  type Improvement,
} from '../../core/analysis/skills/improve.ts';
import { chooseJudge, possibleJudges } from '../../core/analysis/skills/judge.ts';
import { isForTests, USUAL_JUDGE } from '../../core/analysis/skills/models.ts';
import { describeGain, describeJudge, describeReruns } from '../../core/analysis/skills/wording.ts';
import { namedQ, type QMatrix } from '../../core/data/qmatrix.ts';
import { argumentsFor, shellWord } from '../../core/data/read/options/flags.ts';
import { textFile } from '../../core/data/read/options/options.ts';
import { readOtherColumns } from '../../core/data/read/other-columns.ts';
import { readData, readQMatrix, settled } from '../../core/data/read/read-data.ts';
import { byColumn, forMended } from '../../core/data/read/same-rows.ts';
import { needsOf, NO_SKILL } from '../../core/data/retag.ts';
import { writeQMatrix } from '../../core/files/dataset-csv.ts';
import { writeKcModel } from '../../core/files/kc-model.ts';
import { findModel } from '../../core/models/catalogue.ts';
import { InputError } from '../../core/text/errors.ts';
import { count, quotedList } from '../../core/text/wording.ts';
import { checkCost } from '../../core/models/cost.ts';
import { checkOutput, loadFile, saveFile } from '../files.ts';
import { fitSettingsOf, unusedMcmcOptions, withFitOptions, type FitFlags } from '../fit-options.ts';
import { readInput, readingNotes, withReadOptions, type Input, type ReadFlags } from '../input.ts';
import { chosenSwitches, withCommonOptions } from '../options.ts';
import { note, print, printable } from '../output.ts';
import { withRunner } from '../threads.ts';

interface Flags extends FitFlags, ReadFlags {
  readonly model?: string;
  readonly out: string;
  readonly by?: string;
  readonly kcOut?: string;
  readonly kcSteps?: string;
}

const rowsOf = (q: QMatrix): [string, string[]][] =>
  q.items.map((item, j) => [item, needsOf(q, j)]);

function qOf(rows: readonly (readonly [string, string[]])[], skills: readonly string[]): QMatrix {
  const needs = rows.map(([, own]) => own);
  return namedQ(
    rows.map(([item]) => item),
    needs,
    [...new Set([...skills, ...needs.flat()])],
  );
}

async function reread(input: Input, change: Partial<Input>): Promise<Input> {
  const request = { ...input, ...change };
  return { ...request, reading: settled(await readData(request)) };
}

/** The reader skips an item with an empty row. In a test, the search can find its skills. */
async function withEmptyRows(input: Input, given: QMatrix): Promise<Input> {
  if (!input.qMatrix || given.skillsOf.every(({ length }) => length > 0)) return input;
  const rows = rowsOf(given).map(([item, own]): [string, string[]] => [
    item,
    own.length > 0 ? own : [NO_SKILL],
  ]);
  return reread(input, {
    qMatrix: textFile(input.qMatrix.name, writeQMatrix(qOf(rows, given.skills))),
  });
}

/** With the rows and columns of the given Q-matrix that no answer uses, and in its order. */
function wholeOf(read: QMatrix, given: QMatrix | undefined): QMatrix {
  if (!given) return read;
  const items = new Set(given.items);
  if (read.items.every((item) => items.has(item))) return given;
  // The reader joined it by number, position or similar names, or turned it round.
  const isTurned = !read.skills.some((skill) => given.skills.includes(skill));
  return qOf(rowsOf(read), isTurned ? given.items : given.skills);
}

function readable({ changes, gain }: Improvement): string {
  if (changes.length === 0) return 'The answers support no change.';
  const lines = changes.map(({ description, evidence, ...change }, at) =>
    [`${at + 1}. ${description}`, evidence, describeReruns(change)]
      .filter(Boolean)
      .map(printable)
      .join('\n   '),
  );
  return [...lines, `${count(changes.length, 'change')}. ${gain ? describeGain(gain) : ''}`].join(
    '\n\n',
  );
}

const command = new Command('improve')
  .description('search for a better Q-matrix, and save it')
  .argument('<file>', 'the answers')
  .option('--model <id>', 'by default, pooled-dina for a test, and afm or hot-dina for practice')
  .requiredOption('--out <file>', 'the better Q-matrix, as a grid of 0s and 1s')
  .option('--by <column>', 'also split by a column in which an item’s rows differ')
  .option('--kc-out <file>', 'save it as a DataShop KC model too')
  .option('--kc-steps <file>', 'any KC model exported from DataShop, for its Step IDs');

export const improve: Command = withReadOptions(withFitOptions(withCommonOptions(command))).action(
  async (path: string, flags: Flags) => {
    const { out, by, kcOut, kcSteps } = flags;
    checkOutput(out, [path, flags.qmatrix, kcSteps]);
    checkOutput(kcOut, [path, flags.qmatrix, kcSteps]);
    if (out === kcOut) throw new InputError('--out and --kc-out need different names.');
    if (by !== undefined && flags.qmatrix)
      throw new InputError(
        '--by makes new items, which a Q-matrix would not name. Use it with the file’s own skills.',
      );
    const steps = kcSteps === undefined ? undefined : await loadFile(kcSteps);
    let input = await readInput(path, flags);
    const { model = USUAL_JUDGE[input.reading.kind] } = flags;
    const given = input.qMatrix && (await readQMatrix(input.qMatrix));
    if (given && isForTests(findModel(model))) input = await withEmptyRows(input, given);
    if (by !== undefined) input = await reread(input, { options: byColumn(input, by) });

    const { reading } = input;
    const { data } = reading;
    const judging = {
      ...fitSettingsOf(flags),
      model: flags.model,
      switches: chosenSwitches(flags),
      data,
      kind: reading.kind,
    };
    checkCost(data, possibleJudges(judging), SEARCH_FITS);
    const { factors, varying } = await readOtherColumns(input);
    const { judge, ...found } = await withRunner(flags, true, async (runner) => {
      const chosen = await chooseJudge(judging, runner);
      return {
        judge: chosen.model,
        ...(await improveSkills({ ...chosen, data, factors }, runner)),
      };
    });

    const mended = { ...reading, data: { ...data, q: found.q } };
    const kcModel =
      kcOut && (await writeKcModel({ ...input, reading: mended, name: parse(kcOut).name, steps }));
    saveFile(out, writeQMatrix(found.changes.reduce(applyChange, wholeOf(data.q, given))));
    if (kcOut && kcModel) saveFile(kcOut, kcModel);
    print(
      flags,
      { model: findModel(judge).id, changes: found.changes, gain: found.gain ?? null },
      () => readable(found),
    );
    const words = ['--qmatrix', out, ...argumentsFor(forMended(input))].map(shellWord);
    note([
      ...readingNotes(reading),
      ...unusedMcmcOptions(flags),
      ...(judge === model ? [] : [describeJudge(judge)]),
      ...(varying.length > 0 && !given ? [`--by can also split by ${quotedList(varying)}.`] : []),
      `To use the result, read the answers with ${words.join(' ')}`,
    ]);
  },
);
