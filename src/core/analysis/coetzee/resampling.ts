import { selectAnswers, type Dataset } from '../../data/dataset.ts';
import { combineSkills } from '../../data/qmatrix.ts';
import type { checkFit } from '../evaluation/check-fit.ts';
import { checkDataset } from '../../models/input-checks.ts';
import { KT_NAMES } from '../../hmm/values.ts';
import { withTasks, type Report, type Runner } from '../../runner.ts';
import { checkGoal } from './goal.ts';
import { checksSeconds } from './plan-search.ts';
import type { DataPlan, DataPlanRequest, resampleSkill } from './resample-skill.ts';

type Tasks = { checkFit: typeof checkFit; resampleSkill: typeof resampleSkill };

/** Plans by resampling the students in real data. */
export async function planFromData(
  request: DataPlanRequest,
  runner: Runner,
  report?: Report,
): Promise<DataPlan> {
  const goal = checkGoal(request);
  const { data, skill } = request;
  checkDataset(data);
  const plan = await withTasks<Tasks>(runner).run(
    'resampleSkill',
    { data, skill, ...goal },
    report,
  );
  if (plan.students === null) return plan;
  const { misfits } = await withTasks<Tasks>(runner).run('checkFit', {
    data: selectAnswers(data, answersOf(data, plan.skill)),
    model: 'kt',
    estimates: KT_NAMES.map((name) => ({ name, of: plan.skill, estimate: plan.fitted[name] })),
    seed: goal.seed,
  });
  if (misfits.length === 0) return plan;
  const caution = `${misfits[0].finding} This many students would steady the estimate of ${goal.parameter}, but it may settle on a wrong value.`;
  return { ...plan, warnings: [caution, ...plan.warnings] };
}

/** A guess at the seconds that `planFromData` takes. Each answer adds at most one prefix. */
export function resampleSeconds(data: Dataset, skill: string): number {
  const isOwn = answersOf(data, skill);
  return checksSeconds(data.item.reduce((sum, _, answer) => sum + Number(isOwn(answer)), 0));
}

/** Tells whether an answer is on the skill. */
function answersOf({ q, item }: Dataset, skill: string): (answer: number) => boolean {
  const { skills, skillsOf } = combineSkills(q);
  const own = skills.indexOf(skill);
  return (answer) => skillsOf[item[answer]][0] === own;
}
