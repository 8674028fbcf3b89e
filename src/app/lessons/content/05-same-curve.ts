import type { ByParameter } from '../../../core/analysis/coetzee/design.ts';
import {
  familyMember,
  followSequence,
  highestPrior,
  learningCurve,
} from '../../../core/analysis/coetzee/family.ts';
import { DEFAULT_THRESHOLD } from '../../../core/analysis/report/verdicts.ts';
import { count, decimal, percent } from '../../ui/format.ts';
import { writeAnswers } from '../../views/interactions/index.ts';
import type { Lesson } from '../lesson.ts';
import { interactions, populationOf } from '../scenes.ts';

// The first class is the view's true values, so that each figure draws both of the classes.
const low = interactions({ tab: 'family', prior: 0.05, guess: 0.44, along: 0.1, answers: '11111' });
const high = interactions({ ...low.values, along: 0.9 });

function member(scene: typeof low): ByParameter {
  const { truth } = populationOf(scene);
  return familyMember(truth, scene.values.along * highestPrior(truth));
}

const members = [populationOf(low).truth, member(high)];
const [guessers, knowers] = members;

export default {
  title: 'One curve, many models',
  summary: 'Very different students can share one average learning curve. Can we tell them apart?',
  minutes: 6,
  rounds: [
    {
      title: 'Knowing or guessing?',
      figure: 'family-curve',
      setUpFigure: 'family',
      before: low,
      setUp: `In this class few students start with the skill ([prior] ${decimal(guessers.prior)}), but guessing is easy ([guess] ${decimal(guessers.guess)}). The figures call it **True values**.

      Picture another where many start with it (prior ${decimal(knowers.prior)}) and guessing is hard (guess ${decimal(knowers.guess)}).`,
      question: 'How does the second class’s average learning curve compare?',
      options: ['It is higher', 'It is exactly the same', 'It is lower'],
      task: `Drag **Place in the family** to ${high.values.along}. That trades guess for prior. Watch the [learning curve].`,
      after: high,
      explain() {
        const [first, second] = members.map((values) => learningCurve(values, 10));
        const gap = second.reduce((sum, share, t) => sum + share - first[t], 0);
        return {
          answer: Math.abs(gap) < 1e-9 ? 1 : 1 - Math.sign(gap),
          text: `Both start at ${percent(second[0])} and reach ${percent(second[9])} by the tenth answer.

          The curve depends only on slip, learn and one more number, A = (1 − slip − guess)(1 − prior). Four parameters cannot be read from three numbers, so a whole family of models shares it.`,
        };
      },
    },
    {
      title: 'Does it matter?',
      figure: 'family-mastery',
      setUpFigure: 'family-curve',
      before: low,
      setUp:
        'If the class averages are identical, perhaps the choice between these models is harmless. A tutor, though, acts on one student’s [mastery].',
      question: 'After one right answer, do the two models agree about the student?',
      options: ['Yes, within a few points', 'No, they are far apart'],
      task: `Drag **Place in the family** to ${high.values.along} again. This time, watch the mastery after the first answer.`,
      after: high,
      explain() {
        const courses = members.map(
          (values) => followSequence(values, [1, 1, 1, 1, 1, 1, 1, 1]).mastery,
        );
        const [doubtful, sure] = courses.map((course) => course[1]);
        const [slow, quick] = courses.map((course) =>
          course.findIndex((belief) => belief >= DEFAULT_THRESHOLD),
        );
        return {
          answer: Number(Math.abs(sure - doubtful) > 0.1),
          text: `The true values say ${percent(doubtful)}, and this member says ${percent(sure)}. A tutor that moves on at ${percent(DEFAULT_THRESHOLD)} would ask for ${count(slow, 'right answer')} in a row by the first model, and only ${quick} by the second.`,
        };
      },
    },
    {
      title: 'Telling them apart',
      figure: 'family-sequences',
      setUpFigure: 'family-curve',
      before: low,
      setUp:
        'An average throws away who gave which answer. The data also hold each student’s own sequence.',
      question: 'In which class is “right, then wrong, then wrong” more common?',
      options: [
        'Where guessing is easy',
        'Equally common in both',
        'Where many start with the skill',
      ],
      task: `Drag **Place in the family** from side to side, and watch the bar for ${writeAnswers('100')}.`,
      after: high,
      explain() {
        const [lucky, unlucky] = members.map(
          (values) => followSequence(values, [1, 0, 0]).probability,
        );
        return {
          answer: 1 + Math.sign(unlucky - lucky),
          text: `It happens to ${percent(lucky, 1)} of the guessers and to ${percent(unlucky, 1)} of the other class. A lucky guess is often followed by a mistake, and real knowledge seldom is.

          So BKT is [identifiable] after all, as long as it is fitted to whole sequences.`,
        };
      },
    },
  ],
  takeaway: 'A learning curve cannot pin down the model, but students’ own sequences can.',
} satisfies Lesson;
