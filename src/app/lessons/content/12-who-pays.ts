import { decimal, percent } from '../../ui/format.ts';
import { fairnessStudy, problems, settings, share } from '../../views/tutor/index.ts';
import { largest, nearest, scenesOf, type Lesson } from '../lesson.ts';

const tutor = scenesOf('tutor', settings);
const mixed = tutor({ tab: 'fairness' });
const alike = tutor({ tab: 'fairness', slowLearn: mixed.values.fastLearn });
const fixed = tutor({ tab: 'fairness', rule: 'fixed' });
const short = tutor({ tab: 'fairness', most: 15 });

export default {
  title: 'Who pays?',
  summary: 'One model serves the whole class. Is it as good for slow learners as for fast ones?',
  minutes: 6,
  rounds: [
    {
      title: 'One model for all',
      figure: 'fair-early',
      before: alike,
      setUp: `The tutor stops at ${percent(mixed.values.threshold)} [belief], with one model fitted to the whole class. So far everyone has a [learn] of ${alike.values.slowLearn}. Suppose that ${percent(mixed.values.slowShare)} of them had ${mixed.values.slowLearn}, and the model were fitted again.`,
      question: 'What share of those slow learners would be stopped without the skill?',
      options: ['About 1%', 'About 5%', 'Over 10%'],
      task: `Drag **Learn, if slow** to ${mixed.values.slowLearn}.`,
      after: mixed,
      async explain(runner) {
        const { shared, tutor: model } = await fairnessStudy.later(mixed.values, runner);
        return {
          answer: nearest(shared.slow.tooEarly, [0.01, 0.05, 0.12]),
          text: `It is ${share(shared.slow.tooEarly)}, against ${share(shared.fast.tooEarly)} of the fast ones. The shared model has a learn of ${decimal(model.learn)}, so it credits slow learners with learning that has not happened.

          They also practise for longer without the skill, which gives them more chances of a lucky run.`,
        };
      },
    },
    {
      title: 'Equal practice',
      figure: 'fair-early',
      before: mixed,
      setUp: `If the model is unfair, perhaps we should drop it, and give everyone the same ${fixed.values.fixed} problems.`,
      question: 'What happens to the gap between slow and fast learners?',
      options: ['It narrows', 'It widens'],
      task: 'Set **Stop practice at** to a fixed number.',
      after: fixed,
      async explain(runner) {
        const { shared: model } = await fairnessStudy.later(mixed.values, runner);
        const { shared: sheet } = await fairnessStudy.later(fixed.values, runner);
        return {
          answer: largest([model, sheet].map(({ slow, fast }) => slow.tooEarly - fast.tooEarly)),
          text: `Now ${share(sheet.slow.tooEarly)} of slow learners leave without the skill, and ${share(sheet.fast.tooEarly)} of fast ones, who do ${problems(sheet.fast.overPractice)} problems of [over-practice].

          Knowledge tracing is fairer than equal practice, but not fair enough, as Doroudi and Brunskill put it in 2019.`,
        };
      },
    },
    {
      title: 'A model for each',
      figure: 'fair-unfinished',
      setUpFigure: 'fair-early',
      before: mixed,
      setUp: `A tutor that knows each student’s pace stops far fewer slow learners too early. But a lesson ends, say after ${short.values.most} problems.`,
      question: 'Under which tutor are more slow learners still practising then?',
      options: ['One shared model', 'A model for each'],
      task: `Set **Most problems** to ${short.values.most}, and see where the curves end.`,
      after: short,
      async explain(runner) {
        const { shared, individual } = await fairnessStudy.later(short.values, runner);
        return {
          answer: largest([shared.slow.unfinished, individual.slow.unfinished]),
          text: `With a model for each, ${share(individual.slow.unfinished)} never finish, against ${share(shared.slow.unfinished)} with the shared one.

          A better model teaches nobody faster. It only stops calling them finished, so that a teacher can see who needs more time or other help.`,
        };
      },
    },
  ],
  takeaway:
    'A model that is right on average fails slow learners most. Check a rule group by group, and count those who never finish.',
} satisfies Lesson;
