import { Command, Option } from 'commander';
import { count } from '../../core/text/wording.ts';
import { InputError } from '../../core/text/errors.ts';
import { KT_NAMES, type KtName } from '../../core/hmm/values.ts';
import type { Goal } from '../../core/analysis/coetzee/goal.ts';
import type { Check } from '../../core/analysis/coetzee/plan-search.ts';
import { planStudents, type Plan } from '../../core/analysis/coetzee/planner.ts';
import { planFromData } from '../../core/analysis/coetzee/resampling.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import { number, withCommonOptions, type CommonOptions } from '../options.ts';
import { note, print } from '../output.ts';
import { withRunner } from '../threads.ts';

type Flags = CommonOptions &
  ReadFlags &
  Goal &
  Partial<Record<KtName | 'steps', number>> & {
    readonly confidence: number;
    readonly skill?: string;
  };

const ASSUMED = [...KT_NAMES, 'steps'] as const;

function planFromValues(flags: Flags): Plan {
  const [prior, learn, guess, slip, steps] = ASSUMED.map((name) => {
    const value = flags[name];
    if (value === undefined)
      throw new InputError(`Give --${name}, or a file of answers to plan from.`);
    return value;
  });
  return planStudents({ ...flags, truth: { prior, learn, guess, slip }, steps });
}

async function planFromFile(path: string, flags: Flags): Promise<Plan> {
  const spare = ASSUMED.find((name) => flags[name] !== undefined);
  if (spare)
    throw new InputError(`A plan from a file takes ${spare} from the file. Leave out --${spare}.`);
  const { reading } = await readInput(path, flags);
  const request = { ...flags, data: reading.data };
  const found = await withRunner(flags, false, (runner) => planFromData(request, runner));
  return { ...found, warnings: [...readingNotes(reading), ...found.warnings] };
}

function describe({ students, classes, share }: Check, planned: number): string {
  const scaled = students === planned ? '' : ', with errors scaled by the 1/√n law';
  return `Of ${classes.toLocaleString('en')} simulated classes of ${count(students, 'student')}${scaled}, ${(100 * share).toFixed(1)}% were within the margin.`;
}

const command = new Command('plan')
  .description('find how many students a margin of error needs')
  .argument('[file]', 'answers to resample, in place of the true values and --steps')
  .addOption(
    new Option('--parameter <name>', 'the one to estimate').choices(KT_NAMES).makeOptionMandatory(),
  )
  .requiredOption('--margin <m>', 'the margin of error, each way', number)
  .option('--confidence <c>', 'the chance of landing within the margin', number, 0.95)
  .option('--mle', 'plan for maximum likelihood: no default priors or bounds')
  .option('--steps <t>', 'answers by each student', number)
  .option('--skill <name>', 'the skill to plan for, where the file has several');
for (const name of KT_NAMES) command.option(`--${name} <p>`, `the true ${name}`, number);

export const plan: Command = withReadOptions(withCommonOptions(command)).action(
  async (path: string | undefined, flags: Flags) => {
    const {
      students,
      check = null,
      warnings,
    } = path === undefined ? planFromValues(flags) : await planFromFile(path, flags);
    const goal = `${flags.parameter} ± ${flags.margin} at ${Number((100 * flags.confidence).toPrecision(6))}% confidence`;
    print(flags, { students, check, warnings }, () =>
      students === null
        ? `There is no plan for ${goal}.`
        : `Estimating ${goal} needs ${count(students, 'student')}.${check ? `\n${describe(check, students)}` : ''}`,
    );
    if (!flags.json) note(warnings);
  },
);
