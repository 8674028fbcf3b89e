import { precisionOf } from '../../../core/analysis/coetzee/analytic.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { decimal, significant, whole } from '../../ui/format.ts';
import { nearest, type Lesson } from '../lesson.ts';
import { populationOf, sampleSize } from '../scenes.ts';

const hundred = sampleSize({ tab: 'histogram', students: 100 });
const fourHundred = sampleSize({ tab: 'histogram', students: 400 });
const loose = sampleSize({ tab: 'planner', students: 30, margin: 0.1 });
const tight = sampleSize({ ...loose.values, margin: 0.02 });
const noisy = sampleSize({ ...tight.values, guess: 0.4, slip: 0.2 });

const unitSd = precisionOf(populationOf(hundred)).unitSd.learn;

function requestOf(scene: typeof loose) {
  const { parameter, margin, students } = scene.values;
  return { ...populationOf(scene), parameter, margin, students };
}

function needed(scenes: (typeof loose)[], runner: TaskRunner): Promise<number[]> {
  const plan = async (scene: typeof loose): Promise<number> =>
    (await runner.run('planStudents', requestOf(scene))).students ?? Infinity;
  return Promise.all(scenes.map(plan));
}

export default {
  title: 'How many students?',
  summary: 'Meet the 1/√n law, and plan a study with it.',
  minutes: 7,
  rounds: [
    {
      title: 'Four times the class',
      figure: 'histogram',
      before: hundred,
      setUp: `Each [replicate] is a new class of ${hundred.values.students} students, with a true learn rate of ${hundred.values.learn}. The histogram shows what the fits made of it. Its width is the [standard deviation].`,
      question: `With classes of ${fourHundred.values.students}, the spread becomes about…`,
      options: ['Three quarters as wide', 'Half as wide', 'A quarter as wide'],
      task: `Set **Students** to ${fourHundred.values.students}, and read the numbers on the bottom axis.`,
      after: fourHundred,
      explain() {
        const [before, after] = [hundred, fourHundred].map(
          ({ values }) => unitSd / Math.sqrt(values.students),
        );
        return {
          answer: nearest(after / before, [0.75, 0.5, 0.25]),
          text: `Theory gives a standard deviation of ${decimal(before, 3)} and then ${decimal(after, 3)}, and the simulated classes agree closely.

          Error shrinks with the square root of the class size. The tab **Error by class size** shows this law holding up to millions of students.`,
        };
      },
    },
    {
      title: 'The price of precision',
      figure: 'plan',
      before: loose,
      setUp: `To know the learn rate within a [margin] of ±${loose.values.margin}, the planner asks for a few dozen students with ${loose.values.steps} answers each.`,
      question: `How many does it take for ±${tight.values.margin}?`,
      options: ['About 250', 'About 1,200', 'About 6,000'],
      task: `Set **Margin** to ${tight.values.margin}.`,
      after: tight,
      async explain(runner) {
        const [few, many] = await needed([loose, tight], runner);
        const margin = await runner.run('classMargin', requestOf(tight));
        return {
          answer: nearest(many, [250, 1200, 6000]),
          text: `It takes ${whole(many)}, against ${whole(few)}. A margin ${whole(loose.values.margin / tight.values.margin)} times as tight costs ${whole(many / few)} times the students. The 1/√n law says ${whole((loose.values.margin / tight.values.margin) ** 2)}, but a small class needs a few more than the law gives.

          One class of ${tight.values.students} gives about ±${decimal(margin)}, on a true value of ${tight.values.learn}.`,
        };
      },
    },
    {
      title: 'Noisy questions',
      figure: 'plan',
      before: tight,
      setUp: `So far the questions were good ones: [guess] ${tight.values.guess} and [slip] ${tight.values.slip}.`,
      question: `With guess ${noisy.values.guess} and slip ${noisy.values.slip}, the same margin takes about…`,
      options: ['The same number of students', 'Twice as many', 'Five to ten times as many'],
      task: `Set **Guess** to ${noisy.values.guess} and **Slip** to ${noisy.values.slip}. Then raise **Answers each** among the controls, and see what it saves.`,
      after: noisy,
      async explain(runner) {
        const longer = sampleSize({ ...noisy.values, steps: 15 });
        const [before, after, practised] = await needed([tight, noisy, longer], runner);
        return {
          answer: nearest(Math.log(after / before), [1, 2, 7].map(Math.log)),
          text: `It takes ${whole(after)} students, ${significant(after / before, 2)} times as many. Each answer now says far less about what the student knows.

          Longer practice wins much of it back: with ${longer.values.steps} answers each, ${whole(practised)} students are enough.`,
        };
      },
    },
  ],
  takeaway:
    'Halving the error takes four times the students. Better questions and longer practice are often cheaper.',
} satisfies Lesson;
