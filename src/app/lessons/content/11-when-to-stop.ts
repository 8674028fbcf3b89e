import { percent } from '../../ui/format.ts';
import { classStudy, problems, settings, share, tradeOffStudy } from '../../views/tutor/index.ts';
import { largest, nearest, scenesOf, type Lesson } from '../lesson.ts';

const tutor = scenesOf('tutor', settings);
const lax = tutor({ threshold: 0.8 });
const usual = tutor();
const strict = tutor({ threshold: 0.99 });
const fixed = tutor({ rule: 'fixed' });
const curves = tutor({ tab: 'trade-off' });
const guessable = tutor({ tab: 'trade-off', guess: 0.5 });

export default {
  title: 'When to stop',
  summary:
    'Stop too soon and students leave without the skill. Stop too late and you waste their time.',
  minutes: 6,
  rounds: [
    {
      title: 'The price of being sure',
      figure: 'tutor-outcome',
      setUpFigure: 'tutor-class',
      before: lax,
      setUp: `Each row is a student, who practises until the tutor’s [belief] reaches a [threshold] of ${percent(lax.values.threshold)}. Yellow problems are [over-practice]: the student already knew the skill, but the tutor could not tell yet.`,
      question: `What does a threshold of ${percent(strict.values.threshold)} do to over-practice?`,
      options: ['It stays about the same', 'It about doubles', 'It grows tenfold'],
      task: `Drag **Mastery threshold** to ${strict.values.threshold}.`,
      after: strict,
      async explain(runner) {
        const { outcome: low } = await classStudy.later(lax.values, runner);
        const { outcome: high } = await classStudy.later(strict.values, runner);
        return {
          answer: nearest(high.overPractice / low.overPractice, [1, 2, 10]),
          text: `It goes from ${problems(low.overPractice)} problems a student to ${problems(high.overPractice)}. In return, the share who are stopped too early falls from ${share(low.tooEarly)} to ${share(high.tooEarly)}.

          No threshold removes both costs. Choosing one says how many extra problems you would set to save one student from leaving without the skill.`,
        };
      },
    },
    {
      title: 'The same for everyone',
      figure: 'tutor-outcome',
      setUpFigure: 'tutor-class',
      before: usual,
      setUp: `Now the threshold is ${percent(usual.values.threshold)}. A worksheet needs no model: it gives everyone ${fixed.values.fixed} problems, about twice what this tutor sets on average.`,
      question: 'Does the worksheet leave fewer students without the skill?',
      options: ['Yes, fewer', 'No, more'],
      task: 'Set **Stop practice at** to a fixed number.',
      after: fixed,
      async explain(runner) {
        const { outcome: adaptive } = await classStudy.later(usual.values, runner);
        const { outcome: sheet } = await classStudy.later(fixed.values, runner);
        return {
          answer: Number(sheet.tooEarly > adaptive.tooEarly),
          text: `The worksheet leaves ${share(sheet.tooEarly)} without the skill, against ${share(adaptive.tooEarly)}. Of its ${fixed.values.fixed} problems, ${problems(sheet.overPractice)} go to students who already know it.

          The tutor sets only ${problems(adaptive.problems)} on average, but it gives them to those who need them.`,
        };
      },
    },
    {
      title: 'Is a streak enough?',
      figure: 'rule-table',
      setUpFigure: 'trade-off',
      before: curves,
      setUp: `Each curve is one rule, from lax to strict. Counting right answers in a row does almost as well as the threshold here. Now suppose that the questions are true or false, so [guess] is ${guessable.values.guess}.`,
      question: 'Which rule will then stop more students too early?',
      options: [
        `${percent(curves.values.threshold)} belief`,
        `${curves.values.streak} right in a row`,
      ],
      task: `Drag **Guess** to ${guessable.values.guess}, and watch who is stopped too early.`,
      after: guessable,
      async explain(runner) {
        const { threshold, streak } = (await tradeOffStudy.later(guessable.values, runner)).curves;
        return {
          answer: largest([threshold.chosen.tooEarly, streak.chosen.tooEarly]),
          text: `The streak stops ${share(streak.chosen.tooEarly)} too early, and the threshold ${share(threshold.chosen.tooEarly)}. The threshold knows that a right answer now means less, so it asks for more of them.

          A longer streak would do about as well. What the model adds is knowing how long it should be.`,
        };
      },
    },
  ],
  takeaway:
    'Every rule trades stopping too early against over-practice. A threshold adapts to the student and to the questions.',
} satisfies Lesson;
