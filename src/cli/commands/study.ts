import { Command, Option } from 'commander';
import { KT_NAMES, type KtName } from '../../core/hmm/values.ts';
import { PROTOCOLS } from '../../core/analysis/coetzee/design.ts';
import { runStudy, type StudyRequest } from '../../core/analysis/coetzee/study.ts';
import { number, withCommonOptions, type CommonOptions } from '../options.ts';
import { note, print, table } from '../output.ts';
import { withRunner } from '../threads.ts';

type Flags = CommonOptions &
  Record<KtName, number> &
  Pick<StudyRequest, 'students' | 'steps' | 'replicates' | 'protocol'>;

/** A study that costs less than this many short replicates ends before threads could start. */
const WORTH_THREADS = 20_000;

const command = new Command('study').description(
  'simulate and fit KT many times, and print the spread of the estimates',
);
for (const name of KT_NAMES) command.requiredOption(`--${name} <p>`, `the true ${name}`, number);
command
  .requiredOption('--students <n>', 'students in each class', number)
  .requiredOption('--steps <t>', 'answers by each student', number)
  .requiredOption('--replicates <r>', 'the number of classes', number)
  .addOption(
    new Option(
      '--protocol <protocol>',
      "paper is Coetzee's: EM from the truth, capped at 100 iterations",
    )
      .choices(PROTOCOLS)
      .default('converged'),
  );

export const study: Command = withCommonOptions(command).action(async (flags: Flags) => {
  const { prior, learn, guess, slip, students, steps, replicates, protocol, seed } = flags;
  const request = {
    truth: { prior, learn, guess, slip },
    students,
    steps,
    replicates,
    protocol,
    seed,
  };
  const cost = (replicates * Math.min(2 ** steps, students * steps)) / 2 ** 5;
  const { mean, sd, analyticSd, seconds, warnings } = await withRunner(
    flags,
    cost > WORTH_THREADS,
    (runner) => runStudy(request, runner),
  );
  print(flags, { mean, sd, analyticSd, seconds, warnings }, () => {
    const rows = KT_NAMES.map((name) => [
      name,
      flags[name],
      mean[name],
      sd[name],
      analyticSd[name],
    ]);
    const summary = `${replicates} replicates in ${seconds.toFixed(3)} s.`;
    return `${table(['parameter', 'truth', 'mean', 'sd', 'analyticSd'], rows)}\n\n${summary}`;
  });
  if (!flags.json) note(warnings);
});
