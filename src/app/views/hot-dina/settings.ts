import { GRID_RULES } from '../../../core/analysis/xu-mostow/accuracy-grid.ts';
import { SPLITS_RULE } from '../../../core/analysis/xu-mostow/evaluation.ts';
import { SUBSAMPLE_RULE } from '../../../core/analysis/xu-mostow/prepare.ts';
import { PAPER_STEPS, PAPER_STUDENTS } from '../../../core/analysis/xu-mostow/published.ts';
import { discrimination, guess, learn, slip } from '../../../core/inference/specs.ts';
import { simulationFields } from '../../simulation/fields.ts';
import { parameterField, seedField } from '../../state/common-fields.ts';
import { choiceField, flagField, listField, numberField, type Field } from '../../state/fields.ts';
import { defineSettings } from '../../state/settings.ts';

export interface SizesField extends Field<readonly number[]> {
  readonly offered: readonly number[];
}

/** The rows or the columns of a heat map, in rising order: the paper's, and some more to choose from. */
function sizesField(label: string, paper: readonly number[], more: readonly number[]): SizesField {
  const offered = [...paper, ...more].toSorted((x, y) => x - y);
  const words = listField({
    label,
    default: [],
    accepts: (word) => offered.map(String).includes(word),
  });
  return {
    label,
    offered,
    default: paper,
    encode: String,
    decode(text) {
      const listed = words.decode(text);
      return listed.length > 0 ? offered.filter((size) => listed.includes(String(size))) : paper;
    },
  };
}

export const settings = defineSettings({
  tab: choiceField({
    label: 'Study',
    default: 'student',
    choices: [
      { value: 'student', label: 'One student' },
      { value: 'evaluation', label: 'Against KT' },
      { value: 'table8', label: 'Mastery: HOT-DINA' },
      { value: 'table7', label: 'Mastery: HO-KT' },
    ],
  }),
  clock: choiceField({
    label: 'Skills can be learned',
    help: 'In the paper any skill can be learned at any step. In ordinary knowledge tracing a skill is learned only when it is practised.',
    default: 'step',
    choices: [
      { value: 'step', label: 'At every step' },
      { value: 'practice', label: 'When practised' },
    ],
  }),
  method: choiceField({
    label: 'Method',
    help: 'MCMC is the paper’s method, and here it takes the paper’s priors. The best fit is a point estimate, which is many times faster. In the tables of mastery it keeps to the paper’s limits (0.4 for guess and slip), unless a true value is past them.',
    default: 'em',
    choices: [
      { value: 'em', label: 'Best fit' },
      { value: 'mcmc', label: 'MCMC' },
    ],
  }),
  seed: seedField,
  truth: simulationFields.truth,
  editing: simulationFields.editing,

  student: numberField({ label: 'Student', default: 1, min: 1, max: 200, whole: true }),
  mostSkills: numberField({
    label: 'Most skills in a step',
    help: 'Each step is drawn at random from those that need up to this many of the four skills. A wrong answer does not say which skill was missing.',
    default: 3,
    min: 1,
    max: 4,
    whole: true,
  }),
  a: parameterField(
    {
      ...discrimination,
      meaning:
        'How strongly a student’s general ability decides which skills they start with. Near 0, knowing one skill says nothing of the others.',
    },
    {
      label: 'Ability matters (a)',
      default: 1.5,
    },
  ),
  learn: parameterField(learn, { default: 0.08 }),
  guess: parameterField(guess, { default: 0.15 }),
  slip: parameterField(slip, { default: 0.1 }),

  rows: sizesField('Students (N)', PAPER_STUDENTS, [2000]),
  columns: sizesField('Answers each (T)', PAPER_STEPS, [2, 200]),
  studentsPerCell: numberField({
    ...GRID_RULES.studentsPerCell,
    label: 'Students per cell',
    help: 'Each cell averages over enough simulated classes to hold this many students, up to 50 classes. More gives steadier numbers.',
    default: 100,
    slider: 'log',
  }),

  source: choiceField({
    label: 'Answers',
    default: 'simulated',
    choices: [
      { value: 'simulated', label: 'Simulated' },
      { value: 'upload', label: 'Your data' },
    ],
  }),
  students: { ...simulationFields.students, min: 2, max: 1000, default: 50 },
  steps: { ...simulationFields.steps, min: 2, default: 100 },
  splits: numberField({
    ...SPLITS_RULE,
    label: 'Random splits',
    help: 'The paper split its data once. Averaging over several splits shows what does not depend on that luck.',
    default: 3,
  }),
  groupSteps: flagField({
    label: 'Group steps by their skills',
    help: 'Steps that need the same skills share one guess and one slip, as in the paper.',
    default: true,
  }),
  dropIsolated: flagField({
    label: 'Drop isolated steps',
    help: 'Leaves out steps whose one skill never appears beside another, as the paper did.',
    default: false,
  }),
  subsample: flagField({
    label: 'Subsample',
    help: 'Keeps some students, drawn at random, and their first answers. The paper kept 50 students with 100 answers each.',
    default: false,
  }),
  keepStudents: numberField({
    ...SUBSAMPLE_RULE,
    label: 'Students kept',
    default: 50,
    slider: 'log',
  }),
  keepSteps: numberField({
    ...SUBSAMPLE_RULE,
    label: 'Answers kept each',
    default: 100,
    slider: 'log',
  }),
});
