import { Command, Option } from 'commander';
import { count } from '../../core/data/wording.ts';
import { InputError } from '../../core/errors.ts';
import { KT_NAMES, type KtName } from '../../core/models/kt/engine/values.ts';
import { planStudents, type Goal, type Plan } from '../../core/studies/planner.ts';
import { planFromData } from '../../core/studies/resampling.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { number, withCommonOptions, type CommonOptions } from '../options.ts';
import { note, print } from '../output.ts';
import { withRunner } from '../threads.ts';

type Flags = CommonOptions &
  ReadFlags &
  Required<Goal> &
  Partial<Record<KtName | 'steps', number>> & { readonly skill?: string };

const ASSUMED = [...KT_NAMES, 'steps'] as const;

function planFromValues(flags: Flags): Plan {
  const [prior, learn, guess, slip, steps] = ASSUMED.map((name) => {
    const value = flags[name];
    if (value === undefined)
      throw new InputError(`Give --${name}, or a file of answers to plan from.`);
    return value;
  });
  const { parameter, margin, confidence } = flags;
  return planStudents({
    truth: { prior, learn, guess, slip },
    steps,
    parameter,
    margin,
    confidence,
  });
}

async function planFromFile(path: string, flags: Flags): Promise<Plan> {
  const spare = ASSUMED.find((name) => flags[name] !== undefined);
  if (spare)
    throw new InputError(`A plan from a file takes ${spare} from the file. Leave out --${spare}.`);
  const { reading } = await readInput(path, flags);
  const { skill, parameter, margin, confidence, seed } = flags;
  const request = { data: reading.data, skill, parameter, margin, confidence, seed };
  const found = await withRunner(flags, false, (runner) => planFromData(request, runner));
  return { ...found, warnings: [...readingNotes(reading), ...found.warnings] };
}

const command = new Command('plan')
  .description('find how many students a margin of error needs')
  .argument('[file]', 'answers to resample, in place of the true values and --steps')
  .addOption(
    new Option('--parameter <name>', 'the one to estimate').choices(KT_NAMES).makeOptionMandatory(),
  )
  .requiredOption('--margin <m>', 'the margin of error, each way', number)
  .option('--confidence <c>', 'the chance of landing within the margin', number, 0.95)
  .option('--steps <t>', 'answers by each student', number)
  .option('--skill <name>', 'the skill to plan for, where the file has several');
for (const name of KT_NAMES) command.option(`--${name} <p>`, `the true ${name}`, number);

export const plan: Command = withReadOptions(withCommonOptions(command)).action(
  async (path: string | undefined, flags: Flags) => {
    const { students, warnings } =
      path === undefined ? planFromValues(flags) : await planFromFile(path, flags);
    const goal = `${flags.parameter} ± ${flags.margin} at ${Number((100 * flags.confidence).toPrecision(6))}% confidence`;
    print(flags, { students, warnings }, () =>
      students === null
        ? `There is no plan for ${goal}.`
        : `Estimating ${goal} needs ${count(students, 'student')}.`,
    );
    if (!flags.json) note(warnings);
  },
);
