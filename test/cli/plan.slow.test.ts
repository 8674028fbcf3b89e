import { beforeAll, expect, test } from 'vitest';
import { scratchCli } from '../support/cli.ts';

const { run, output, json, save } = scratchCli();
const pyBkt = (forgets: number): string =>
  `skill,param,class,value\n${Object.entries({
    prior: 0.4,
    learns: 0.2,
    guesses: 0.14,
    slips: 0.05,
    forgets,
  })
    .map(([name, value]) => `area,${name},default,${value}\n`)
    .join('')}`;

beforeAll(() => {
  save('plain.csv', pyBkt(0));
  save('forgets.csv', pyBkt(0.1));
  save('q.csv', 'item,add\nq1,1\nq2,1\nq3,1\nq4,1\n');
});

test('plain KT has the same plan from a parameter file as from its values', () => {
  const line = 'plan --model kt --params plain.csv --steps 5 --parameter learn --margin 0.02';
  expect(json(`${line} --threads 1`)).toMatchObject({ students: 1207, of: 'area' });
});

test('a typed file that names no model takes it and its switches from the options', () => {
  const values = { prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05, forget: 0.1 };
  const rows = Object.entries(values).map(([name, value]) => `${name},area,${value}\n`);
  save('typed.csv', `name,of,estimate\n${rows.join('')}`);
  const line = 'simulate --model kt --forgetting on --students 20 --steps 8 --params';
  expect(output(`${line} typed.csv`)).toBe(output(`${line} forgets.csv`));
  expect(run('plan --params typed.csv --steps 8 --parameter learn --margin 0.1').stderr).toContain(
    'does not say which model',
  );
});

test('values that a file lacks are pooled for its own model, and refused for another', () => {
  const simulate = 'simulate --students 2 --steps 2 --params plain.csv';
  expect(run(`${simulate} --model kt --qmatrix q.csv`)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('got the pooled estimate'),
  });
  expect(run(`${simulate} --model kt-dina`)).toMatchObject({ status: 0, stderr: '' });
  const plan = 'plan --steps 5 --parameter slip --margin 0.1 --params plain.csv';
  for (const [line, cause] of [
    [`${simulate} --model kt-dina --qmatrix q.csv`, /needs prior for "add".*saved from kt\./],
    [`${plan} --model dina --qmatrix q.csv`, /DINA needs prior for "add"/],
    [`${plan} --guess-by item --qmatrix q.csv`, /needs guess for .*with other switches/],
  ] as const) {
    expect(run(line)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  }
});

test('a plan is the same on 1 thread and on 3', () => {
  const line = 'plan --model kt --params forgets.csv --steps 8 --parameter forget --margin 0.05';
  const plan = json(`${line} --threads 1`);
  expect(plan.check.share).toBeGreaterThanOrEqual(0.95);
  expect(json(`${line} --threads 3`)).toEqual(plan);
});

test('a plan for a test says which confidence it gives', () => {
  expect(
    output('plan --model dina --qmatrix q.csv --once --parameter slip --margin 0.1 --threads 1'),
  ).toMatch(/for each value alone, and the least certain is that of "q\d"[^]+at once/);
});

test('a plan from a file is near the plan from the values behind it', () => {
  save('class.csv', output('simulate --model kt --params forgets.csv --students 3000 --steps 8'));
  const goal = '--model kt --forgetting on --parameter forget --margin 0.03 --threads 1';
  const fitted = json(`plan class.csv ${goal}`).students;
  expect(fitted / json(`plan --params forgets.csv --steps 8 ${goal}`).students).toBeCloseTo(1, 0);
});

test.for([
  ['--model dina', 'Give --steps, or --once'],
  ['--model kt --steps 5 --learn 0.3', 'Leave out --learn'],
  ['--forgetting on', '--forgetting goes with --model'],
  ['--model dina --steps 5 --params plain.csv', 'must be one of prior, guess, slip'],
])('`plan %s` is refused', ([flags, cause]) => {
  const { status, stderr } = run(`plan ${flags} --parameter learn --margin 0.05 --threads 1`);
  expect(status).toBe(1);
  expect(stderr).toContain(cause);
});
