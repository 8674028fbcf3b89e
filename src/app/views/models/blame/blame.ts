import { resolveModel } from '../../../../core/models/catalogue.ts';
import { toParameters } from '../../../../core/inference/parameters.ts';

export const SKILLS = ['Skill A', 'Skill B', 'Skill C'];

/** KT+NIDA's tracer applies Bayes' rule to all the skills jointly, under the same noise. */
const EXACT = 'kt-nida';
const RULES = ['product-kt', 'ckt', 'weakest-kt', 'weakest-kt-blame', EXACT];

type Failure = Readonly<
  Record<'knowsA' | 'knowsB' | 'knowsC' | 'guess' | 'slip' | 'learn' | 'failures', number>
>;

interface Verdict {
  readonly name: string;
  readonly after: readonly number[];
  /** The chance of success before the failures, and on one more try. */
  readonly forecast: number;
  readonly retry: number;
}

export interface Blame {
  /** Each skill's mastery beforehand. */
  readonly before: readonly number[];
  /** The first is Product KT, and the last is `exact`. */
  readonly rules: readonly Verdict[];
  readonly exact: Verdict;
}

/** What each rule believes after a student fails a step that needs every skill. */
export function shareBlame(failure: Failure): Blame {
  const { knowsA, knowsB, knowsC, guess, slip, learn, failures } = failure;
  const before = [knowsA, knowsB, knowsC];
  const q = { items: ['step'], skills: SKILLS, skillsOf: [[...SKILLS.keys()]] };
  const parameters = toParameters(
    SKILLS.flatMap((of, k) =>
      Object.entries({ prior: before[k], guess, slip, learn }).map(([name, estimate]) => ({
        name,
        of,
        estimate,
      })),
    ),
  );
  const rules = RULES.map((id): Verdict => {
    const { model, switches } = resolveModel({ model: id });
    const tracer = model.tracer({ students: ['student'], q }, parameters, switches)(0);
    const forecast = tracer.predict(0);
    for (let t = 0; t < failures; t++) tracer.update(0, 0);
    return {
      name: id === EXACT ? `Exact filter (${model.name})` : model.name,
      after: SKILLS.map((_, k) => tracer.mastery?.(k) ?? before[k]),
      forecast,
      retry: tracer.predict(0),
    };
  });
  return { before, rules, exact: rules[rules.length - 1] };
}
