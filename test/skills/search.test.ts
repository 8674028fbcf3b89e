import { describe, expect, test } from 'vitest';
import { applyChange, canApply, type Change } from '../../src/core/analysis/skills/changes.ts';
import { Dina } from '../../src/core/analysis/skills/dina.ts';
import { improveSkills, type Improvement } from '../../src/core/analysis/skills/improve.ts';
import { fitSubset, logOf, subsetOf } from '../../src/core/analysis/skills/transfer.ts';
import { namedQ } from '../../src/core/data/qmatrix.ts';
import { needsOf, NO_SKILL, retag } from '../../src/core/data/retag.ts';
import { logistic } from '../../src/core/math/logistic.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { plantedLog, plantedTest, sameGroups, tallyCells } from './planted.ts';

describe('changes', () => {
  const q = namedQ(['x', 'y', 'z'], [['a'], ['a', 'b'], ['c']]);
  const rows = (change: Change): string[] => {
    const after = applyChange(q, change);
    return after.items.map((_, j) => needsOf(after, j).join(''));
  };

  test('each alters only the items that it names, and drops a skill that it leaves no item', () => {
    expect(rows({ kind: 'split', skill: 'a', items: ['y', 'z'], into: 'd' })).toEqual([
      'a',
      'bd',
      'c',
    ]);
    expect(rows({ kind: 'merge', skills: ['a', 'b'], into: 'd' })).toEqual(['d', 'd', 'c']);
    expect(applyChange(q, { kind: 'retag', item: 'z', add: ['b'], remove: ['c'] }).skills).toEqual([
      'a',
      'b',
    ]);
  });

  test('a skill that had no item before the change keeps its column', () => {
    const spare = { ...q, skills: [...q.skills, 'spare'] };
    const { skills } = applyChange(spare, { kind: 'merge', skills: ['a', 'b'], into: 'd' });
    expect(skills).toEqual(['c', 'spare', 'd']);
  });

  test('one cannot be made twice, before its skill exists, or to leave an item no skill', () => {
    const split: Change = { kind: 'split', skill: 'a', items: ['x'], into: 'd' };
    const later: Change = { kind: 'retag', item: 'z', add: ['d'], remove: [] };
    expect([split, later].map((change) => canApply(q, change))).toEqual([true, false]);
    expect([split, later].map((change) => canApply(applyChange(q, split), change))).toEqual([
      false,
      true,
    ]);
    expect(canApply(q, { kind: 'retag', item: 'x', add: [], remove: ['a'] })).toBe(false);
  });
});

test('readiness from the other items equals enumeration over the patterns', () => {
  const [rows, answers] = [
    [1, 2, 3, 6, 4],
    [1, 0, 1, 1, 0],
  ];
  const tallies = answers.map((y) => ({ student: [0], right: [y], wrong: [1 - y] }));
  const dina = new Dina(tallies, rows, 3, 1);
  dina.fit(0);
  const weightOf = (pattern: number): number =>
    rows.reduce(
      (product, row, j) =>
        product * (j === 2 ? 1 : ((pattern & row) === row) === (answers[j] === 1) ? 0.8 : 0.2),
      1,
    );
  const mass = (row: number): number =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce(
      (sum, pattern) => sum + ((pattern & row) === row ? weightOf(pattern) : 0),
      0,
    );
  for (let row = 1; row < 8; row++)
    expect(dina.readiness(2)(row)[0]).toBeCloseTo(mass(row) / mass(0), 12);
});

test('the item effects’ Laplace integral equals a sum over a grid', () => {
  const { data } = plantedLog(1, { learning: 'afm', students: 30, skills: 2, easiness: 0.5 });
  const log = logOf(data, 1);
  const { scores } = fitSubset(
    log,
    subsetOf(log, [...data.q.items.keys()], () => 0),
    [],
  );
  const integral = (answers: readonly number[]): number => {
    let sum = 0;
    for (let z = -6; z <= 6; z += 0.01) {
      const chance = answers.reduce(
        (product, i) => product * logistic((data.correct[i] ? 0.45 : -0.45) * z),
        1,
      );
      sum += (0.01 * chance * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
    }
    return Math.log(sum);
  };
  expect(scores[3]).toBeCloseTo(
    log.answersTo.reduce((sum, own) => sum + integral(own), 0),
    0.7,
  );
});

describe('the search', () => {
  const small = { learning: 'kt', skills: 3, itemsPerSkill: 3, triesPerSkill: 8 } as const;

  test('mends a test’s cells, and tags an item that has no skill', async () => {
    const planted = plantedTest(1, 400, { items: 15, skills: 3, flips: 3 });
    const { q } = planted.data;
    const data = retag(
      planted.data,
      q.items.map((_, j) => (j === 14 ? [] : needsOf(q, j))),
      q.skills,
    );
    const found = await improveSkills({ data, model: 'dina', heldOut: false }, inlineRunner);
    expect(tallyCells(planted, found.q)).toEqual({ wrong: 3, mended: 3, broken: 0 });
    expect(found.q.skills).not.toContain(NO_SKILL);
  });

  test('separates two hidden skills, reports the change as it is found, and gains on unseen students', async () => {
    const { data, truth } = plantedLog(1, small);
    const seen: Improvement[] = [];
    const found = await improveSkills({ data, model: 'kt' }, inlineRunner, (_, soFar) =>
      seen.push(soFar),
    );
    expect(sameGroups(found.q, truth)).toBe(true);
    expect(seen.some(({ changes, gain }) => changes.length === 1 && !gain)).toBe(true);
    expect(found.changes).toMatchObject([{ kind: 'split', foundAgain: 3 }]);
    expect(found.gain?.low).toBeGreaterThan(0);
  });

  test('merges the halves of one skill, and moves a misplaced item', async () => {
    const { data, truth } = plantedLog(2, small);
    const mistakes: Change[] = [
      { kind: 'split', skill: 'skill1', items: ['step1'], into: 'half' },
      { kind: 'retag', item: 'step2', add: ['skill3'], remove: ['skill2'] },
    ];
    const q = mistakes.reduce(applyChange, truth);
    const found = await improveSkills(
      { data: { ...data, q }, model: 'kt', heldOut: false },
      inlineRunner,
    );
    expect(sameGroups(found.q, truth)).toBe(true);
  });

  test.for([0, 1])('does not merge skills whose answers are nearly all %i', async (usual) => {
    const { data, truth } = plantedLog(4, small);
    const correct = data.correct.map((_, i) => (i % 199 === 0 ? 1 - usual : usual));
    const request = { data: { ...data, q: truth, correct }, model: 'afm', heldOut: false };
    expect((await improveSkills(request, inlineRunner)).changes).toEqual([]);
  });

  test('names the column that explains a split', async () => {
    const { data, truth } = plantedLog(3, small);
    const levelsOf = new Map(
      truth.items.map((item, j) => [item, [truth.skillsOf[j][0] === 2 ? 'words' : 'symbols']]),
    );
    const request = { data, model: 'afm', factors: [{ name: 'format', levelsOf }], heldOut: false };
    const { changes } = await improveSkills(request, inlineRunner);
    expect(changes.map(({ evidence }) => evidence)).toEqual([
      expect.stringContaining('in column "format"'),
    ]);
  });

  test('refuses a model that has no skills', async () => {
    const { data } = plantedLog(1, small);
    await expect(improveSkills({ data, model: 'irt-1pl' }, inlineRunner)).rejects.toThrow(
      'no use of skills',
    );
  });
});
