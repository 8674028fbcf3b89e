import type { Scores } from '../../../core/analysis/evaluation/score.ts';
import { gapFrom, type Gap } from '../../../core/analysis/evaluation/verdicts.ts';
import { findModel, type ModelChoice } from '../../../core/models/catalogue.ts';
import { BY_SKILL, spellRecipe } from '../../../core/models/base/recipe.ts';
import type { TaskRunner } from '../../../core/run/tasks.ts';
import { simulatedClassOf } from '../../simulation/request.ts';
import { decimal, list, percent, whole } from '../../ui/format.ts';
import { compare, LADDER, rungsUpTo } from '../../views/models/index.ts';
import { largest, nearest, type Lesson } from '../lesson.ts';
import { models } from '../scenes.ts';

type Scene = ReturnType<typeof models>;

const plain = models({ tab: 'ingredients', source: 'simulated', folds: 3, added: 'none' });
const enriched = models({ ...plain.values, added: 'proficiency' });
const needless = models({ ...enriched.values, madeBy: 'kt' });

const BY_ALL = ['skill', 'item', 'proficiency'] as const;
const OWN = spellRecipe({ ...BY_SKILL, guess: BY_ALL, slip: BY_ALL });
const unbuilt = models({ tab: 'build', source: 'simulated', folds: 3, card: 'kt' });
const built = models({ ...unbuilt.values, card: OWN });
const { madeBy: model, madeWith: q } = plain.values;
const trial = models({ ...built.values, tab: 'compare', model, q, models: ['kt', OWN] });
const contest = models({ ...trial.values, models: ['kt', OWN, 'bkt-plus'] });

const INGREDIENTS = rungsUpTo('proficiency');

/** On the ingredients' class, which the last round's comparison shares. */
async function scoresOn(
  { values }: Scene,
  choices: readonly ModelChoice[],
  runner: TaskRunner,
): Promise<Scores[]> {
  const { request } = simulatedClassOf({ ...values, model: values.madeBy, q: values.madeWith });
  const held = {
    source: request,
    split: { seed: values.seed, folds: values.folds },
    criteria: false,
    rows: new Map(),
  };
  const { scored } = await compare(held, choices)(runner, () => {});
  return scored.map(({ scores }) => scores);
}

/** Each model's gain in log-likelihood over the one before. */
const gainsOf = (scores: readonly Scores[]): Gap[] =>
  scores.slice(1).flatMap((own, at) => gapFrom(scores[at], own, 'logLikelihood') ?? []);

const RUNGS = INGREDIENTS.map(({ choice }) => choice);

export default {
  title: 'From KT to a model of your own',
  summary: 'Add one idea at a time to knowledge tracing, keep what pays, and put it to the test.',
  minutes: 10,
  rounds: [
    {
      title: 'Three things that KT leaves out',
      figure: 'gains',
      setUpFigure: 'ingredients',
      before: plain,
      setUp:
        'Plain [KT] says that nobody forgets, that all questions on a skill are alike, and that all students are alike. In this simulated class, none of that is true.',
      question: 'Which ingredient will improve the forecasts least?',
      options: ['Forgetting', 'Items that differ', 'Students who differ in proficiency'],
      task: 'Add the ingredients up to **+ Proficiency**. Each bar is a gain in [log-likelihood] on [held-out] students.',
      after: enriched,
      async explain(runner) {
        const scores = await scoresOn(enriched, RUNGS, runner);
        const gains = gainsOf(scores).map(({ estimate }) => estimate);
        const each = gains.map((gain, at) => `${whole(gain)} for ${LADDER[at + 1].phrase}`);
        return {
          answer: largest(gains.map((gain) => -gain)),
          text: `The gains are ${list(each)}. Together they take the [AUC] from ${decimal(scores[0].metrics.auc)} to ${decimal(scores.at(-1)?.metrics.auc)}.

          The order belongs to this class. Load a log in **Your data**, and this tab measures it for yours.`,
        };
      },
    },
    {
      title: 'Ingredients that are not needed',
      figure: 'gains',
      before: enriched,
      setUp:
        'A richer model has more [parameters|parameter], and can mistake chance for a pattern. Suppose that plain KT were the whole truth.',
      question: 'What will the three ingredients then do to the held-out log-likelihood?',
      options: ['Lower it by over 5%', 'Change it very little', 'Raise it by over 5%'],
      task: 'Set **True model** to Knowledge tracing.',
      after: needless,
      async explain(runner) {
        const [kt, rich] = (await scoresOn(needless, [RUNGS[0], RUNGS[3]], runner)).map(
          ({ metrics }) => metrics.logLikelihood,
        );
        return {
          answer: nearest(1 - rich / kt, [-0.1, 0, 0.1]),
          text: `It goes from ${whole(kt)} to ${whole(rich)}, a change of ${percent(Math.abs(1 - rich / kt), 1)}.

          The fit estimates how much items differ, and pulls each one towards the rest by as much as the answers allow. This is partial pooling. Where nothing differs, it leaves something very like plain KT.`,
        };
      },
    },
    {
      title: 'Build it',
      figure: 'model-diagram',
      before: unbuilt,
      setUp:
        'Now make a model. Say that questions and students differ only in how often an answer is a lucky guess or a careless slip. Learning stays as it is in KT, and nobody forgets.',
      question: 'A new item joins a skill. How many more values must your model estimate?',
      options: ['None', 'One', 'Two', 'Four'],
      fold: 'dependencies',
      task: 'Under **What each parameter depends on**, tick **item** and **proficiency** for both Guess and Slip.',
      after: built,
      explain() {
        const perItem = findModel(OWN)
          .parameters({})
          .filter(({ per }) => per === 'item').length;
        return {
          answer: nearest(perItem, [0, 1, 2, 4]),
          text: `Each item has ${perItem} of its own, since both its guess and its slip can move. They are partly pooled, so a rare item costs little.

          A new student needs none, since proficiency is inferred from their answers as they come. Your model now works everywhere that a named one does, and this page’s link holds it.`,
        };
      },
    },
    {
      title: 'Put it to the test',
      figure: 'differences',
      before: trial,
      setUp:
        'Here is your model beside KT, on the first class again. BKT+ has every ingredient, and it is the model that made this class.',
      question: 'How much of BKT+’s lead over KT does your simpler model already have?',
      options: ['Under a third', 'A third to two thirds', 'Over two thirds'],
      fold: 'models',
      task: 'Under **Choose models**, tick **BKT+**.',
      after: contest,
      async explain(runner) {
        const choices = contest.values.models.map((id) => ({ model: id }));
        const [own, rest] = gainsOf(await scoresOn(contest, choices, runner));
        const share = own.estimate / (own.estimate + rest.estimate);
        return {
          answer: nearest(share, [1 / 6, 1 / 2, 5 / 6]),
          text: `Yours gains ${whole(own.estimate)} over KT, which is ${percent(share)} of BKT+’s lead. BKT+ adds ${whole(rest.estimate)} more, with an [interval] from ${whole(rest.low)} to ${whole(rest.high)}.

          Go back to **Build your own** and try an idea of yours. How few ticks close the gap?`,
        };
      },
    },
  ],
  takeaway:
    'A model is a list of claims about students. Add one at a time, and keep those that forecast held-out answers better.',
} satisfies Lesson;
