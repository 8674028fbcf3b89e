/** A study like one that was run: its fit is the truth, and its students' items are the schedule. */
import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { resolveModel, type ModelChoice } from '../../models/catalogue.ts';
import { matchParameters } from '../../models/matching.ts';
import { InputError } from '../../text/errors.ts';
import { quoted, quotedList } from '../../text/wording.ts';
import type { StudyDesign } from './design.ts';

/**
 * With a `skill`, only the answers that need it are kept. That loses nothing where skills are traced
 * apart, and otherwise overstates the errors, since the other answers also say something of it.
 */
export function designOfFit(
  data: Dataset,
  fit: ModelChoice & { readonly parameters: Parameters },
  skill?: string,
): StudyDesign {
  const { model, switches } = resolveModel(fit);
  const specs = model.parameters(switches);
  const truth = {
    model: model.id,
    switches,
    parameters: matchParameters(specs, data, fit.parameters),
  };
  const { q, item } = data;
  if (skill === undefined) return { ...truth, q, schedule: data };
  const k = q.skills.indexOf(skill);
  if (k < 0) {
    throw new InputError(
      `There is no skill ${quoted(skill)}. The data have ${quotedList(q.skills)}.`,
    );
  }
  if (specs.some(({ per }) => per === 'skill pattern')) {
    throw new InputError(
      `${model.name} has one table of all its skills, so none can be planned for apart.`,
    );
  }
  const schedule = selectAnswers(data, (answer) => q.skillsOf[item[answer]].includes(k));
  return { ...truth, q: schedule.q, schedule };
}
