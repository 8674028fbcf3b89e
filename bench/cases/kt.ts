/** KT on real data against hmmlearn, and how its cost grows with the rows. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { identityQ } from '../../src/core/data/qmatrix.ts';
import { readData, settled } from '../../src/core/data/read/read-data.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { sequencesOfSkill, splitBySkill } from '../../src/core/hmm/sequences.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { fileAt } from '../../test/support/files.ts';
import { hasShared, sharedPath } from '../../test/support/shared.ts';
import { bytesOf, duration, secondsOf, type Row } from '../case.ts';
import { peerFile, runPeer } from '../peer.ts';

const SPANISH = 'data/spanish/responses.csv';
const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

interface Timed {
  readonly seconds: number;
  readonly logLikelihood: number;
}

const write = ({ seconds, logLikelihood }: Timed) =>
  `${duration(seconds)}, log-likelihood ${logLikelihood.toFixed(1)}`;

function hmmlearn(data: Dataset): Timed | undefined {
  const all = splitBySkill(data, data.q);
  const skills = data.q.skills.map((_, skill) => {
    const { start, correct } = sequencesOfSkill(all, skill);
    return {
      lengths: Array.from(start.subarray(1), (end, n) => end - start[n]),
      correct: [...correct.subarray(start[0], start.at(-1))],
    };
  });
  const folder = mkdtempSync(join(tmpdir(), 'bkt-bench-'));
  try {
    writeFileSync(join(folder, 'skills.json'), JSON.stringify(skills));
    const printed = runPeer(
      'python',
      [peerFile('hmmlearn_kt.py'), 'skills', 'skills.json'],
      folder,
    );
    return printed ? JSON.parse(printed) : undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function* spanish(): AsyncGenerator<Row> {
  const { data } = settled(await readData({ file: fileAt(sharedPath(SPANISH)) }));
  const theirs = hmmlearn(data);
  const row = (work: string, ours: Timed): Row => ({
    work: `KT on spanish with intervals: ${work}`,
    ours: write(ours),
    peer: theirs ? `hmmlearn, one start: ${write(theirs)}` : 'not run: no hmmlearn',
    ratio: theirs && theirs.seconds / ours.seconds,
  });
  for (const mle of [true, false]) {
    const fit = () => fitPoint({ model: 'kt', data, mle });
    const ours = { ...fit(), seconds: await secondsOf(fit, 2) };
    yield {
      ...row(mle ? 'maximum likelihood' : 'default priors and bounds', ours),
      target: { atLeast: 50 },
    };
  }
  if (!existsSync(CLI)) return;
  const words = [CLI, 'fit', sharedPath(SPANISH), '--model', 'kt', '--mle', '--json'];
  yield row(
    'first fit in a new process, compiling included',
    JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' })),
  );
}

async function* growth(skills: number, students: number, steps: number): AsyncGenerator<Row> {
  const q = identityQ(Array.from({ length: skills }, (_, k) => `skill${k}`));
  const fits = [students, 10 * students].map((size) => {
    const { data } = simulate({ model: 'kt', q, students: size, steps, seed: 1 });
    return () => fitPoint({ model: 'kt', data });
  });
  const work = `Ten times ${students} students × ${steps} answers on ${skills} skill(s)`;
  const seconds = [await secondsOf(fits[0]), await secondsOf(fits[1])];
  const bytes = fits.map(bytesOf);
  const target = { atMost: 12 };
  yield {
    work: `${work}: time`,
    ours: seconds.map(duration).join(' → '),
    ratio: seconds[1] / seconds[0],
    target,
  };
  const megabytes = bytes.map((size) => `${(size / 1e6).toPrecision(3)} MB`);
  yield {
    work: `${work}: arrays allocated`,
    ours: megabytes.join(' → '),
    ratio: bytes[1] / bytes[0],
    target,
  };
}

export default async function* (): AsyncGenerator<Row> {
  if (hasShared) yield* spanish();
  else yield { work: 'KT on spanish', ours: 'not run: no ../shared' };
  yield* growth(20, 500, 200);
  yield* growth(1, 2000, 50);
  yield* growth(1, 100, 1000);
}
