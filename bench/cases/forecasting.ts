/** BKT+ against Best-LR on held-out students, and how its cost grows with answers, items and skills. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Dataset } from '../../src/core/data/dataset.ts';
import { combineSkills, numberedQ } from '../../src/core/data/qmatrix.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { isHeldOut, scoreFit, scoreForecasts, splitStudents } from '../../test/support/held-out.ts';
import { hasShared, sharedData } from '../../test/support/shared.ts';
import { bytesOf, duration, secondsOf, type Row } from '../case.ts';
import { peerFile, runPeer } from '../peer.ts';

const model = 'bkt-plus';
const FILES = [
  { file: 'spanish/responses.csv', auc: 0.846, logLoss: 0.409 },
  { file: 'algebra/large.csv', auc: 0.826, logLoss: 0.446 },
];

/** Milliseconds of CPU, as the peer counts them. */
function cpuClock(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function scikitLearn(data: Dataset): { seconds: number; forecasts: number[] } | undefined {
  const sets = combineSkills(data.q);
  const student = data.students.flatMap((_, n) =>
    Array<number>(data.start[n + 1] - data.start[n]).fill(n),
  );
  const [item, correct] = [[...data.item], [...data.correct]];
  const answers = {
    student,
    item,
    correct,
    skill: item.map((j) => sets.skillsOf[j][0]),
    heldOut: student.map(isHeldOut),
  };
  const folder = mkdtempSync(join(tmpdir(), 'bkt-bench-'));
  try {
    writeFileSync(join(folder, 'answers.json'), JSON.stringify(answers));
    const printed = runPeer('python', [peerFile('sklearn_best_lr.py'), 'answers.json'], folder);
    return printed ? JSON.parse(printed) : undefined;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const write = ({ auc, logLoss }: { auc: number; logLoss: number }) =>
  `AUC ${auc.toFixed(4)}, log loss ${logLoss.toFixed(4)}`;

async function* heldOutScores({ file, ...target }: (typeof FILES)[number]): AsyncGenerator<Row> {
  const data = await sharedData(file);
  const { training, heldOut } = splitStudents(data);
  const peer = scikitLearn(data);
  const theirs = peer && scoreForecasts(peer.forecasts, heldOut.correct);
  const beside = (text?: string) =>
    text ? `scikit-learn's Best-LR: ${text}` : 'not run: no scikit-learn';

  const fit = () => fitPoint({ model, data: training });
  const ours = scoreFit(fit(), heldOut);
  yield {
    work: `BKT+ on ${file}: the worse of AUC / ${target.auc} and ${target.logLoss} / log loss`,
    ours: write(ours),
    peer: beside(theirs && write(theirs)),
    ratio: Math.min(ours.auc / target.auc, target.logLoss / ours.logLoss),
    target: { atLeast: 1 },
  };
  const seconds = await secondsOf(fit, 4, cpuClock);
  yield {
    work: `BKT+ on ${file}: CPU time of the fit, with intervals`,
    ours: duration(seconds),
    peer: beside(peer && duration(peer.seconds)),
    ratio: peer && peer.seconds / seconds,
    target: { atLeast: 3 },
  };
  const bestLr = scoreFit(
    fitPoint({ model: 'best-lr', data: training, intervals: false }),
    heldOut,
  );
  yield {
    work: `best-lr on ${file}: the gap in AUC / 0.003`,
    ours: write(bestLr),
    peer: beside(theirs && write(theirs)),
    ratio: theirs && Math.abs(bestLr.auc - theirs.auc) / 0.003,
    target: { atMost: 1 },
  };
}

const SMALL = { students: 200, steps: 100, items: 600, skills: 30 };
const LARGE = {
  students: { students: 2000 },
  'answers for each student': { steps: 1000 },
  'students and items': { students: 2000, items: 6000 },
  'students, items and skills': { students: 2000, items: 6000, skills: 300 },
};

async function costOf({ students, steps, items, skills }: typeof SMALL) {
  const q = numberedQ(
    Array.from({ length: items }, (_, j) => [1 + Math.floor((j * skills) / items)]),
  );
  const { data } = simulate({ model, q, students, steps, seed: 1 });
  const fit = () => fitPoint({ model, data });
  return { seconds: await secondsOf(fit, 1, cpuClock), bytes: bytesOf(fit) };
}

async function* growth(): AsyncGenerator<Row> {
  const small = await costOf(SMALL);
  for (const [what, change] of Object.entries(LARGE)) {
    const large = await costOf({ ...SMALL, ...change });
    const work = `BKT+ with ten times the ${what}`;
    const target = { atMost: 12 };
    const ours = [small, large].map(({ seconds }) => duration(seconds)).join(' → ');
    yield { work: `${work}: CPU time`, ours, ratio: large.seconds / small.seconds, target };
    const sizes = [small, large]
      .map(({ bytes }) => `${(bytes / 1e6).toPrecision(3)} MB`)
      .join(' → ');
    yield {
      work: `${work}: arrays allocated`,
      ours: sizes,
      ratio: large.bytes / small.bytes,
      target,
    };
  }
}

export default async function* (): AsyncGenerator<Row> {
  if (!hasShared) yield { work: 'BKT+ on real data', ours: 'not run: no ../shared' };
  for (const file of hasShared ? FILES : []) yield* heldOutScores(file);
  yield* growth();
}
