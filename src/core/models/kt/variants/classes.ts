/** pyBKT's variants of KT, in which a skill has several values of a parameter: one to a class. */
import type { Design, Schedule } from '../../../data/dataset.ts';
import { combineSkills, type QMatrix } from '../../../data/qmatrix.ts';
import type { Switches } from '../../../inference/types.ts';
import type { Switch } from '../../base/model.ts';
import { perSkillSet, type Scope } from '../../../inference/specs.ts';
import { classKey, pairClass } from '../../base/compound-keys.ts';
import { NO_ITEM } from '../base/single-skill.ts';
import type { HmmName } from '../../../hmm/values.ts';

const BY_SKILL = { value: 'skill', label: 'Skill' };
const BY_ITEM = { value: 'item', label: 'Item' };

export const classSwitches: readonly Switch[] = [
  {
    name: 'guess-by',
    label: 'Guess and slip for each',
    help: 'One value for each item lets items differ in difficulty (multigs in pyBKT).',
    choices: [BY_SKILL, BY_ITEM],
  },
  {
    name: 'learn-by',
    label: 'Learn for each',
    help: 'Lets some items, or some orders of two items, teach more than others (multilearn and multipair in pyBKT).',
    choices: [BY_SKILL, BY_ITEM, { value: 'pair', label: 'Item pair' }],
  },
  {
    name: 'prior-by',
    label: 'Prior for each',
    help: 'One value for each group lets classes or conditions start at different levels (multiprior in pyBKT).',
    choices: [BY_SKILL, { value: 'group', label: 'Group' }],
  },
];

const SWITCH_OF = {
  prior: 'prior-by',
  learn: 'learn-by',
  forget: 'learn-by',
  guess: 'guess-by',
  slip: 'guess-by',
};

/** What a parameter has one value for: `skill`, `item`, `pair` or `group`. */
export function indexedBy(name: HmmName, switches: Switches): string {
  return switches[SWITCH_OF[name]];
}

type OfAnswer<T> = (skill: number, item: number, previous: number, student: number) => T;

export interface Classifier {
  /** Equal for two answers just when their keys are, and much quicker to find. */
  readonly code: OfAnswer<number>;
  readonly key: OfAnswer<string>;
}

const NO_GROUP = 'everyone';

export function createClassifier(by: string, design: Design, sets: QMatrix): Classifier {
  const { items, skills } = sets;
  if (by === 'skill') return { code: (skill) => skill, key: (skill) => skills[skill] };
  if (by === 'item') {
    return { code: (_, item) => item, key: (skill, item) => classKey(skills[skill], items[item]) };
  }
  if (by === 'pair') {
    return {
      code: (skill, item, previous) =>
        previous === NO_ITEM ? -1 - skill : previous * items.length + item,
      key: (skill, item, previous) =>
        classKey(skills[skill], pairClass(items[previous], items[item])),
    };
  }
  const groupOf = design.groupOf ?? design.students.map(() => NO_GROUP);
  const codes = new Map(groupOf.map((group, student) => [group, student]));
  const codeOf = groupOf.map((group) => codes.get(group) ?? 0);
  return {
    code: (skill, _item, _previous, student) => codeOf[student] * skills.length + skill,
    key: (skill, _item, _previous, student) => classKey(skills[skill], groupOf[student]),
  };
}

/** Its keys are the classes that occur in a schedule, or that could occur in a bare design. */
export function classScope(by: string): Scope {
  if (by === 'skill') return perSkillSet;
  return {
    per: by === 'pair' ? 'item pair' : by,
    keys(design: Design | Schedule) {
      const sets = combineSkills(design.q);
      const { code, key } = createClassifier(by, design, sets);
      const keys = new Map<number, string>();
      const visit: OfAnswer<void> = (...answer) => {
        if (!keys.has(code(...answer))) keys.set(code(...answer), key(...answer));
      };
      if ('item' in design) visitScheduled(design, sets, visit);
      else visitPossible(by, design, sets, visit);
      return [...keys].toSorted(([x], [y]) => x - y).map(([, name]) => name);
    },
  };
}

function visitScheduled(schedule: Schedule, sets: QMatrix, visit: OfAnswer<void>): void {
  schedule.students.forEach((_, student) => {
    const previous = new Map<number, number>();
    for (const item of schedule.item.subarray(
      schedule.start[student],
      schedule.start[student + 1],
    )) {
      const skill = sets.skillsOf[item][0];
      visit(skill, item, previous.get(skill) ?? NO_ITEM, student);
      previous.set(skill, item);
    }
  });
}

function visitPossible(by: string, design: Design, sets: QMatrix, visit: OfAnswer<void>): void {
  sets.skillsOf.forEach(([skill], item) => {
    if (by === 'group') design.students.forEach((_, n) => visit(skill, item, NO_ITEM, n));
    else visit(skill, item, NO_ITEM, 0);
    if (by !== 'pair') return;
    sets.skillsOf.forEach(([other], previous) => {
      if (other === skill) visit(skill, item, previous, 0);
    });
  });
}
