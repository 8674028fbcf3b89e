import { expect, test } from 'vitest';
import { LESSONS } from '../../src/app/lessons/library.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';

test('there are at least eight lessons, of five to ten minutes each', () => {
  expect(LESSONS.size).toBeGreaterThanOrEqual(8);
  expect([...LESSONS.values()].filter(({ minutes }) => minutes < 5 || minutes > 10)).toEqual([]);
});

// The prose round each number was written for these outcomes, so a change must be read again.
test.for([...LESSONS])(
  'the answers and numbers of %s are those in the answer key',
  async ([id, lesson]) => {
    const rounds = await Promise.all(
      lesson.rounds.map(async (round) => {
        const { answer, text } = await round.explain(inlineRunner);
        return `${round.question}\n=> ${round.options[answer]}\n${text.replaceAll(/\s+/g, ' ')}\n`;
      }),
    );
    await expect(rounds.join('\n')).toMatchFileSnapshot(`answer-key/${id}.txt`);
  },
);
