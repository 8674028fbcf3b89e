import { count, decimal, percent } from '../../ui/format.ts';
import { nearest, type Lesson } from '../lesson.ts';
import { answersToMastery, lastStep, stepsOf, trace } from '../scenes.ts';

const typed = trace({ answers: '111111' });
const trueOrFalse = trace({ answers: '111111', guess: 0.5 });
const careful = trace({ answers: '110', slip: 0.02 });
const careless = trace({ answers: '110', slip: 0.3 });
const informative = trace({ answers: '00000', guess: 0.4, slip: 0.1 });
const noise = trace({ answers: '00000', guess: 0.4, slip: 0.6 });

export default {
  title: 'Guess and slip',
  summary: 'See how much one answer is worth, and when it is worth nothing.',
  minutes: 7,
  rounds: [
    {
      title: 'Easy to guess',
      figure: 'belief',
      before: typed,
      setUp: `These questions are hard to [guess]: ${percent(typed.values.guess)}. A student who keeps answering correctly passes the mastery [threshold] after ${count(answersToMastery(typed), 'answer')}.`,
      question: 'Make them true-or-false questions. How many right answers does it take now?',
      options: ['2', '4', '6'],
      task: `Drag **Guess** to ${trueOrFalse.values.guess}, and see where the belief first crosses the threshold.`,
      after: trueOrFalse,
      explain() {
        const odds = ({ values }: typeof typed): string =>
          decimal((1 - values.slip) / values.guess, 1);
        return {
          answer: nearest(answersToMastery(trueOrFalse), [2, 4, 6]),
          text: `It takes ${answersToMastery(trueOrFalse)}. A right answer was ${odds(typed)} times as likely from a student who knows as from one who does not. Now it is only ${odds(trueOrFalse)} times as likely, so each one is weaker [evidence].`,
        };
      },
    },
    {
      title: 'Just a slip?',
      figure: 'belief',
      before: careful,
      setUp: `Here, students who know the skill [slip] only ${percent(careful.values.slip)} of the time. The wrong third answer pulls the belief from ${percent(lastStep(careful).before)} down to ${percent(lastStep(careful).seen)}.`,
      question: `If slips happen ${percent(careless.values.slip)} of the time, the same mistake pulls the belief…`,
      options: ['Further down', 'About as far', 'Much less far'],
      task: `Drag **Slip** to ${careless.values.slip}, and watch the third arrow.`,
      after: careless,
      explain() {
        const [rare, common] = [careful, careless].map(lastStep);
        return {
          answer: nearest(common.seen - rare.seen, [-0.2, 0, 0.2]),
          text: `It falls only from ${percent(common.before)} to ${percent(common.seen)}. Where slips are common, a mistake is easy to excuse.

          Guess mostly sets what a right answer is worth, and slip what a wrong one is worth.`,
        };
      },
    },
    {
      title: 'When answers say nothing',
      figure: 'belief',
      before: informative,
      setUp: `Five wrong answers leave the belief at ${percent(lastStep(informative).after)}. Guess is ${informative.values.guess} and slip is ${informative.values.slip}.`,
      question: `Raise slip to ${noise.values.slip}, so that guess + slip = 1. After five wrong answers the belief is…`,
      options: ['Near 0%', 'Still at the prior', 'Well above the prior'],
      task: `Drag **Slip** slowly to ${noise.values.slip}, and watch the arrows shrink. Then go a little further.`,
      after: noise,
      explain() {
        const { after } = lastStep(noise);
        return {
          answer: nearest(after, [0, noise.values.prior, 0.8]),
          text: `It reaches ${percent(after)}, without one right answer. Students are now right ${percent(stepsOf(noise)[0].prediction)} of the time whether they know the skill or not, so the arrows vanish and only the assumed learning is left.

          Past that line the model runs backwards, and a mistake counts as a sign of knowing. This is why a [fit] keeps guess below 1 − slip.`,
        };
      },
    },
  ],
  takeaway: 'An answer is evidence only as far as those who know do better than those who do not.',
} satisfies Lesson;
