/** Knowledge tracing with its parameters by skill, and the baseline that has them by student. */
import type { Design } from '../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../data/qmatrix.ts';
import type { Switches } from '../../inference/types.ts';
import type { Model } from '../base/model.ts';
import type { Parameters } from '../../inference/parameters.ts';
import { perStudent } from '../../inference/specs.ts';
import {
  sequencesByStudent,
  gatherSequences,
  sequencesOfSkill,
  splitBySkill,
} from '../../hmm/sequences.ts';
import { FILTER_EQUATIONS, ONE_SKILL_PER_ROW, SINGLE_SKILL } from './base/cards.ts';
import { fitEach } from './base/fit-each.ts';
import { hmmModel, type HmmValues } from './base/single-skill.ts';
import { perName } from '../../hmm/values.ts';
import { hmmSpecs, forgetting, tablesOf } from './base/tables.ts';
import { classScope, classSwitches, indexedBy } from './variants/classes.ts';
import { fitClasses } from './variants/fit.ts';
import { classValues } from './variants/values.ts';

export const kt: Model = {
  id: 'kt',
  name: 'Knowledge tracing',
  dimensions: { ...SINGLE_SKILL, credit: 'per skill' },
  card: {
    idea: 'A student either knows a skill or does not, and may learn it at each try. Answers are noisy clues, because students guess and slip, so each one shifts our belief by Bayes’ rule.',
    equations: [String.raw`m_1 = \text{prior}`, ...FILTER_EQUATIONS],
    citation: 'Corbett & Anderson 1995. The values by item, item pair and group follow pyBKT.',
    simplifications: [
      ONE_SKILL_PER_ROW,
      'By default, values by item, item pair or group are drawn towards their skill’s value, which pyBKT does not do.',
      'Groups come from the data. pyBKT can also group students by their first answer, which lets that answer into its own prediction.',
    ],
  },
  switches: [forgetting, ...classSwitches],
  parameters: (switches) => hmmSpecs((name) => classScope(indexedBy(name, switches)), switches),
  fit(data, options, report) {
    const sets = combineSkills(data.q);
    if (classSwitches.some(({ name }) => options.switches[name] !== 'skill'))
      return fitClasses(data, sets, options, report);
    const sequences = splitBySkill(data, sets);
    return fitEach(sets.skills, (skill) => sequencesOfSkill(sequences, skill), options, report);
  },
  ...hmmModel(classValues),
};

function studentValues(
  design: Design,
  _sets: QMatrix,
  parameters: Parameters,
  switches: Switches,
): (student: number) => HmmValues {
  const tables = tablesOf(perStudent, design, parameters, switches);
  return (student) => perName((name) => () => tables[name][student]);
}

export const ktPerStudent: Model = {
  id: 'kt-per-student',
  name: 'Per-student KT',
  baseline: true,
  dimensions: { ...SINGLE_SKILL, credit: 'per student' },
  card: {
    idea: 'Each student has a prior, learn, guess and slip of their own, and uses them for every skill. It shows how much is gained by telling students apart instead of skills.',
    equations: [
      String.raw`m_1 = \text{prior}_n \text{ for every skill of student } n`,
      ...FILTER_EQUATIONS,
    ],
    citation: 'A baseline of Xu & Mostow 2014, Table 10',
    simplifications: [
      ONE_SKILL_PER_ROW,
      'A student whom the fit never saw gets the mean of the other students’ values.',
    ],
  },
  switches: [forgetting],
  parameters: (switches) => hmmSpecs(() => perStudent, switches),
  fit(data, options, report) {
    const sequences = splitBySkill(data, combineSkills(data.q));
    const own = sequencesByStudent(sequences, data.students.length);
    return fitEach(data.students, (n) => gatherSequences(sequences, own[n]), options, report);
  },
  ...hmmModel(studentValues),
};
