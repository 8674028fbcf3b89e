import { decimal, percent, whole } from '../../ui/format.ts';
import {
  attritionStudy,
  classStudy,
  curveOf,
  fitsStudy,
  settings,
} from '../../views/tutor/index.ts';
import { nearest, scenesOf, type Lesson } from '../lesson.ts';

const tutor = scenesOf('tutor', settings);
const staying = tutor({ tab: 'attrition', rule: 'fixed' });
const leaving = tutor({ tab: 'attrition' });
const threeRight = tutor({ tab: 'attrition', rule: 'streak', mle: true });
const oneRight = tutor({ tab: 'attrition', rule: 'streak', mle: true, streak: 1 });
const sensible = tutor({ tab: 'attrition', tutor: 'hand' });
const degenerate = tutor({ tab: 'attrition', tutor: 'hand', tutorGuess: 0.8, tutorSlip: 0.7 });

export default {
  title: 'Curves that mislead',
  summary: 'A good tutor can make learning look flat, and a broken one can make it look splendid.',
  minutes: 8,
  rounds: [
    {
      title: 'The best students leave',
      figure: 'attrition-curve',
      before: staying,
      setUp: `Everyone does ${staying.values.fixed} problems, and the [learning curve] climbs. A mastery tutor lets students go once it believes that they know the skill. They learn just as fast as before.`,
      question: 'What does the curve in that tutor’s log do?',
      options: ['It climbs as before', 'It climbs half as far', 'It stays flat'],
      task: 'Set **Stop practice at** to a BKT threshold.',
      after: leaving,
      async explain(runner) {
        const found = await attritionStudy.later(leaving.values, runner);
        const [stay, leave] = [found.stay, found.leave].map(curveOf);
        return {
          answer: nearest((leave[9] - leave[0]) / (stay[9] - stay[0]), [1, 0.5, 0]),
          text: `It goes from ${percent(leave[0])} to ${percent(leave[9])} by the tenth problem, where the whole class would score ${percent(stay[9])}.

          This is [attrition]. Only ${percent(found.leave.practising[9])} of the class get a tenth problem, and they are the ones who were slowest to learn.`,
        };
      },
    },
    {
      title: 'Is the fit fooled?',
      figure: 'attrition-fit',
      before: staying,
      setUp: `The true [learn] is ${leaving.values.learn}, and a [fit] finds it when everyone stays. Next we fit the log whose curve was flat.`,
      question: 'What will the fit say that learn is?',
      options: ['About 0', 'About 0.1', 'About 0.2'],
      task: 'Set **Stop practice at** to a BKT threshold again, and watch the blue dots.',
      after: leaving,
      async explain(runner) {
        const { leave } = await fitsStudy.later(leaving.values, runner);
        return {
          answer: nearest(leave.values.learn, [0, 0.1, 0.2]),
          text: `It says ${decimal(leave.values.learn)}, from ${whole(leave.answers)} answers. The fit reads each student’s own sequence, and not the average.

          The tutor chose who left from answers that are in the log, so their leaving hides nothing from the fit.`,
        };
      },
    },
    {
      title: 'Leaving too soon',
      figure: 'attrition-fit',
      before: threeRight,
      setUp: `Here students leave after ${threeRight.values.streak} right in a row, and the fit has no priors or bounds to steady it. Many quizzes move on at the first right answer.`,
      question: 'Can a fit to such a log still find the four values?',
      options: ['Yes', 'No'],
      task: 'Drag **Right in a row** to 1.',
      after: oneRight,
      async explain(runner) {
        const { estimates } = (await fitsStudy.later(oneRight.values, runner)).leave;
        const { low, high } = estimates[2];
        return {
          answer: Number(estimates.some(({ undetermined }) => undetermined)),
          text: `The [interval] for [guess] runs from ${decimal(low)} to ${decimal(high)}. The log never shows what follows a right answer, so it cannot tell knowing from luck.

          Even [degenerate] values explain it, in which those who know the skill do worse than those who do not.`,
        };
      },
    },
    {
      title: 'A degenerate tutor',
      figure: 'attrition-curve',
      before: sensible,
      setUp: `Suppose that such values got into a tutor: guess ${degenerate.values.tutorGuess} and [slip] ${degenerate.values.tutorSlip}. It takes a wrong answer as a sign of knowing. The students are the same as ever.`,
      question: 'How does the curve in its log compare with the true one?',
      options: ['It looks worse', 'It looks better'],
      task: `Drag **Tutor’s guess** to ${degenerate.values.tutorGuess} and **Tutor’s slip** to ${degenerate.values.tutorSlip}.`,
      after: degenerate,
      async explain(runner) {
        const found = await attritionStudy.later(degenerate.values, runner);
        const { outcome } = await classStudy.later(degenerate.values, runner);
        const [stay, leave] = [found.stay, found.leave].map((course) => curveOf(course)[4]);
        return {
          answer: Number(leave > stay),
          text: `By the fifth problem it shows ${percent(leave)} right, where the whole class would score ${percent(stay)}. This tutor sends away those who fail and keeps those who succeed.

          It stops ${percent(outcome.tooEarly)} of the class without the skill, and never lets ${percent(outcome.unfinished)} finish.`,
        };
      },
    },
  ],
  takeaway:
    'A tutor’s learning curve shows who stayed as much as who learned. Fit whole sequences, and check that guess + slip is below 1.',
} satisfies Lesson;
