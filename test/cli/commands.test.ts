import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { CLI, scratchCli } from '../support/cli.ts';

const { cwd, run, output, json, save } = scratchCli();
const BASELINE = '--prior 0.4 --learn 0.2 --guess 0.14 --slip 0.05 --steps 5';

beforeAll(() => {
  const values = Object.entries({
    prior: 0.4,
    learns: 0.2,
    guesses: 0.14,
    slips: 0.05,
    forgets: 0,
  });
  save(
    'true.csv',
    `skill,param,class,value\n${values.map(([name, v]) => `area,${name},default,${v}\n`).join('')}`,
  );
  save('class.csv', output('simulate --model kt --students 2000 --steps 8 --params true.csv'));
  linkSync(join(cwd, 'class.csv'), join(cwd, 'linked.csv'));
  save('steps.csv', output('simulate --model hot-dina --students 30 --steps 12 --clock step'));
});

test('models lists the catalogue with its dimensions', () => {
  expect(json('models').models).toMatchObject(
    catalogue.map(({ id, name, dimensions }) => ({ id, name, dimensions })),
  );
});

test('inspect counts what simulate wrote', () => {
  expect(json('inspect class.csv')).toMatchObject({
    responses: 16_000,
    students: 2000,
    skills: 1,
    items: 1,
    multiSkill: 0,
    skipped: [],
  });
});

test('fit recovers the parameters that simulate was given, and saves them for predict', () => {
  const fit = json('fit class.csv --model kt --out fitted.csv');
  expect(fit.parameters).toMatchObject(
    Object.entries({ prior: 0.4, learn: 0.2, guess: 0.14, slip: 0.05 }).map(([name, value]) => ({
      name,
      of: 'area',
      estimate: expect.closeTo(value, 1.3),
    })),
  );
  expect(run('predict class.csv --params fitted.csv').stderr).toContain(
    fit.logLikelihood.toFixed(4),
  );
});

test('fit checks its model, and names the options of one that may suit', () => {
  expect(json('fit class.csv --model kt').check).toEqual({ answers: 12_000, misfits: [] });
  const { check, warnings } = json('fit class.csv --model irt-1pl');
  expect(check.misfits[0].suggestion).toEqual({ model: 'kt' });
  expect(warnings.join()).toContain('Try --model kt.');
});

test('compare gives each gap from the best model, and the answers that were scored', () => {
  const { results, ...summary } = json('compare class.csv --models majority,kt --threads 1');
  expect(summary).toEqual({ best: 'kt', answers: 16_000, students: 2000, warnings: [] });
  expect(results[0].gap).toMatchObject({
    estimate: results[0].logLikelihood - results[1].logLikelihood,
    verdict: 'clearly worse',
  });
});

test("predict keeps the file's row order, and forecasts in time order", () => {
  save('times.csv', 'student,skill,correct,time\ns1,area,1,3\ns1,area,0,1\ns1,area,0,2\n');
  const [header, ...rows] = output('predict times.csv --params true.csv').trim().split(/\r?\n/);
  expect(header).toBe('student,skill,correct,time,correct_predictions,state_predictions');
  expect(rows.map((row) => Number(row.split(',')[4]))).toEqual(
    [0.313052, 0.464, 0.326179].map((p) => expect.closeTo(p, 6)),
  );
});

test.each(['skills', 'improve --out q.csv'])('`%s` notes that it does not use MCMC', (command) => {
  const { status, stderr } = run(`${command} steps.csv --method mcmc --draws 50`);
  expect(status).toBe(0);
  expect(stderr).toMatch(/--method had no effect.*--draws had no effect/s);
});

test('fixed values and bounds reach the fit, and options of MCMC are noted as unused', () => {
  const { parameters, warnings } = json(
    'fit class.csv --model kt --mle --fix slip=0.1 --bound guess=0.2:0.3 --draws 50',
  );
  expect(warnings.join()).toContain('--draws had no effect');
  expect(parameters.slice(2)).toMatchObject([
    { estimate: expect.closeTo(0.2, 4) },
    { estimate: 0.1 },
  ]);
});

test.each([
  'fit steps.csv --model hot-dina --clock step --draws 300',
  'compare steps.csv --models kt,pfa,majority --split blocks',
  `study ${BASELINE} --students 500 --replicates 3000`,
])('`%s` gives the same numbers on 1 thread and on 3', (line) => {
  const numbers = (threads: number) =>
    output(`${line} --json --threads ${threads}`).replaceAll(/"seconds": [^,\n]+/g, '');
  expect(numbers(3)).toBe(numbers(1));
});

test('--model takes a variant, as --models does', () => {
  const size = '--students 5 --steps 20';
  const variant = output(`simulate --model kt:forgetting=on ${size}`);
  expect(variant).toBe(output(`simulate --model kt --forgetting on ${size}`));
  expect(variant).not.toBe(output(`simulate --model kt ${size}`));
});

test("study and plan give Coetzee's numbers", () => {
  const { sd, analyticSd } = json(
    `study ${BASELINE} --students 1000 --replicates 4000 --protocol paper`,
  );
  expect(analyticSd.learn).toBeCloseTo(0.01121, 5);
  expect(sd.learn).toBeCloseTo(0.0113, 3);
  expect(json(`plan ${BASELINE} --parameter learn --margin 0.02`).students).toBe(1207);
});

test.each([
  ['fit absent.csv --model kt', 'no file "absent.csv"'],
  ['fit class.csv --model dkt', 'no model "dkt"'],
  ['fit class.csv --model kt --clock step', 'no setting "clock"'],
  ['fit class.csv --model kt --fix slip=2', 'not 2'],
  ['fit class.csv --model kt --out ./class.csv', 'overwrite an input'],
  ['fit class.csv --model kt --out linked.csv', 'overwrite an input'],
  ['fit class.csv --model kt --out results/', 'no folder "results"'],
  ['fit class.csv --model kt --fix slip=0.1 --bound slip=0:0.3', 'not to both'],
  ['simulate --model kt --students many --steps 5', "'many' is invalid"],
  ['simulate --model kt --students 1e6 --steps 1e3', '5,000,000'],
  ['simulate --model hot-dina --students 5 --steps 5 --params true.csv', 'needs values of "a"'],
  ['compare class.csv --models kt,pfa --clock step', '"clock"'],
  ['fit class.csv --model hot-dina --chains 16 --draws 1e6', 'hours'],
  ['compare class.csv --models all --method mcmc --draws 1e5 --folds 20', 'hours'],
  ['compare class.csv --models hot-dina --draws 5e5 --folds 20', 'hours'],
  ['plan --parameter learn --margin 0.02', 'Give --prior'],
  ['simulation', 'unknown command'],
])('`%s` fails with one plain message and loses nothing', (line, cause) => {
  const before = readFileSync(join(cwd, 'class.csv'), 'utf8');
  const { status, stdout, stderr } = run(line);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(join(cwd, 'class.csv'), 'utf8')).toBe(before);
});

test('with no command, the page is served on the loopback address', async () => {
  const server = spawn(process.execPath, [CLI, '--port', '0']);
  onTestFinished(() => void server.kill());
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(await once(server.stdout, 'data')))!;
  expect(await (await fetch(url)).text()).toContain('<title>BKT Playground</title>');
  expect(run(`--port ${new URL(url).port}`).stderr).toContain('is in use');
});
