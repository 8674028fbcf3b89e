import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { PAPER_Q } from '../../src/core/data/qmatrix.ts';
import { createSummariser } from '../../src/core/inference/diagnostics.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { resolveModel } from '../../src/core/models/catalogue.ts';
import { fitModel } from '../../src/core/models/fit.ts';
import { PAPER_PRIORS } from '../../src/core/models/cdm/sampler/priors.ts';
import { poseProblem } from '../../src/core/models/cdm/sampler/problem.ts';
import { Sampler } from '../../src/core/models/cdm/sampler/sampler.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import { hasShared, sharedData } from '../../test/support/shared.ts';
import { duration, secondsOf, type Row } from '../case.ts';
import { peerFile, runPeer } from '../peer.ts';

const MONITORED = ['a', 'b', 'learn', 'guess', 'slip'];
const JAGS_BURN_IN = 150;
const JAGS_DRAWS = 1000;
const STEP_CLOCK = { model: 'hot-dina', switches: { clock: 'step' } };

/** In R's dump format, which lists an array with its first index changing fastest. */
function rArray(
  name: string,
  sizes: number[],
  at: (row: number, column: number) => number,
): string {
  const length = sizes.reduce((product, size) => product * size);
  const values = Array.from({ length }, (_, i) => at(i % sizes[0], Math.floor(i / sizes[0])));
  return `${name} <- structure(c(${values.join()}), .Dim = c(${sizes.join()}))\n`;
}

/** JAGS is timed on its kept draws alone: compiling and burn-in are free for it. */
function jagsRate({ students, q, start, item, correct }: Dataset): number | undefined {
  const [N, T, J, K] = [students.length, start[1], q.items.length, q.skills.length];
  const folder = mkdtempSync(join(tmpdir(), 'bkt-jags-'));
  const path = (name: string) => join(folder, name);
  writeFileSync(
    path('data.R'),
    `N <- ${N}\nT <- ${T}\nJ <- ${J}\nK <- ${K}\n` +
      rArray('Q', [J, K], (j, k) => Number(q.skillsOf[j].includes(k))) +
      rArray('step', [N, T], (n, t) => item[start[n] + t] + 1) +
      rArray('y', [N, T], (n, t) => correct[start[n] + t]),
  );
  const seed = '".RNG.name" <- "base::Mersenne-Twister"\n".RNG.seed" <- 1\n';
  writeFileSync(path('start.R'), seed + rArray('alpha', [N, T, K], () => 1));
  const script = [
    `model in "${peerFile('hot-dina-literal.bug')}"`,
    'data in "data.R"',
    'compile',
    'parameters in "start.R"',
    'initialize',
    `update ${JAGS_BURN_IN}`,
    ...MONITORED.map((name) => `monitor ${name}`),
    'parameters to "burnt.R"',
    `update ${JAGS_DRAWS}`,
    'coda *',
    'exit\n',
  ];
  writeFileSync(path('script'), script.join('\n'));
  try {
    if (runPeer('jags', ['script'], folder) === undefined) return undefined;
    const output = path('CODAchain1.txt');
    const seconds = (statSync(output).mtimeMs - statSync(path('burnt.R')).mtimeMs) / 1000;
    const lines = readFileSync(output, 'utf8').trim().split('\n');
    const draws = Float32Array.from(lines, (line) => Number(line.split(/\s+/)[1]));
    const summarise = createSummariser(2, JAGS_DRAWS / 2);
    const sizes = Array.from(
      { length: draws.length / JAGS_DRAWS },
      (_, i) => summarise(draws.subarray(i * JAGS_DRAWS, (i + 1) * JAGS_DRAWS)).ess,
    );
    return Math.min(...sizes) / seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function againstJags(): Promise<Row> {
  const work = 'HOT-DINA on paper-design.csv, least effective draws a second';
  if (!hasShared) return { work, ours: 'not run: no reference data' };
  const data = await sharedData('hot-dina/paper-design.csv', 'hot-dina/qmatrix.csv');
  const { estimates, seconds, chains } = await fitModel(
    { ...STEP_CLOCK, data, method: 'mcmc', priors: PAPER_PRIORS },
    inlineRunner,
  );
  const sizes = estimates.filter(({ name }) => MONITORED.includes(name)).map(({ ess = 0 }) => ess);
  const rate = Math.min(...sizes) / seconds;
  const ours = `${rate.toFixed(0)} (the whole default fit, ${chains?.status} in ${duration(seconds)})`;
  const peer = jagsRate(data);
  if (peer === undefined) return { work, ours, peer: 'JAGS: not run' };
  return {
    work,
    ours,
    peer: `JAGS: ${peer.toPrecision(2)}`,
    ratio: rate / peer,
    target: { atLeast: 1000 },
  };
}

function liveBytes(): number {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc(); gc()');
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function costOfSweep(students: number): Promise<{ seconds: number; bytes: number }> {
  const { data } = simulate({ ...STEP_CLOCK, q: PAPER_Q, students, steps: 100, seed: 1 });
  const specs = resolveModel(STEP_CLOCK).model.parameters(STEP_CLOCK.switches);
  const problem = poseProblem(data, { noise: 'dina', trait: true, clock: 'step', specs }, {});
  const held = [new Sampler(problem, 200, createRandom(1))];
  const sweep = (count: number) => Array.from({ length: count }, () => held[0].sweep());
  sweep(200);
  const seconds = (await secondsOf(() => sweep(24), 2)) / 24;
  // Its memory is what dropping it frees. A count from before the run would include unrelated garbage.
  const withChain = liveBytes();
  held.pop();
  return { seconds, bytes: withChain - liveBytes() };
}

export default async function* (): AsyncGenerator<Row> {
  yield await againstJags();
  const [small, large] = [await costOfSweep(200), await costOfSweep(2000)];
  const megabytes = (bytes: number) => `${(bytes / 1e6).toPrecision(3)} MB`;
  yield {
    work: 'One sweep, 2,000 students against 200',
    ours: `${duration(large.seconds)} against ${duration(small.seconds)}`,
    ratio: large.seconds / small.seconds,
    target: { atMost: 12 },
  };
  yield {
    work: "A chain's memory, 2,000 students against 200",
    ours: `${megabytes(large.bytes)} against ${megabytes(small.bytes)}`,
    ratio: large.bytes / small.bytes,
    target: { atMost: 12 },
  };
}
