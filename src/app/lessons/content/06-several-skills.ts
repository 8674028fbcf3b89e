import { mean } from 'simple-statistics';
import { numberedQ } from '../../../core/data/qmatrix.ts';
import { decimal, percent } from '../../ui/format.ts';
import { shareBlame } from '../../views/models/index.ts';
import { largest, nearest, type Lesson } from '../lesson.ts';
import { models, recover, recoveryOf } from '../scenes.ts';

const even = models({ tab: 'blame', knowsA: 0.7, knowsB: 0.7, knowsC: 0.7 });
const uneven = models({ tab: 'blame', knowsA: 0.9, knowsB: 0.7, knowsC: 0.3 });
const repeated = models({ ...uneven.values, failures: 3 });
const design = { model: 'kt-dina', method: 'em', students: 500, steps: 20 } as const;
const apart = recover({ ...design, q: numberedQ([[1], [2], [1, 2]]) });
const together = recover({
  ...design,
  q: numberedQ([
    [1, 2],
    [1, 2],
    [1, 2],
  ]),
});

export default {
  title: 'Several skills and the Q-matrix',
  summary: 'When a step needs three skills and the student fails, which one was missing?',
  minutes: 8,
  rounds: [
    {
      title: 'Who gets the blame?',
      figure: 'blame',
      before: even,
      setUp:
        'Most real [steps|step] need several skills at once. This one needs A, B and C, and the student has just failed it. With equal belief in all three, the [exact filter], the last of these five rules, shares the blame equally.',
      question: `Suppose we believed ${percent(uneven.values.knowsA)}, ${percent(uneven.values.knowsB)} and ${percent(uneven.values.knowsC)}. Which skill would be the likeliest to be missing afterwards?`,
      options: ['A, because the failure is a surprise', 'B', 'C, which was already in doubt'],
      task: `Set **Knows skill A** to ${uneven.values.knowsA} and **Knows skill C** to ${uneven.values.knowsC}. Read the exact filter’s three marks.`,
      after: uneven,
      explain() {
        const { before, exact } = shareBlame(uneven.values);
        return {
          answer: largest(exact.after.map((belief) => 1 - belief)),
          text: `C falls from ${percent(before[2])} to ${percent(exact.after[2])}, while A only goes from ${percent(before[0])} to ${percent(exact.after[0])}.

          One missing skill is enough to explain a failure, so [Bayes' rule] puts it down to the likeliest suspect and largely clears the others.`,
        };
      },
    },
    {
      title: 'Blaming everything',
      figure: 'blame',
      before: uneven,
      setUp: 'A simpler rule, Product KT, updates each skill as if it alone had been tested.',
      question: `After ${repeated.values.failures} failures in a row, where does Product KT put the strong skill, A?`,
      options: ['Still above 80%', 'At about 50%', 'Near 0%'],
      task: `Set **Failures in a row** to ${repeated.values.failures}, and compare Product KT with the exact filter.`,
      after: repeated,
      explain() {
        const { rules, exact } = shareBlame(repeated.values);
        const [product] = rules;
        return {
          answer: nearest(product.after[0], [0.85, 0.5, 0]),
          text: `Product KT drops A to ${percent(product.after[0])}, where the exact filter keeps it at ${percent(exact.after[0])}. A tutor with the simpler rule would send this student back to practise a skill that they very probably have.`,
        };
      },
    },
    {
      title: 'Skills that never part',
      figure: 'recovered-probabilities',
      before: apart,
      setUp: `The [Q-matrix] says which skills each step needs. Here two skills are each tested alone, and once together. With ${design.students} students, both priors are estimated well.`,
      question:
        'Make every step need both skills. What happens to the intervals of the two priors?',
      options: [
        'They narrow: each skill has more answers',
        'They stay about the same',
        'They widen a lot',
      ],
      fold: 'q-matrix',
      task: 'In the **Q-matrix**, tick the two empty cells. Watch the whiskers of the priors.',
      after: together,
      async explain(runner) {
        const fits = await Promise.all([apart, together].map((scene) => recoveryOf(scene, runner)));
        const [before, after] = fits.map(({ recovered }) =>
          mean(recovered.filter(({ name }) => name === 'prior').map(({ low, high }) => high - low)),
        );
        return {
          answer: nearest(after / before, [0.7, 1, 2]),
          text: `Their average width goes from ${decimal(before)} to ${decimal(after)}. The answers still show how many students had both skills, but never which one was missing.

          No number of students mends that. Only a step that needs one skill without the other can.`,
        };
      },
    },
  ],
  takeaway:
    'Blame belongs with the skill in most doubt, and a Q-matrix must test skills apart to tell them apart.',
} satisfies Lesson;
