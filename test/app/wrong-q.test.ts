import { expect, test } from 'vitest';
import { removeStep, renameSkill } from '../../src/app/q-editor/edits.ts';
import { edited } from '../../src/app/simulation/lineage.ts';
import {
  mistakesIn,
  withMistakes,
  wrongCells,
} from '../../src/app/views/recover/wrong-q/mistakes.ts';
import { numberedQ, PAPER_Q, SEPARATE_Q } from '../../src/core/data/qmatrix.ts';

test.for([{ mistakes: null }, { mistakes: [['step7', 'skill4'] as const] }])(
  'a mistake stays with its cell when the true Q-matrix is edited',
  ({ mistakes }) => {
    const shorter = edited(PAPER_Q, { q: removeStep(PAPER_Q, 0) }, []);
    const q = edited(shorter, renameSkill(shorter, 3, 'carry'), []);
    const given = withMistakes(q, mistakes);
    expect(given.skillsOf).toEqual(q.skillsOf.with(5, [0]));
    expect(mistakesIn(given, q)).toEqual([['step7', 'skill4']]);
  },
);

test('the usual mistake hides a separate skill, and one skill has none', () => {
  expect(withMistakes(SEPARATE_Q, null).skillsOf).toEqual([[0], [0], [2], [3]]);
  expect(withMistakes(numberedQ([[1]]), null).skillsOf).toEqual([[0]]);
});

test('wrong cells are counted whatever the skills are called', () => {
  expect(wrongCells(numberedQ([[4], [3], [2], [1]]), SEPARATE_Q)).toBe(0);
  expect(wrongCells(numberedQ([[1], [1], [2], [3]]), SEPARATE_Q)).toBe(2);
  expect(wrongCells(withMistakes(PAPER_Q, null), PAPER_Q)).toBe(1);
});
