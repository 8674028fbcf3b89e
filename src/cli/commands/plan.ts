import { Command } from 'commander';
import { count, quoted } from '../../core/text/wording.ts';
import { InputError } from '../../core/text/errors.ts';
import { KT_NAMES, type KtName } from '../../core/hmm/values.ts';
import type { Check, Goal, Plan } from '../../core/analysis/planning/goal.ts';
import { planStudents } from '../../core/analysis/planning/one-skill.ts';
import { planFromData } from '../../core/analysis/planning/resampling.ts';
import { eachItemOnce, studyOf, type StudyDesign } from '../../core/analysis/planning/design.ts';
import { designOfFit } from '../../core/analysis/planning/fitted.ts';
import { planModel, type ModelPlan } from '../../core/analysis/planning/plan.ts';
import { answersToFit } from '../../core/analysis/report/fitting.ts';
import { readQMatrix } from '../../core/data/read/read-data.ts';
import { toParameters } from '../../core/inference/parameters.ts';
import { findModel } from '../../core/models/catalogue.ts';
import { fitPoint } from '../../core/models/fit.ts';
import { unseenNotices } from '../../core/models/predict.ts';
import { kindFor } from '../../core/models/base/time-points.ts';
import { checkCost } from '../../core/models/cost.ts';
import { loadFile } from '../files.ts';
import { readInput, readingNotes, withReadOptions, type ReadFlags } from '../input.ts';
import {
  chosenSwitches,
  number,
  valueOf,
  withCommonOptions,
  withSwitchOptions,
  type CommonOptions,
} from '../options.ts';
import { note, print, printable } from '../output.ts';
import { checkAsTruth, loadParameters, type LoadedParameters } from '../saved-parameters.ts';
import { withRunner } from '../threads.ts';
import { impliedQ } from './simulate.ts';

type Flags = CommonOptions &
  ReadFlags &
  Goal &
  Partial<
    Record<KtName | 'steps', number> & Record<'skill' | 'model' | 'params' | 'of', string>
  > & {
    readonly confidence: number;
    readonly once?: boolean;
  };

const ASSUMED = [...KT_NAMES, 'steps'] as const;

/** Refuses any of these options, so that none is silently ignored. */
function leaveOut(flags: Flags, names: readonly string[], why: (name: string) => string): void {
  const spare = names.find((name) => flags[name] !== undefined);
  if (spare) throw new InputError(`${why(spare)} Leave out --${spare}.`);
}

function planFromValues(flags: Flags): Plan {
  leaveOut(flags, ['qmatrix'], () => 'Without --model, a plan is for one skill.');
  const [prior, learn, guess, slip, steps] = ASSUMED.map((name) => {
    const value = flags[name];
    if (value === undefined)
      throw new InputError(`Give --${name}, or --model, or a file of answers to plan from.`);
    return value;
  });
  return planStudents({ ...flags, truth: { prior, learn, guess, slip }, steps });
}

async function planFromFile(path: string, flags: Flags): Promise<Plan> {
  leaveOut(flags, ASSUMED, (name) => `A plan from a file takes ${name} from the file.`);
  const { reading } = await readInput(path, flags);
  const request = { ...flags, data: reading.data };
  const found = await withRunner(flags, false, (runner) => planFromData(request, runner));
  return { ...found, warnings: [...readingNotes(reading), ...found.warnings] };
}

/** Values from --params, or else from a fit to the file, or else the model's typical ones. */
async function designOf(
  path: string | undefined,
  flags: Flags,
  loaded?: LoadedParameters,
): Promise<[StudyDesign, string[]]> {
  const { model = 'kt', qmatrix, steps, once, mle, seed } = flags;
  if (once) leaveOut(flags, ['steps'], () => 'With --once, students answer every item.');
  const truth: Omit<StudyDesign, 'q'> = loaded ?? { model, switches: chosenSwitches(flags) };
  if (path === undefined) {
    leaveOut(flags, ['skill'], () => 'Without a file, --of names one skill or item.');
    if (!once && steps === undefined) throw new InputError('Give --steps, or --once for a test.');
    const q = qmatrix === undefined ? impliedQ(truth) : await readQMatrix(await loadFile(qmatrix));
    return [{ ...truth, q, steps, schedule: once ? eachItemOnce(q) : undefined }, []];
  }
  const { reading } = await readInput(path, flags);
  const data = answersToFit(reading.data, kindFor(findModel(truth.model), reading.kind));
  const notes = readingNotes(reading);
  let parameters = truth.parameters;
  if (!parameters) {
    checkCost(data, [truth]);
    parameters = toParameters(fitPoint({ ...truth, data, mle, seed, intervals: false }).estimates);
    notes.push(
      `This plan takes the fit to ${count(data.students.length, 'student')} as the truth, and is only as sure as that fit.`,
    );
  }
  const design = designOfFit(data, { ...truth, parameters }, flags.skill);
  return [{ ...design, steps, ...(once && { schedule: eachItemOnce(design.q) }) }, notes];
}

async function planForModel(path: string | undefined, flags: Flags): Promise<ModelPlan> {
  leaveOut(flags, KT_NAMES, () => 'With --model, the true values come from --params.');
  const loaded = flags.params === undefined ? undefined : await loadParameters(flags.params, flags);
  const [design, notes] = await designOf(path, flags, loaded);
  const study = studyOf(design);
  if (loaded) checkAsTruth({ ...loaded, ...design }, study.design);
  const { parameter, margin, confidence, mle, seed, of } = flags;
  const request = { ...design, parameter, margin, confidence, mle, seed, of };
  const found = await withRunner(flags, true, (runner) => planModel(request, runner));
  const unseen = design.parameters && unseenNotices(study.specs, study.design, design.parameters);
  return { ...found, warnings: [...notes, ...(unseen ?? []), ...found.warnings] };
}

function planOf(path: string | undefined, flags: Flags): Promise<Plan | ModelPlan> | Plan {
  if (flags.model !== undefined || flags.params !== undefined) return planForModel(path, flags);
  const others = ['of', 'once', ...Object.keys(chosenSwitches(flags))];
  const spare = others.find((name) => valueOf(flags, `--${name}`) !== undefined);
  if (spare) throw new InputError(`--${spare} goes with --model.`);
  return path === undefined ? planFromValues(flags) : planFromFile(path, flags);
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function describe({ students, classes, share }: Check, planned: number): string {
  const scaled = students === planned ? '' : ', with errors scaled by the 1/√n law';
  return `Of ${classes.toLocaleString('en')} simulated classes of ${count(students, 'student')}${scaled}, ${percent(share)} were within the margin.`;
}

const command = new Command('plan')
  .description('find how many students a margin of error needs')
  .argument('[file]', 'answers to plan from, in place of the true values and --steps')
  .requiredOption('--parameter <name>', 'the one to estimate, such as learn')
  .requiredOption('--margin <m>', 'the margin of error, each way', number)
  .option('--confidence <c>', 'the chance that a value lands within the margin', number, 0.95)
  .option('--mle', 'plan for maximum likelihood: no default priors or bounds')
  .option('--steps <t>', 'answers by each student, to items drawn at random', number)
  .option('--skill <name>', 'use only the file’s answers on this skill')
  .optionsGroup('Any model:')
  .option('--model <id>', 'one of those that `models` lists')
  .option('--params <file>', "the true parameters; by default, the model's typical ones")
  .option('--of <name>', 'the skill or item to plan for; by default, the least certain')
  .option('--once', 'in place of --steps: each student answers each item once')
  .optionsGroup('Knowledge tracing on one skill, without --model:');
for (const name of KT_NAMES) command.option(`--${name} <p>`, `the true ${name}`, number);
command.optionsGroup('Options:');

export const plan: Command = withReadOptions(withSwitchOptions(withCommonOptions(command))).action(
  async (path: string | undefined, flags: Flags) => {
    const found: Plan & Partial<ModelPlan> = await planOf(path, flags);
    const { students, of, allAtOnce, check = null, warnings } = found;
    const goal = `${flags.parameter} ± ${flags.margin} at ${Number((100 * flags.confidence).toPrecision(6))}% confidence`;
    print(flags, { students, of, check, allAtOnce, warnings }, () => {
      if (students === null) return `There is no plan for ${goal}.`;
      return [
        `Estimating ${goal} needs ${count(students, 'student')}.`,
        allAtOnce !== undefined &&
          `The confidence is for each value alone, and the least certain is that of ${printable(quoted(String(of)))}.`,
        check && describe(check, students),
        allAtOnce !== undefined && `In ${percent(allAtOnce)}, all its values were at once.`,
      ]
        .filter(Boolean)
        .join('\n');
    });
    if (!flags.json) note(warnings);
  },
);
