import { expect, it, vi } from 'vitest';
import { SMALL_Q } from './support.ts';

// A registration lasts as long as its modules, which the other test files share.
vi.resetModules();
const { compareModels, findModel, fitModel, inlineRunner, simulate } =
  await import('../../src/core/index.ts');
const { registerModel } = await import('../../src/core/models/catalogue.ts');
const { createPool } = await import('../../src/worker/node.ts');
vi.resetModules();

const majority = findModel('majority');
registerModel({ ...majority, id: 'mine', name: 'Mine' });
const { data } = simulate({ model: 'mine', q: SMALL_Q, students: 10, steps: 5, seed: 1 });

it('a registered model is fitted and compared by its id, also when a pool is the runner', async () => {
  const pool = createPool(1);
  const { estimates } = await fitModel({ data, model: 'majority' }, inlineRunner);
  expect((await fitModel({ data, model: 'mine' }, pool)).estimates).toEqual(estimates);
  pool.close();
  const models = [{ model: 'mine' }, { model: 'majority' }];
  const { rows } = await compareModels({ data, models }, inlineRunner);
  expect(rows[0].scores!.predictions).toEqual(rows[1].scores!.predictions);
});

it.each([
  [{ id: 'kt' }, 'already a model "kt"'],
  [{ id: 'bkt' }, 'already a model "bkt"'],
  [{ id: 'mine' }, 'already a model "mine"'],
  [{ id: 'my.kt' }, 'small letters, digits and hyphens'],
  [{ id: 'other', fit: undefined }, 'needs its "fit"'],
])('%j is refused', (change, cause) => {
  expect(() => registerModel({ ...majority, ...change })).toThrow(cause);
});
