/** Every model through the built command, start-up and file reading included. */
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeQMatrix } from '../../src/core/files/dataset-csv.ts';
import { catalogue } from '../../src/core/models/catalogue.ts';
import { hasShared, sharedPath } from '../../test/support/shared.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { seed, SHAPES, type Shape } from '../shapes.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const BASELINE = '--prior 0.4 --learn 0.2 --guess 0.14 --slip 0.05 --steps 5';

/** One model of each family meets the awkward shapes. `catalogue` runs them all through the library. */
const FAMILIES = ['kt', 'ckt', 'hot-dina', 'dina', 'irt-2pl', 'pfa'];

const REAL_FILES = [
  ['algebra/small.csv'],
  ['algebra/large.csv', 'algebra/large-qmatrix.csv'],
  ['spanish/responses.csv'],
  ['rotation/responses.csv', 'rotation/qmatrix.csv'],
  ['fractions/responses.csv', 'fractions/qmatrix.csv'],
  ['exports/kdd-cup.txt'],
  ['exports/datashop-transactions.txt'],
];

/** Runs the lines in turn in `cwd`, and gives the time of each. `> FILE` saves a line's output. */
function timed(cwd: string, ...lines: string[]): string {
  const times = lines.map((line) => {
    const [command, file] = line.split(' > ');
    const words = [CLI, ...command.split(' '), '--seed', String(seed)];
    const began = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd, maxBuffer: 1e9 });
    const took = duration((performance.now() - began) / 1000);
    if (status !== 0) throw new Error(`${line}: ${String(stderr)}`);
    if (file) writeFileSync(join(cwd, file), stdout);
    return took;
  });
  return times.join(', ');
}

function simulateFitPredict(cwd: string, model: string, { q, students, steps }: Shape): string {
  writeFileSync(join(cwd, 'q.csv'), writeQMatrix(q));
  return timed(
    cwd,
    `simulate --model ${model} --students ${students} --steps ${steps} --qmatrix q.csv > class.csv`,
    `fit class.csv --model ${model} --out fit.csv`,
    'predict class.csv --params fit.csv',
  );
}

function* realFiles(cwd: string): Generator<Row> {
  for (const [answers, q] of REAL_FILES) {
    copyFileSync(sharedPath(`data/${answers}`), join(cwd, 'real.csv'));
    if (q) copyFileSync(sharedPath(`data/${q}`), join(cwd, 'q.csv'));
    const file = q ? 'real.csv --qmatrix q.csv' : 'real.csv';
    yield {
      work: `${answers}: inspect, fit KT, predict`,
      ours: timed(
        cwd,
        `inspect ${file}`,
        `fit ${file} --model kt --out fit.csv`,
        `predict ${file} --params fit.csv`,
      ),
    };
  }
}

async function* rowsIn(cwd: string): AsyncGenerator<Row> {
  const bare = await secondsOf(() => execFileSync(process.execPath, ['-e', '']));
  const start = await secondsOf(() => timed(cwd, 'models'));
  yield {
    work: `Start-up (seed ${seed})`,
    ours: duration(start),
    peer: `Node alone: ${duration(bare)}`,
    ratio: start / bare,
  };
  const [small, large, ...awkward] = Object.entries(SHAPES);
  for (const { id } of catalogue) {
    yield {
      work: `${id}: simulate, fit, predict; ${small[0]}, then ${large[0]}`,
      ours: [small, large].map(([, shape]) => simulateFitPredict(cwd, id, shape)).join('; '),
    };
  }
  for (const line of [
    'compare class.csv --models kt,pfa,irt-2pl,majority',
    `study ${BASELINE} --students 1000 --replicates 1000`,
    `study ${BASELINE} --students 1000 --replicates 100000`,
    `plan ${BASELINE} --parameter learn --margin 0.02`,
  ]) {
    yield { work: line.replace(` ${BASELINE}`, ''), ours: timed(cwd, line) };
  }
  for (const [name, shape] of awkward) {
    for (const id of FAMILIES) {
      yield {
        work: `${id}: simulate, fit, predict; ${name}`,
        ours: simulateFitPredict(cwd, id, shape),
      };
    }
  }
  if (hasShared) yield* realFiles(cwd);
  else yield { work: 'Real files', ours: 'not run: no ../shared' };
}

export default async function* (): AsyncGenerator<Row> {
  const cwd = mkdtempSync(join(tmpdir(), 'bkt-bench-'));
  try {
    yield* rowsIn(cwd);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
