import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runModule } from '../support/cli.ts';

/** What `body` returns, in a program that uses the built package and ends by itself. */
const resultOf = (body: string) =>
  JSON.parse(
    runModule(`
      import { fitModel, inlineRunner, InputError, PAPER_Q, simulate } from 'bkt-playground';
      import { createPool } from 'bkt-playground/node';
      const { data } = simulate({ model: 'kt-dina', q: PAPER_Q, students: 20, steps: 8, seed: 1 });
      const pool = createPool(2);
      const fault = (error) => [error instanceof InputError, error.message];
      console.log(JSON.stringify(await (async () => { ${body} })().finally(pool.close)));`),
  );

test('a pool gives the same posterior as the calling thread', () => {
  const [threaded, inline] = resultOf(`
    const request = { data, model: 'kt-dina', chains: 2, draws: 50, burnIn: 20 };
    const fits = await Promise.all([pool, inlineRunner].map((runner) => fitModel(request, runner)));
    return fits.map(({ estimates }) => estimates);`);
  expect(threaded.length).toBeGreaterThan(10);
  expect(threaded).toEqual(inline);
});

test('bad input is an InputError from any thread, and a closed pool rejects its work', () => {
  const faults = resultOf(`
    const fit = () => fitModel({ data, model: 'kt' }, pool).catch(fault);
    const none = await (async () => createPool(0))().catch(fault);
    const unknown = await pool.run('fitPoint', { data, model: 'tk' }).catch(fault);
    const unfinished = fit();
    pool.close();
    return [none, unknown, await unfinished, await fit()];`);
  expect(faults).toEqual([
    [true, 'The number of threads must be a whole number from 1 to 256, not 0.'],
    [true, expect.stringContaining('There is no model "tk"')],
    [false, 'The pool is closed.'],
    [false, 'The pool is closed.'],
  ]);
});

test("the library's types declare no function that it does not export", async () => {
  const built = new URL('../../dist/index.js', import.meta.url);
  const types = readFileSync(new URL('index.d.ts', built), 'utf8');
  const declared = [...types.matchAll(/^declare function (\w+)/gm)].map(([, name]) => name);
  expect(declared).toContain('fitModel');
  expect(Object.keys(await import(built.href))).toEqual(expect.arrayContaining(declared));
});
