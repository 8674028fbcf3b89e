/** How many students a margin of error needs, in any model. */
import type { KtName } from '../../hmm/values.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { InputError } from '../../text/errors.ts';
import { quoted, quotedList } from '../../text/wording.ts';
import { largestClass, simulateErrors } from './classes.ts';
import { asPopulation, studyOf, type Study, type StudyDesign, type TrueValue } from './design.ts';
import { checkGoalFor, noPlan, type FullGoal, type Goal, type Plan } from './goal.ts';
import type { planStudents } from './one-skill.ts';
import { analyticErrors, leastCertain, type Precision, type ValueError } from './precision.ts';
import { BATCH, lawReliableFrom, searchSize } from './search.ts';

type Tasks = { planStudents: typeof planStudents };

export interface ModelGoal extends Goal<string> {
  /** The one skill or item to plan for. By default each value of the parameter must meet the goal. */
  readonly of?: string;
}

/** Its confidence holds for each value taken alone, and not for all at once. */
export interface ModelPlan extends Plan {
  /** The skill or item whose value decides the plan. */
  readonly of: string;
  /** Where there are several values: the share of the simulated classes with all of them within the margin. */
  readonly allAtOnce?: number;
}

export const MODEL_MARGIN_RULE = { min: 0.0001, max: 5 } as const;
/** A class this many times the simulated one is nearer to the law than to what that one shows. */
const FAR = 4;
const MOST_CLASSES = 300;

function lawFrom(study: Study, values: readonly ValueError[]): number {
  return Math.min(FAR * largestClass(study), lawReliableFrom(values));
}

/** The classes that check a plan. One batch is enough to refute the law. */
export function classesFor(
  study: Study,
  values: readonly ValueError[],
  students: number,
): { size: number; classes: number } {
  const classes = students >= lawFrom(study, values) ? BATCH : MOST_CLASSES;
  return { size: Math.min(students, largestClass(study)), classes };
}

/** The values that a goal is about. */
export function valuesFor<Value extends TrueValue>(
  values: readonly Value[],
  { parameter, of }: Pick<ModelGoal, 'parameter' | 'of'>,
): Value[] {
  const named = values.filter(({ name }) => name === parameter);
  const chosen = named.filter((value) => of === undefined || value.of === of);
  if (chosen.length > 0) return chosen;
  const known = quotedList(named.map((value) => value.of));
  throw new InputError(`There is no ${parameter} of ${quoted(String(of))}, only of ${known}.`);
}

/** Why the 1/√n law gives no size for these values of one parameter, if it gives none. */
export function whyNoLaw(values: readonly ValueError[]): string | undefined {
  const [{ name, per, estimate }] = values;
  const lost = values.filter(({ unitSd }) => unitSd === Infinity);
  if (lost.length > 0) {
    const whose = per === 'model' ? '' : ` of ${quotedList(lost.map(({ of }) => of))}`;
    const [{ tradesWith }] = lost;
    const cause = tradesWith
      ? `a change in it gives the same answers as a change in ${tradesWith}`
      : 'other values give almost exactly the same answers';
    const rest = lost.length < values.length ? ` Another ${per} can be planned for alone.` : '';
    return `No number of students would determine ${name}${whose}: ${cause}.${rest}`;
  }
  if (values.some(({ unitSd }) => unitSd > 0)) return undefined;
  return `The true ${name} is at its limit of ${Math.round(estimate)}, where errors do not follow the 1/√n law. Plan from a value a little inside.`;
}

/**
 * The students that the least certain value of a parameter needs. The plan starts from the 1/√n law,
 * and simulation can only raise it. For plain KT on one skill it is that of `planStudents`.
 *
 * @param known The design's `analyticErrors`, where the caller has them already.
 */
export async function planModel(
  request: StudyDesign & ModelGoal,
  runner: Runner,
  report: Report = () => {},
  known?: Precision,
): Promise<ModelPlan> {
  const study = studyOf(request);
  const { model, switches, q, parameters, steps, schedule, parameter } = request;
  const names = [...new Set(study.values.map(({ name }) => name))];
  const drawn = study.model
    .parameters(study.switches)
    .find((spec) => spec.drawn && spec.name === parameter);
  if (drawn && !names.includes(parameter)) {
    throw new InputError(
      drawn.per === 'student'
        ? `Each student has their own ${parameter}, so more students would not narrow it. Only more answers by each would.`
        : `${parameter} sums up other values, so their number limits it, and not that of students.`,
    );
  }
  const goal = checkGoalFor(request, names, MODEL_MARGIN_RULE);
  const [{ of }] = valuesFor(study.values, request);
  const population = asPopulation(study, steps);
  if (population) {
    const asked = { ...population, ...goal, parameter: parameter as KtName };
    return { of, ...(await withTasks<Tasks>(runner).run('planStudents', asked, report)) };
  }
  const design = { model, switches, q, parameters, steps, schedule };
  const { values } = known ?? (await analyticErrors(design, runner, goal));
  const wanted = valuesFor(values, request);
  const refusal = whyNoLaw(wanted);
  if (refusal) return { of: leastCertain(wanted).of, ...noPlan(refusal) };
  return checkedPlan(design, values, { ...goal, of: request.of }, runner, report);
}

/** Fits are costly, so with few classes a plan grows only until their share reaches the confidence. */
async function checkedPlan(
  design: StudyDesign,
  values: readonly ValueError[],
  goal: ModelGoal & FullGoal<string>,
  runner: Runner,
  report: Report,
): Promise<ModelPlan> {
  const study = studyOf(design);
  const asked = valuesFor(values, goal);
  const wanted = [...new Set([leastCertain(asked), ...asked])];
  const source = {
    values: wanted.map((value) => ({ ...value, label: `${value.name} of ${quoted(value.of)}` })),
    lawFrom: lawFrom(study, values),
    z: 0,
    near: 1.3,
    mayBeBiased: true,
    classesFor: (students: number) => classesFor(study, values, students),
  };
  const search = searchSize(source, goal, report);
  let step = search.next();
  while (!step.done) {
    const { report: onClass, ...batch } = step.value;
    const rows = await simulateErrors(
      { design, seed: goal.seed, mle: goal.mle, ...batch },
      runner,
      onClass,
    );
    step = search.next(rows.map((row) => wanted.map((value) => row[values.indexOf(value)])));
  }
  const { plan, decisive, allAtOnce } = step.value;
  return { of: wanted[decisive].of, allAtOnce, ...plan };
}
