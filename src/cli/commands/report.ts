import { extname } from 'node:path';
import { Command, Option } from 'commander';
import type { Kind } from '../../core/data/read/kind.ts';
import { reportClass, type ClassReport } from '../../core/analysis/report/class-report.ts';
import { KINDS, settingsFor } from '../../core/analysis/report/fitting.ts';
import { KIND_LABELS, LIMIT_LABELS, NEED_LABELS } from '../../core/analysis/report/labels.ts';
import { DEFAULT_THRESHOLD } from '../../core/analysis/report/verdicts.ts';
import { writeWorkbook } from '../../core/files/workbook.ts';
import { InputError } from '../../core/text/errors.ts';
import { findModel } from '../../core/models/catalogue.ts';
import { methodOf } from '../../core/models/method.ts';
import { kindFor } from '../../core/models/base/time-points.ts';
import { checkCost } from '../../core/models/cost.ts';
import { checkOutput, saveFile } from '../files.ts';
import { fitSettingsOf, unusedMcmcOptions, withFitOptions, type FitFlags } from '../fit-options.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { chosenSwitches, number, withCommonOptions } from '../options.ts';
import { note, print, printable, table } from '../output.ts';
import { withRunner } from '../threads.ts';

interface Flags extends FitFlags, ReadFlags {
  readonly as?: Kind;
  readonly model?: string;
  readonly threshold: number;
  readonly out?: string;
}

const percent = (share: number): string => `${Math.floor(100 * share + 1e-9)}%`;
const score = ({ right, answers }: { right: number; answers: number }): string =>
  `${right} of ${answers}`;

function readable({ as, model, threshold, skills, groups, mastery, items }: ClassReport): string {
  return [
    `${KIND_LABELS[as]}, by the model ${model}, with a threshold of ${threshold}. Weakest skill first.`,
    table(
      ['skill', 'likely to know it', 'right', 'mastered', 'not yet', 'cannot tell', ''],
      skills.map((s) => [
        s.skill,
        s.known === null ? null : percent(s.known),
        score(s),
        s.mastered,
        s.notYet,
        s.cannotTell,
        s.limit ? LIMIT_LABELS[s.limit] : '',
      ]),
    ),
    groups
      .map(({ need, skill, students }) =>
        printable(
          `${NEED_LABELS[need]}${skill === null ? '' : ` (${skill})`}: ${students.join(', ')}`,
        ),
      )
      .join('\n'),
    table(
      ['item', 'right', 'discrimination', ''],
      items.map((i) => [i.item, score(i), i.discrimination, i.suspectKey ? 'check the key' : '']),
    ),
    table(
      ['student', 'skill', 'right', 'probability', 'verdict'],
      mastery.map((m) => [m.student, m.skill, score(m), percent(m.probability), m.verdict]),
    ),
  ].join('\n\n');
}

const command = new Command('report')
  .description('say who has mastered each skill, what to reteach, and how each question did')
  .argument('<file>', 'the answers')
  .addOption(
    new Option(
      '--as <kind>',
      'one test, or practice over time; by default, as the file looks',
    ).choices(KINDS),
  )
  .option('--model <id>', 'by default, pooled-dina for a test and kt or ckt for practice')
  .option('--threshold <p>', 'the chance of knowing that mastery needs', number, DEFAULT_THRESHOLD)
  .option('--out <file>', 'save every table in an Excel workbook');

export const report: Command = withReadOptions(withFitOptions(withCommonOptions(command))).action(
  async (path: string, flags: Flags) => {
    checkOutput(flags.out, [path, flags.qmatrix]);
    if (!['', '.xlsx'].includes(extname(flags.out ?? '').toLowerCase())) {
      throw new InputError(`--out saves an Excel workbook, so name it .xlsx, not "${flags.out}".`);
    }
    const { reading } = await readInput(path, flags);
    const { model, threshold } = flags;
    const as = flags.as ?? (model ? kindFor(findModel(model), reading.kind) : reading.kind);
    const settings = settingsFor(as, reading.data.q, {
      ...fitSettingsOf(flags),
      model,
      switches: chosenSwitches(flags),
    });
    const method = methodOf(settings);
    checkCost(reading.data, [settings]);
    const threads = method === 'mcmc' ? flags.threads : 1;
    const result = await withRunner({ ...flags, threads }, true, (runner) =>
      reportClass({ ...settings, data: reading.data, as, threshold }, runner),
    );
    const warnings = [
      ...result.warnings,
      ...readingNotes(reading),
      ...(method === 'em' ? unusedMcmcOptions(flags) : []),
    ];
    if (flags.out !== undefined) saveFile(flags.out, await writeWorkbook({ ...result, warnings }));
    print(flags, { ...result, warnings }, () => readable(result));
    if (!flags.json) note(warnings);
  },
);
