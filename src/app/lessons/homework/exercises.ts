/** The exercises, as an assignment. docs/teaching.md has their answers. */
import type { Assignment, Question } from './assignment.ts';
import { numberKey } from './numbers.ts';

export const EXERCISES_ID = 'exercises';

const number = (prompt: string, right: string, within = '0'): Question => ({
  kind: 'number',
  prompt,
  right,
  within,
});

export const EXERCISES: Assignment = {
  title: 'The exercises',
  summary:
    'Eight short exercises. The first four go with lessons 1 to 4, and the rest with lessons 5 to 8.',
  steps: [
    {
      title: 'A run of right answers',
      text: 'Press Right until the belief reaches mastery. Then set Guess to 0.3.',
      link: '#/trace?v=2&answers=',
      figure: 'belief',
      questions: [
        number('How many right answers in a row reach mastery?', '2'),
        number('How many does it take with guess 0.3?', '3'),
      ],
    },
    {
      title: 'On paper',
      text: 'Work it out on paper from the values on the sliders, and then press Wrong to check.',
      link: '#/trace?v=2&answers=',
      figure: 'belief',
      questions: [
        number('What is the belief after one wrong answer and the chance to learn?', '23%', '0.5'),
      ],
    },
    {
      title: 'Forgetting',
      text: 'Set Forget to 0.1, and answer right ten times.',
      link: '#/trace?v=2&answers=',
      figure: 'belief',
      questions: [
        { kind: 'choice', prompt: 'Is mastery reached?', options: ['Yes', 'No'], right: 1 },
        { kind: 'text', prompt: 'Why?' },
      ],
    },
    {
      title: 'Plan a study',
      text: 'Use Parameter and Margin among the controls.',
      link: '#/sample-size?v=2&tab=planner',
      figure: 'plan',
      questions: [
        number('How many students give learn to ±0.05?', '220', '25'),
        number('How many give slip to ±0.01?', '1358', '70'),
      ],
    },
    {
      title: 'Where fits go wrong',
      text: 'Read the heat map.',
      link: '#/interactions?v=2',
      questions: [
        {
          kind: 'choice',
          prompt: 'Where is the error in learn largest?',
          options: ['Where guess is 0', 'Where slip is 0', 'Along guess + slip = 1'],
          right: 2,
        },
        { kind: 'text', prompt: 'Why there?' },
      ],
    },
    {
      title: 'One answer each',
      text: 'Set Answers each to 1.',
      link: '#/recover?v=2',
      questions: [
        { kind: 'text', prompt: 'Which parameters can no longer be estimated, and why?' },
      ],
    },
    {
      title: 'Across the map',
      text: 'Start at KT on the map.',
      link: '#/models?v=2&tab=map',
      questions: [{ kind: 'text', prompt: 'Which changes of dimension lead to HOT-DINA?' }],
    },
    {
      title: 'A class of your own',
      text: 'This simulated class is yours alone, so your number may differ from your neighbour’s.',
      link: '#/trace?v=2&tab=class&students=100&steps=4&reveal=1',
      figure: 'class-curve',
      ownSeed: true,
      questions: [
        {
          kind: 'number',
          prompt: 'What share of the class truly know the skill after four answers?',
          right: '',
          tied: numberKey('class-curve', [4, 'Share who know']),
          within: '0.005',
        },
      ],
    },
  ],
};
