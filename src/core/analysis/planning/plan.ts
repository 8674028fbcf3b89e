/** How many students a margin of error needs, in any model. */
import type { KtName } from '../../hmm/values.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { InputError } from '../../text/errors.ts';
import { quoted, quotedList } from '../../text/wording.ts';
import { checkGoalFor, type Goal } from '../coetzee/goal.ts';
import { noPlan, type planStudents } from '../coetzee/planner.ts';
import { checkedPlan, type ModelPlan } from './check.ts';
import { asPopulation, studyOf, type StudyDesign, type TrueValue } from './design.ts';
import {
  analyticErrors,
  leastCertain,
  sharpened,
  type Precision,
  type ValueError,
} from './precision.ts';

type Tasks = { planStudents: typeof planStudents };

export interface ModelGoal extends Goal<string> {
  /** The one skill or item to plan for. By default each value of the parameter must meet the goal. */
  readonly of?: string;
}

export const MODEL_MARGIN_RULE = { min: 0.0001, max: 5 } as const;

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
  const precision = known ?? (await analyticErrors(design, runner, goal));
  const wanted = valuesFor(precision.values, request);
  const refusal = whyNoLaw(wanted);
  if (refusal) return { of: leastCertain(wanted).of, ...noPlan(refusal) };
  const values = await sharpened(design, precision, wanted, goal.seed, runner);
  return checkedPlan({ design, values, wanted: valuesFor(values, request), goal }, runner, report);
}
