import { rootMeanSquare, sampleCorrelation } from 'simple-statistics';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { decimal, percent } from '../../ui/format.ts';
import { inferMastery, type Inferred } from '../../views/recover/index.ts';
import { nearest, type Lesson } from '../lesson.ts';
import { recover, recoveryOf } from '../scenes.ts';

const paper = {
  model: 'hot-dina',
  method: 'em',
  switches: { clock: 'step' },
  students: 100,
} as const;
const brief = recover({ ...paper, steps: 20 });
const long = recover({ ...paper, steps: 100 });
const fewSteps = recover({ ...paper, steps: 5, tab: 'mastery' });
const manySteps = recover({ ...paper, steps: 100, tab: 'mastery' });

async function masteryOf(scene: typeof brief, runner: TaskRunner): Promise<Inferred> {
  return inferMastery(await recoveryOf(scene, runner))(runner, () => {});
}

export default {
  title: 'Proficiency and HOT-DINA',
  summary: 'Give each student a general ability, and find out how much of it answers can reveal.',
  minutes: 8,
  rounds: [
    {
      title: 'Measuring the student',
      figure: 'recovered-students',
      before: brief,
      setUp: `[HOT-DINA] adds one idea: students of higher [proficiency] are likelier to start out knowing each skill. Steps need several skills, under the [DINA] rule.

      Each point is one student, who has given ${brief.values.steps} answers.`,
      question: `With ${long.values.steps} answers each, the error in proficiency…`,
      options: ['Hardly changes', 'Halves', 'All but vanishes'],
      task: `Set **Answers each** to ${long.values.steps}, and see whether the points close in on the dashed line.`,
      after: long,
      async explain(runner) {
        const fits = await Promise.all([brief, long].map((scene) => recoveryOf(scene, runner)));
        const students = fits.map(({ recovered }) =>
          recovered.filter(({ name }) => name === 'theta'),
        );
        const [before, after] = students.map((all) =>
          rootMeanSquare(all.map((one) => one.estimate - one.truth)),
        );
        const agreement = sampleCorrelation(
          students[1].map((one) => one.estimate),
          students[1].map((one) => one.truth),
        );
        return {
          answer: nearest(after / before, [1, 0.5, 0]),
          text: `The [RMSE] goes from ${decimal(before)} to ${decimal(after)}, and calling everyone average would give about 1. Fitted and true values have a correlation of only ${decimal(agreement)}.

          Proficiency decides only which of ${fits[0].request.q.skills.length} skills a student starts with. After a few steps everyone has learned them all, and later answers add nothing about it.`,
        };
      },
    },
    {
      title: 'An impressive number',
      figure: 'errors',
      before: fewSteps,
      setUp: `In a simulation we know each [hidden state], so we can score the model on it: for each student, skill and step, did it say correctly whether the skill was known? Here there are ${fewSteps.values.steps} answers each.`,
      question: `With ${manySteps.values.steps} answers each, the model will be right nearly every time. How well would “always say mastered” do?`,
      options: ['About 50%', 'About 80%', 'About 99%'],
      task: `Set **Answers each** to ${manySteps.values.steps}, and compare the fit with “always mastered”.`,
      after: manySteps,
      async explain(runner) {
        const [few, many] = await Promise.all(
          [fewSteps, manySteps].map((scene) => masteryOf(scene, runner)),
        );
        return {
          answer: nearest(many.alwaysMastered, [0.5, 0.8, 0.99]),
          text: `The model scores ${percent(many.fitted, 2)}, and always saying “mastered” scores ${percent(many.alwaysMastered, 2)}. Nearly all of a long sequence comes after the learning is over.

          The model earns its keep early on: with ${fewSteps.values.steps} answers it scores ${percent(few.fitted, 2)} against ${percent(few.alwaysMastered, 2)}.`,
        };
      },
    },
  ],
  takeaway:
    'Ask which answers carry information about a quantity, and set every score beside a trivial baseline.',
} satisfies Lesson;
