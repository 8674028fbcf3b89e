import { resolveModel } from '../../models/catalogue.ts';
import { toParameters } from '../../inference/parameters.ts';
import { trackedSkills } from '../../models/base/tracing.ts';
import type { ClassRequest } from './class-summary.ts';
import { practisedBy } from './practice.ts';

export interface TracedAnswer {
  readonly item: string;
  readonly correct: number;
  /** Mastery of the skill just before the answer. */
  readonly before: number;
  /** The chance of a right answer, predicted before it. */
  readonly predicted: number;
}

export interface StudentTrace {
  /** The student's answers that needed the skill. */
  readonly answers: readonly TracedAnswer[];
  /** Mastery after the student's last answer of all. */
  readonly final: number;
}

/** `skill` indexes the model's tracked skills. */
export function traceStudent(
  request: ClassRequest & { readonly student: number; readonly skill: number },
): StudentTrace {
  const { data, student, skill } = request;
  const { model, switches } = resolveModel(request);
  const skillsOf = practisedBy(data, trackedSkills(model, data.q));
  const tracer = model.tracer(data, toParameters(request.estimates), switches)(student);
  const mastery = (): number => tracer.mastery?.(skill) ?? 0;
  const answers: TracedAnswer[] = [];
  for (let i = data.start[student]; i < data.start[student + 1]; i++) {
    const [item, correct] = [data.item[i], data.correct[i]];
    if (skillsOf[item].includes(skill)) {
      answers.push({
        item: data.q.items[item],
        correct,
        before: mastery(),
        predicted: tracer.predict(item),
      });
    }
    tracer.update(item, correct);
  }
  return { answers, final: mastery() };
}
