import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { informationCriteria } from '../../src/core/analysis/evaluation/compare.ts';
import { fitPoint } from '../../src/core/models/fit.ts';
import { plantedTest, type LogDesign, type Planted } from '../../test/skills/planted.ts';
import { mending, retagging, searched, seeds, splitting } from '../../test/skills/studies.ts';
import { hasShared, sharedData, sharedPath } from '../../test/support/shared.ts';
import { duration, type BenchCase, type Row } from '../case.ts';
import { peerFile, runPeer } from '../peer.ts';

const CLASSES = 20;
const LOGS = 50;
const LINKED_LOGS = 20;

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const describe = ({ mended, broken }: ReturnType<typeof mending>, seconds: number): string =>
  `${percent(mended)} mended, ${broken.toFixed(2)} broken, ${duration(seconds / CLASSES)}`;

function byCdm(classes: readonly Planted[]): string {
  const folder = mkdtempSync(join(tmpdir(), 'bkt-'));
  const tables = classes.map(({ data: { students, start, correct, q } }) => ({
    answers: students.map((_, n) => [...correct.subarray(start[n], start[n + 1])]),
    q: q.skillsOf.map((row) => q.skills.map((_, k) => Number(row.includes(k)))),
  }));
  writeFileSync(join(folder, 'classes.json'), JSON.stringify(tables));
  const printed = runPeer('Rscript', [peerFile('cdm-validate.R'), 'classes.json'], folder);
  rmSync(folder, { recursive: true });
  if (!printed) return 'not run: no CDM';
  const { seconds, found }: { seconds: number; found: number[][][] } = JSON.parse(printed);
  const qs = found.map((grid, at) => ({
    ...classes[at].truth,
    skillsOf: grid.map((row) => row.flatMap((cell, k) => (cell ? [k] : []))),
  }));
  return `CDM: ${describe(mending(classes, qs), seconds)}`;
}

async function cells(students: number, least: number, most: number): Promise<Row> {
  const classes = seeds(CLASSES).map((seed) => plantedTest(seed, students));
  const began = performance.now();
  const own = mending(
    classes,
    await Promise.all(classes.map(({ data }) => searched(data, 'dina'))),
  );
  return {
    work: `15 wrong cells of 150, ${CLASSES} tests of ${students} students (at most ${most} may break)`,
    ours: describe(own, (performance.now() - began) / 1000),
    peer: byCdm(classes),
    ratio: own.mended,
    target: { atLeast: least },
  };
}

async function splits(name: string, design: LogDesign): Promise<Row> {
  const { separated, changed } = await splitting(design, design.learning, LOGS);
  return {
    work: `One skill hides two, ${LOGS} logs of 100 students: ${name}`,
    ours: `${percent(separated)} separated; a right Q-matrix changed in ${percent(changed)}`,
    ratio: separated,
    target: { atLeast: 0.9 },
  };
}

async function retags(model: string): Promise<Row> {
  const { mended, changed } = await retagging(model, LINKED_LOGS);
  return {
    work: `One wrong cell among items of several skills, ${LINKED_LOGS} logs of 150 students: ${model}`,
    ours: `${percent(mended)} mended; a right Q-matrix changed in ${percent(changed)}`,
    ratio: 1 - changed,
    target: { atLeast: 0.95 },
  };
}

async function againstGlm(): Promise<Row> {
  const [work, file] = [
    'AFM on datashop-steps: log-likelihood, AIC and BIC',
    'exports/datashop-steps.txt',
  ];
  if (!hasShared) return { work, ours: 'not run: no ../shared' };
  const data = await sharedData(file);
  const fit = fitPoint({ data, model: 'afm', switches: { practice: 'linear' }, mle: true });
  const criteria = informationCriteria(fit, data.item.length);
  const shown = (values: readonly unknown[]): string =>
    values.map((value) => Number(value).toFixed(3)).join(', ');
  const printed = runPeer('Rscript', [peerFile('glm-afm.R'), sharedPath(`data/${file}`)]);
  const peer = printed ? `glm: ${shown(printed.trim().split(/\s+/).slice(1))}` : 'not run: no R';
  return { work, ours: shown([fit.logLikelihood, criteria?.aic, criteria?.bic]), peer };
}

const skills: BenchCase = async function* () {
  yield await againstGlm();
  yield await cells(200, 0.88, 1.2);
  yield await cells(1000, 0.98, 0.2);
  yield await splits('KT', { learning: 'kt' });
  yield await splits('KT, with abilities and item effects that it lacks', {
    learning: 'kt',
    abilities: 0.8,
    easiness: 0.6,
  });
  yield await splits('AFM', { learning: 'afm' });
  for (const model of ['kt-dina', 'ckt', 'hot-dina', 'lfa']) yield await retags(model);
};

export default skills;
