/** Whether doing well on some items goes with doing well on others soon after: the mark of a shared skill. */
import { count, quoted } from '../../text/wording.ts';
import type { Change } from './changes.ts';
import { answersAmong, FADE, type PracticeLog } from './transfer.ts';

/**
 * For each group of items and each skill, the score statistic for adding the student's recent
 * residuals on that skill to the group's log-odds. `groupsOf` gives an item's groups.
 */
export function carryOverScores(
  { data, residual }: PracticeLog,
  miss: Float64Array,
  groups: number,
  groupsOf: (item: number) => readonly number[],
): (group: number, skill: number) => number {
  const { students, q, start, item } = data;
  const width = q.skills.length;
  const [score, information] = [0, 1].map(() => new Float32Array(groups * width));
  students.forEach((_, n) => {
    const recent = new Float64Array(width);
    const met: number[] = [];
    for (let i = start[n]; i < start[n + 1]; i++) {
      for (const group of groupsOf(item[i])) {
        for (const k of met) {
          score[group * width + k] += miss[i] * recent[k];
          information[group * width + k] += (miss[i] * recent[k]) ** 2;
        }
      }
      for (const k of q.skillsOf[item[i]]) {
        if (recent[k] === 0) met.push(k);
        recent[k] = FADE * recent[k] + residual[i];
      }
    }
  });
  return (group, k) => score[group * width + k] / Math.sqrt(information[group * width + k] + 1);
}

export function shareRight(log: PracticeLog, items: readonly number[]): string {
  const answers = answersAmong(log, items);
  const right = answers.reduce((sum, i) => sum + log.data.correct[i], 0);
  return `${Math.round((100 * right) / answers.length)}% of ${count(answers.length, 'answer')}`;
}

type Items = readonly number[];

/** The shares right after a right answer and after a wrong one, from each pair's first items to its second. */
export function afterRightAndWrong(
  log: PracticeLog,
  ...pairs: (readonly [from: Items, to: Items])[]
): string {
  const { item, correct } = log.data;
  const [right, answers] = [
    [0, 0],
    [0, 0],
  ];
  for (const pair of pairs) {
    const [from, to] = pair.map((items) => new Set(items));
    let last = -1;
    for (const i of answersAmong(log, new Set(pair.flat()))) {
      if (to.has(item[i]) && log.student[last] === log.student[i]) {
        answers[correct[last]]++;
        right[correct[last]] += correct[i];
      }
      if (from.has(item[i])) last = i;
    }
  }
  const [afterWrong, afterRight] = right.map((own, y) => Math.round((100 * own) / answers[y]));
  return answers.includes(0)
    ? 'too few answers follow one another to say'
    : `${afterRight}% right after a right answer and ${afterWrong}% after a wrong one`;
}

/** The change that gives an item those of `skills` that it lacks, and takes away the others. */
export function retagOf(
  log: PracticeLog,
  itemsOf: readonly Items[],
  item: number,
  skills: readonly number[],
): { change: Change; evidence: () => string } {
  const { q } = log.data;
  const named = (had: boolean): string[] =>
    skills.flatMap((k) => (q.skillsOf[item].includes(k) === had ? [q.skills[k]] : []));
  const after = (k: number): string =>
    `Following ${quoted(q.skills[k])}, ${afterRightAndWrong(log, [itemsOf[k].filter((other) => other !== item), [item]])}.`;
  return {
    change: { kind: 'retag', item: q.items[item], add: named(false), remove: named(true) },
    evidence: () => [`It has ${shareRight(log, [item])} right.`, ...skills.map(after)].join(' '),
  };
}
