import { percent, whole } from '../../ui/format.ts';
import { nearest, type Lesson } from '../lesson.ts';
import { lastStep, trace } from '../scenes.ts';

const start = trace({ answers: '' });
const oneRight = trace({ answers: '1' });
const threeWrong = trace({ answers: '000' });
const sixWrong = trace({ answers: '000000' });
const improving = trace({ answers: '0011' });
const fading = trace({ answers: '1100' });
const { prior, learn, guess, slip } = start.values;

export default {
  title: 'One student',
  summary: 'Follow a tutor’s belief about one student, answer by answer.',
  minutes: 6,
  rounds: [
    {
      title: 'The first answer',
      figure: 'belief',
      before: start,
      setUp: `A tutor cannot see whether a student knows a [skill]. It keeps a [belief], and revises it after every answer, until it is high enough to call [mastery]. That is [BKT].

      Before any answer, the belief is the [prior]: ${percent(prior)}. A student without the skill can still [guess], ${percent(guess)} of the time.`,
      question: 'The student answers correctly. Where does the belief go?',
      options: ['To about 50%', 'To about 65%', 'To about 85%', 'To 100%'],
      task: 'Press **Right** once. Watch the upright arrow, and then the sloping line after it.',
      after: oneRight,
      explain() {
        const { seen, after } = lastStep(oneRight);
        return {
          answer: nearest(after, [0.5, 0.65, 0.85, 1]),
          text: `Picture 1,000 such students. ${whole(1000 * prior * (1 - slip))} know the skill and get it right, and ${whole(1000 * (1 - prior) * guess)} guess right. So ${percent(seen)} of the right answers come from those who know. That is [Bayes' rule], and the arrow shows this [evidence].

          The attempt was also a chance to [learn], which lifts the belief to ${percent(after)}.`,
        };
      },
    },
    {
      title: 'A run of mistakes',
      figure: 'belief',
      before: threeWrong,
      setUp: `This student has been wrong three times, and the belief stands at ${percent(lastStep(threeWrong).after)}.`,
      question: 'They are wrong three more times. Where is the belief then?',
      options: ['Near 0%', 'At about 10%', 'About where it is now'],
      task: 'Press **Wrong** three times, and watch where each sloping line ends.',
      after: sixWrong,
      explain() {
        const { seen, after } = lastStep(sixWrong);
        return {
          answer: nearest(after, [0, 0.1, lastStep(threeWrong).after]),
          text: `Each wrong answer does push the belief down, to ${percent(seen)}. But the student may have learned from that very attempt, with a chance of ${percent(learn)}, so it climbs back to ${percent(after)}.

          BKT never gives up on a student: the belief cannot end a step below the [learn] rate.`,
        };
      },
    },
    {
      title: 'Does the order matter?',
      figure: 'belief',
      before: improving,
      setUp: `Wrong, wrong, right, right: a score of two out of four, and a belief of ${percent(lastStep(improving).after)}.`,
      question: 'Another student goes right, right, wrong, wrong. The belief in them is…',
      options: ['Clearly lower', 'About the same', 'Clearly higher'],
      task: 'Tap each of the four answers under the plot to flip it.',
      after: fading,
      explain() {
        const [first, second] = [improving, fading].map((scene) => lastStep(scene).after);
        return {
          answer: nearest(second - first, [-0.2, 0, 0.2]),
          text: `The belief is ${percent(second)}, against ${percent(first)} for the same score in the other order.

          Mistakes followed by successes look like learning. Successes followed by mistakes need two lucky guesses or two [slips|slip], because in this model nobody forgets.`,
        };
      },
    },
  ],
  takeaway:
    'Every answer moves the belief twice: first the evidence, and then the chance to learn.',
} satisfies Lesson;
