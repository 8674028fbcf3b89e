/** A plan for one skill, from classes drawn with replacement: Coetzee 2014, Section 5.1. */
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import { combineSkills } from '../../data/qmatrix.ts';
import { InputError } from '../../text/errors.ts';
import { withinBounds } from '../../inference/policy.ts';
import { binomial } from '../../math/binomial.ts';
import { Z_95 } from '../../math/proportion.ts';
import { createRandom, type Random } from '../../math/random.ts';
import { distinctSequences, splitBySkill } from '../../hmm/sequences.ts';
import { fitSkill, type SkillFit, type SkillOptions } from '../../hmm/fit-skill.ts';
import { buildPrefixTree, type Sequences } from '../../hmm/prefix-tree.ts';
import { byName, KT_NAMES } from '../../hmm/values.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import type { ByParameter } from '../coetzee/design.ts';
import { checkFit } from '../evaluation/check-fit.ts';
import { checkGoal, noPlan, type FullGoal, type Goal, type Plan } from './goal.ts';
import { marginMet, planFromTrees, searchSeconds, type Trees } from './tree-classes.ts';

type Tasks = { resampleSkill: typeof resampleSkill };

export interface DataPlanRequest extends Goal {
  readonly data: Dataset;
  /** May be left out where the data hold only one. */
  readonly skill?: string;
}

export interface DataPlan extends Plan {
  readonly skill: string;
  /** The students in the data who met the skill. */
  readonly available: number;
  /** The margin that so many can count on. */
  readonly availableMargin?: number;
  /** The fit to a vast class of students who answer like these. */
  readonly fitted: ByParameter;
}

const LEAST_STUDENTS = 10;
/** With fewer students or a wider margin of their own, a plan is itself very uncertain. */
const FEW_STUDENTS = 100;
const WIDE_MARGIN = 0.2;
/** An interval that is still this wide in a vast class is one that no sample can narrow. */
const VAST_CLASS = 1e7;
const UNDETERMINED_WIDTH = 0.12;
/** An estimate this near to a bound is on it, where resamples do not vary. */
const EDGE = 1e-4;
/** Resamples of the file, which stand for the populations that it might have come from. */
const POPULATIONS = 100;

/** Plans by resampling the students in real data. */
export async function planFromData(
  request: DataPlanRequest,
  runner: Runner,
  report?: Report,
): Promise<DataPlan> {
  const goal = checkGoal(request);
  const { data, skill } = request;
  checkDataset(data);
  return withTasks<Tasks>(runner).run('resampleSkill', { data, skill, ...goal }, report);
}

/** A guess at the seconds that `planFromData` takes. Each answer adds at most one prefix. */
export function resampleSeconds(data: Dataset, skill: string): number {
  return searchSeconds(answersOn(data, skill).correct.length, false);
}

export function resampleSkill(request: DataPlanRequest & FullGoal, report?: Report): DataPlan {
  const { parameter, mle, seed } = request;
  const skill = chooseSkill(combineSkills(request.data.q).skills, request.skill);
  const data = answersOn(request.data, skill);
  if (data.correct.length === 0) throw new InputError(`Nobody in the data answered "${skill}".`);
  const sequences = distinctSequences(splitBySkill(data, combineSkills(data.q)));
  const available = data.students.length;
  const { values: fitted, estimates } = fitVast(sequences, { mle });
  const width = byName((_, j) => estimates[j].high - estimates[j].low);
  const refuse = (reason: string): DataPlan => ({ skill, available, fitted, ...noPlan(reason) });
  const stuck = (place: string): DataPlan =>
    refuse(
      `These students put ${place}, where resampling cannot measure the error. Plan from plausible values instead.`,
    );

  if (available < LEAST_STUDENTS) {
    return refuse(`Resampling needs ${LEAST_STUDENTS} students, and "${skill}" has ${available}.`);
  }
  if (width[parameter] > UNDETERMINED_WIDTH) {
    return refuse(`No number of students who answer like these would determine ${parameter}.`);
  }
  const estimate = fitted[parameter];
  if (estimate < EDGE || estimate > 1 - EDGE)
    return stuck(`${parameter} at ${Math.round(estimate)}`);
  if (!mle && !withinBounds({ ...fitted, slip: fitted.slip + EDGE })) {
    return stuck('guess or slip at the upper limit of the default fit');
  }
  const unitSd = byName((name) => (width[name] * Math.sqrt(VAST_CLASS)) / (2 * Z_95));
  const trees = { truth: fitted, unitSd, followsModel: false, ...resampler(sequences, request) };
  const plan = planFromTrees(trees, request, report);
  if (plan.students === null) return { skill, available, fitted, ...plan };

  const availableMargin = marginMet(trees, available, request);
  const values = KT_NAMES.map((name) => ({ name, of: skill, estimate: fitted[name] }));
  const [misfit] = checkFit({ data, model: 'kt', estimates: values, seed }).misfits;
  const warnings = [
    misfit &&
      `${misfit.finding} This many students would steady the estimate of ${parameter}, but it may settle on a wrong value.`,
    (available < FEW_STUDENTS || (availableMargin ?? 0) > WIDE_MARGIN) &&
      `This plan rests on ${available.toLocaleString('en')} students, who leave the values uncertain, so take it as a rough guide.`,
    ...plan.warnings,
  ].filter((warning) => typeof warning === 'string');
  return { skill, available, availableMargin, fitted, ...plan, warnings };
}

function answersOn(data: Dataset, skill: string): Dataset {
  const { skills, skillsOf } = combineSkills(data.q);
  const own = skills.indexOf(skill);
  return selectAnswers(data, (answer) => skillsOf[data.item[answer]][0] === own);
}

function chooseSkill(skills: readonly string[], wanted: string | undefined): string {
  if (wanted === undefined ? skills.length === 1 : skills.includes(wanted))
    return wanted ?? skills[0];
  const some = skills.slice(0, 5).map((skill) => `"${skill}"`);
  const fault =
    wanted === undefined ? 'Name the skill to plan for' : `There is no skill "${wanted}"`;
  throw new InputError(`${fault}. The data have ${skills.length}, such as ${some.join(', ')}.`);
}

const total = (weight: Float64Array): number => weight.reduce((sum, students) => sum + students, 0);

function fitVast(sequences: Required<Sequences>, options: SkillOptions): SkillFit {
  const scale = VAST_CLASS / total(sequences.weight);
  return fitSkill(
    { ...sequences, weight: sequences.weight.map((alike) => alike * scale) },
    options,
  );
}

/** Draws students with replacement, by one multinomial draw over their distinct sequences. */
function redraw(from: Required<Sequences>, students: number, random: Random): Required<Sequences> {
  let [pool, left] = [total(from.weight), students];
  const weight = from.weight.map((alike) => {
    const count = alike > 0 ? binomial(random, left, alike / pool) : 0;
    left -= count;
    pool -= alike;
    return count;
  });
  return { ...from, weight };
}

/**
 * A file is itself a sample, and may be an easier one than its population. So classes are drawn
 * from resamples of the file, each with its own fit as the truth: a double bootstrap.
 */
function resampler(
  sequences: Required<Sequences>,
  { mle, seed }: FullGoal,
): Pick<Trees, 'sampler' | 'prefixes'> {
  const { start, weight } = sequences;
  const available = total(weight);
  const answers = total(weight.map((alike, n) => alike * (start[n + 1] - start[n])));
  const { size } = buildPrefixTree(sequences);
  const populations = Array.from({ length: POPULATIONS }, (_, i) => {
    const drawn = redraw(sequences, available, createRandom(seed, i));
    return { drawn, truth: fitVast(drawn, { mle, intervals: false }).values };
  });
  return {
    prefixes: (students) => Math.min(size, (students * answers) / available),
    sampler: (students) => (random, index) => {
      const { drawn, truth } = populations[index % POPULATIONS];
      return { tree: buildPrefixTree(redraw(drawn, students, random)), truth };
    },
  };
}
