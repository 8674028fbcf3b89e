import { scoreInterval } from '../../../core/analysis/evaluation/bootstrap.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import { decimal, list, percent, points, whole } from '../../ui/format.ts';
import { largest, type Lesson } from '../lesson.ts';
import { models, scoresOf } from '../scenes.ts';

const RIVALS = ['kt', 'pfa', 'irt-1pl'];
const names = RIVALS.map((id) => findModel(id).name);
const alone = models({ tab: 'compare', models: ['kt'] });
const withBaseline = models({ tab: 'compare', models: ['kt', 'majority'] });
const withRivals = models({ tab: 'compare', models: [...RIVALS, 'majority'] });
const byAccuracy = models({ ...withRivals.values, metric: 'accuracy' });

export default {
  title: 'Comparing models on your own data',
  summary: 'Score models on answers that they never saw, and ask whether the winner really won.',
  minutes: 9,
  rounds: [
    {
      title: 'Better than nothing?',
      figure: 'scores',
      before: alone,
      setUp: `If you have a file of answers, load it in **Your data** now, and come back to **Models**. Otherwise a simulated class stands in. Your file never leaves this browser.

      A fair score uses [held-out] answers. [Cross-validation] fits to most of the students and predicts the rest, in turns. Note the [accuracy] of knowledge tracing.`,
      question: 'How far ahead is it of always predicting the commoner answer?',
      options: ['Under 5 points, if at all', '5 to 20 points', 'Over 20 points'],
      fold: 'models',
      task: 'Under **Choose models**, tick **Majority class**.',
      after: withBaseline,
      scores: withBaseline.values.models,
      async explain(runner) {
        const [kt, majority] = (
          await scoresOf(withBaseline, withBaseline.values.models, runner)
        ).map(({ metrics }) => metrics);
        const lead = (kt.accuracy ?? 0) - (majority.accuracy ?? 0);
        return {
          answer: Number(lead >= 0.05) + Number(lead > 0.2),
          text: `Knowledge tracing scores ${percent(kt.accuracy, 1)} and the [majority class] ${percent(majority.accuracy, 1)}. On wrong answers alone, they score ${percent(kt.accuracyOnIncorrect)} and ${percent(majority.accuracyOnIncorrect)}.

          Accuracy flatters any model when most answers go one way. The [AUC] does not: it is ${decimal(kt.auc)} against ${decimal(majority.auc)}.`,
        };
      },
    },
    {
      title: 'Three ideas of a student',
      figure: 'differences',
      setUpFigure: 'scores',
      before: withBaseline,
      setUp:
        'Knowledge tracing says that a skill is suddenly learned. [PFA] says that practice adds up gradually. [IRT] says that students differ and nobody learns.',
      question: 'Which will give the held-out answers the highest likelihood?',
      options: names,
      fold: 'models',
      task: `Under **Choose models**, tick **${names[1]}** and **${names[2]}**. The plot shows how far each [log-likelihood] is behind the best.`,
      after: withRivals,
      scores: RIVALS,
      async explain(runner) {
        const totals = (await scoresOf(withRivals, RIVALS, runner)).map(
          ({ metrics }) => metrics.logLikelihood,
        );
        const best = largest(totals);
        const gaps = names.map(
          (name, at) => `${name} is ${whole(totals[best] - totals[at])} behind`,
        );
        return {
          answer: best,
          text: `${names[best]} scores ${whole(totals[best])}, and nearer 0 is better. ${list(gaps.toSpliced(best, 1))}.

          Log-likelihood rewards a model for being confident only when it should be. The winner depends on the data, which is why it is worth running on yours.`,
        };
      },
    },
    {
      title: 'Luck or a real lead?',
      figure: 'differences',
      setUpFigure: 'scores',
      before: withRivals,
      setUp:
        'Another class would give other scores. Drawing the students again at random, many times, puts an [interval] on each difference.',
      question: 'On accuracy, is the best of the three clearly ahead of the second?',
      options: ['Yes: the interval leaves out 0', 'No: it could be luck'],
      task: 'Set **Score** to Accuracy, and see whether the bar of the second of the three crosses 0.',
      after: byAccuracy,
      scores: RIVALS,
      async explain(runner) {
        const scores = await scoresOf(byAccuracy, RIVALS, runner);
        const accuracy = (at: number): number => scores[at].metrics.accuracy ?? 0;
        const [best, second] = [...scores.keys()].toSorted((x, y) => accuracy(y) - accuracy(x));
        const lead = scoreInterval('accuracy', scores[best], scores[second]) ?? {
          estimate: 0,
          low: 0,
          high: 0,
        };
        const [estimate, low, high] = [lead.estimate, lead.low, lead.high].map(points);
        return {
          answer: Number(lead.low <= 0),
          text: `${names[best]} leads ${names[second]} by ${estimate} points, with an interval from ${low} to ${high}. ${
            lead.low > 0
              ? 'The lead would very probably hold in another class like this one.'
              : 'In another class like this one, the order could well be reversed.'
          }`,
        };
      },
    },
  ],
  takeaway:
    'Score on held-out students, include a baseline, and trust a lead only when its interval leaves out 0.',
} satisfies Lesson;
