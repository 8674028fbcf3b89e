import type { TaskRunner } from '../../../core/run/tasks.ts';
import { simulatedClassOf } from '../../simulation/request.ts';
import { count, decimal } from '../../ui/format.ts';
import { mislead, searchFor, withMistakes } from '../../views/recover/index.ts';
import type { Lesson } from '../lesson.ts';
import { recover } from '../scenes.ts';

const right = recover({ tab: 'wrong-q', model: 'dina', mistakes: [] });
const unticked = recover({ ...right.values, mistakes: [['step7', 'skill4']] });
const separate = recover({ tab: 'wrong-q', mistakes: [] });
const hidden = recover({
  ...separate.values,
  mistakes: [
    ['step2', 'skill1'],
    ['step2', 'skill2'],
  ],
});
const searched = recover({ ...hidden.values, search: true });
const large = recover({ ...unticked.values, search: true, steps: 14 });
const small = recover({ ...large.values, students: 12 });

function inputsOf({ values }: typeof right): Parameters<typeof searchFor> {
  const simulated = simulatedClassOf(values);
  return [simulated, withMistakes(simulated.editedQ, values.mistakes)];
}

/** How one step's or skill's guess and slip fare under the scene's Q-matrix. */
async function noiseOf(
  scene: typeof right,
  of: string,
  runner: TaskRunner,
): Promise<{ bent: boolean; text: string }[]> {
  const { shifts } = await mislead(...inputsOf(scene), false)(runner, () => {});
  return ['guess', 'slip'].flatMap((name) =>
    shifts
      .filter(({ wrong }) => wrong.name === name && wrong.of === of)
      .map(({ bent, wrong }) => ({
        bent,
        text: `${decimal(wrong.estimate)}, against a true ${decimal(wrong.truth)}`,
      })),
  );
}

export default {
  title: 'Are these the right skills?',
  summary: 'Give the fit a wrong Q-matrix, see what bends, and let the answers find the mistake.',
  minutes: 8,
  rounds: [
    {
      title: 'A missing tick',
      figure: 'bent-estimates',
      setUpFigure: 'given-q',
      before: right,
      setUp:
        'A person writes the [Q-matrix], and the [fit] takes it on trust. In this simulated test, step7 truly needs skill1 and skill4.',
      question: 'Tell the fit that step7 needs only skill1. Which of that step’s estimates bends?',
      options: ['Its guess rises', 'Its slip rises', 'Neither'],
      task: 'In **The fit’s Q-matrix**, untick skill4 for step7.',
      after: unticked,
      async explain(runner) {
        const [guess, slip] = await noiseOf(unticked, 'step7', runner);
        return {
          answer: slip.bent ? 1 : guess.bent ? 0 : 2,
          text: `Its [slip] becomes ${slip.text}. Students who have skill1 but not skill4 now look ready for the step, and when they fail, the fit can only call it carelessness.

          A step with a high slip often needs a skill that nobody wrote down.`,
        };
      },
    },
    {
      title: 'One skill hides two',
      figure: 'bent-estimates',
      setUpFigure: 'given-q',
      before: separate,
      setUp: 'Now students practise four separate skills, with one step for each.',
      question:
        'Tell the fit that step2 practises skill1. What becomes of skill1’s guess and slip?',
      options: ['They stay put: its own step is unchanged', 'Only one of them bends', 'Both bend'],
      task: 'For step2, tick skill1 and untick skill2.',
      after: hidden,
      async explain(runner) {
        const [guess, slip] = await noiseOf(hidden, 'skill1', runner);
        return {
          answer: Number(guess.bent) + Number(slip.bent),
          text: `The [guess] becomes ${guess.text}, and the slip ${slip.text}. A student who knows one of the two skills is right on one step and wrong on the other, and a single skill can explain that only as luck.

          The [intervals|interval] stay narrow. They assume that the Q-matrix is right, so they give no warning.`,
        };
      },
    },
    {
      title: 'Letting the answers speak',
      figure: 'search',
      setUpFigure: 'given-q',
      before: hidden,
      setUp:
        'With real students there is no truth to compare with. A search can still try other Q-matrices, and keep a change when the answers clearly favour it.',
      question: 'The search is told nothing of the truth. Where does it end?',
      options: ['At the true Q-matrix', 'At another wrong one', 'Where it began'],
      task: 'Tick **Search for mistakes**, and read its evidence.',
      after: searched,
      async explain(runner) {
        const { changes, wrong, gain } = await searchFor(...inputsOf(searched))(runner, () => {});
        return {
          answer: changes.length === 0 ? 2 : Math.min(1, wrong[changes.length]),
          text: `It makes ${count(changes.length, 'change')}, and parts step2 from step1. It cannot know what the new skill is called: naming it is a teacher’s job.

          A search always flatters the answers that it searched, so it is judged on students that it never saw. Their [RMSE] falls from ${decimal(gain?.rmseBefore, 3)} to ${decimal(gain?.rmseAfter, 3)}.`,
        };
      },
    },
    {
      title: 'A small class',
      figure: 'search',
      before: large,
      setUp: `Back to the test with the missing tick. With ${large.values.students} students, the search finds it.`,
      question: `What does it suggest with ${small.values.students} students?`,
      options: ['The same tick', 'Some wrong changes', 'Nothing'],
      task: `Set **Students** to ${small.values.students}.`,
      after: small,
      async explain(runner) {
        const [many, { changes, wrong }] = await Promise.all(
          [large, small].map((scene) => searchFor(...inputsOf(scene))(runner, () => {})),
        );
        return {
          answer: changes.length === 0 ? 2 : Math.min(1, wrong[changes.length]),
          text: `The large class showed that ${many.changes.map(({ description }) => description).join(', ')}. In the small one the mistake is still there, but only a student with skill1 and without skill4 can reveal it, and ${small.values.students} students include too few of those.

          So a silent search does not show that a Q-matrix is right.`,
        };
      },
    },
  ],
  takeaway:
    'A wrong Q-matrix shows up as too much guessing or slipping. Enough answers can find the mistake, and new students must confirm it.',
} satisfies Lesson;
