import { Command, type OptionValues } from 'commander';
import { KT_NAMES, perName, VECTOR_NAMES, type KtValues } from '../../core/hmm/values.ts';
import { RULE_FORMS } from '../../core/models/stopping.ts';
import { assessRule } from '../../core/analysis/tutor/exact.ts';
import { number, valueOf, withCommonOptions, type CommonOptions } from '../options.ts';
import { print, table } from '../output.ts';

type Flags = CommonOptions & OptionValues & KtValues & { rule: string; most: number };

const command = new Command('tutor').description('find what a rule for stopping practice costs');
for (const name of KT_NAMES) command.requiredOption(`--${name} <p>`, `the true ${name}`, number);
command
  .option('--forget <p>', 'the true forget', number, 0)
  .requiredOption('--rule <rule>', `when to stop: ${RULE_FORMS}`)
  .requiredOption('--most <n>', 'the most problems that a student is given', number);
for (const name of VECTOR_NAMES) {
  command.option(
    `--tutor-${name} <p>`,
    `the ${name} that a threshold assumes, if not the true one`,
    number,
  );
}

export const tutor: Command = withCommonOptions(command).action((flags: Flags) => {
  const assumed = perName((name) => Number(valueOf(flags, `--tutor-${name}`) ?? flags[name]));
  const outcome = assessRule({ truth: flags, tutor: assumed, rule: flags.rule, most: flags.most });
  print(flags, outcome, () =>
    table(
      ['measure', 'value', 'meaning'],
      [
        ['problems', outcome.problems, 'problems given, per student'],
        ['tooEarly', outcome.tooEarly, 'share stopped without the skill'],
        ['overPractice', outcome.overPractice, 'problems given once it was known, per student'],
        ['unfinished', outcome.unfinished, 'share never stopped by the rule'],
      ],
    ),
  );
});
