/** The order in which a presentation remote goes: the class of docs/teaching.md, and then the other lessons. */
import { decimal, percent } from '../ui/format.ts';
import { EXERCISES, EXERCISES_ID } from './homework/exercises.ts';
import { LESSONS } from './library.ts';
import { coverAddress } from './navigation.ts';
import { answersToMastery, lastStep, trace } from './scenes.ts';
import { assignmentScript, lessonScript, sceneAt, type Script, type Step } from './script.ts';

export const EXERCISE_SCRIPT = assignmentScript(EXERCISES_ID, EXERCISES, true);

function interlude(id: string, title: string, steps: readonly Omit<Step, 'asks'>[]): Script {
  return {
    id,
    title,
    steps: steps.map((step) => ({ free: true, ...step, asks: [] })),
    questions: [],
  };
}

const opening = interlude(
  'opening',
  'A first look',
  [
    [
      '',
      'Does this student know the skill?',
      'We see answers, never knowledge. So a tutor keeps a [belief].\n\nCall out an answer: right or wrong?',
    ],
    ['0', 'Wrong', 'The belief falls, but not to nothing. It could have been a [slip].'],
    ['01', 'Right', 'The belief rises, but not to certainty. It could have been a [guess].'],
    [
      '0111',
      'Right twice more',
      'Now the tutor calls it [mastery]. It still has not seen what the student knows.',
    ],
  ].map(([answers, title, text]) => ({ title, text, scene: trace({ answers }), figure: 'belief' })),
);

const CLASS = { tab: 'class', students: 12 } as const;

const wholeClass = interlude('whole-class', 'A whole class', [
  {
    title: 'Who knows the skill?',
    text: 'Each row is one student. **Play** their answers, and say who knows the skill, and since when. Then **reveal the truth**.',
    scene: trace({ ...CLASS, shown: 0 }),
    figure: 'class-grid',
  },
  {
    title: 'Belief lags the truth',
    text: 'Each line runs from the moment a student knew the skill to the moment the tutor called [mastery].\n\nThe tutor needs [evidence] first, so it is nearly always late. With lucky guesses it can also be early.',
    scene: trace({ ...CLASS, reveal: true }),
    figure: 'class-grid',
  },
]);

const [easy, guessable] = [{}, { guess: 0.3 }].map((values) =>
  trace({ answers: '111', ...values }),
);
const wrong = trace({ answers: '0' });
const forgetful = trace({ answers: '1'.repeat(10), forget: 0.1 });

const pairWork = interlude('pair-work', 'Exercises in pairs', [
  {
    title: 'Your turn',
    text: 'Scan the code, and do exercises 1 to 4 in pairs. They are also under **Lessons**.',
    scene: EXERCISE_SCRIPT.steps[0].scene,
    handOut: coverAddress(EXERCISE_SCRIPT),
  },
  ...[
    {
      text: `It takes ${answersToMastery(easy)} right answers, and ${answersToMastery(guessable)} with guess ${guessable.values.guess}, because a right answer is then weaker [evidence].`,
      scene: guessable,
    },
    {
      text: `The evidence takes the belief down to ${decimal(lastStep(wrong).seen, 3)}, and the chance to learn lifts it to ${decimal(lastStep(wrong).after, 3)}.`,
      scene: wrong,
      figure: 'arithmetic',
    },
    {
      text: `No. A known skill is lost one time in ten, so the belief settles at ${percent(lastStep(forgetful).after)}, below the [threshold].`,
      scene: forgetful,
    },
    {
      text: `Learn to ±0.05 takes this many students. Slip to ±0.01 takes ${EXERCISES.steps[3].questions.map((question) => question.kind === 'number' && question.right)[1]}.`,
      scene: sceneAt(`${EXERCISES.steps[3].link}&margin=0.05`),
      figure: 'plan',
    },
  ].map((step, at) => ({ title: `Answer ${at + 1}`, figure: 'belief', ...step })),
]);

const lessons = [...LESSONS].map(([id, lesson]) => lessonScript(id, lesson));

export const RUNNING_ORDER: readonly Script[] = [
  opening,
  ...lessons.slice(0, 2),
  wholeClass,
  ...lessons.slice(2, 4),
  pairWork,
  ...lessons.slice(4),
];

export const BUILT_IN: ReadonlyMap<string, Script> = new Map(
  [...RUNNING_ORDER, EXERCISE_SCRIPT].map((script) => [script.id, script]),
);
