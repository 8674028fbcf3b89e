/** The whole `fit --model kt` command, against another build whose `dist/cli.js` BKT_BASELINE names. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from 'simple-statistics';
import { numberedQ } from '../../src/core/data/qmatrix.ts';
import { writeDataset } from '../../src/core/files/dataset-csv.ts';
import { simulate } from '../../src/core/models/simulate.ts';
import { duration, type Row } from '../case.ts';
import { seed } from '../shapes.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const PRINT_PEAK =
  'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

type Cost = Record<'seconds' | 'megabytes', number>;

function runOnce(cli: string, file: string): Cost {
  const began = performance.now();
  const words = ['--import', PRINT_PEAK, cli, 'fit', file, '--model', 'kt', '--json'];
  const { status, stderr } = spawnSync(process.execPath, words, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - began) / 1000, megabytes: Number(stderr) / 1024 };
}

/** Medians of nine runs. The builds take turns, so that a slow spell falls on both. */
function measure(clis: readonly string[], file: string): Cost[] {
  const rounds = Array.from({ length: 9 }, () => clis.map((cli) => runOnce(cli, file)));
  return clis.map((_, at) => ({
    seconds: median(rounds.map((round) => round[at].seconds)),
    megabytes: median(rounds.map((round) => round[at].megabytes)),
  }));
}

export default async function* ktCommand(): AsyncGenerator<Row> {
  const folder = mkdtempSync(join(tmpdir(), 'bkt-bench-'));
  const file = join(folder, 'class.csv');
  const q = numberedQ(Array.from({ length: 500 }, (_, j) => [1 + (j % 50)]));
  const baseline = process.env.BKT_BASELINE;
  try {
    for (const students of [750, 5000]) {
      const { data } = simulate({ model: 'kt', q, students, steps: 200, seed });
      writeFileSync(file, writeDataset(data));
      const [ours, other] = measure(baseline ? [CLI, baseline] : [CLI], file);
      const rows = `${data.item.length.toLocaleString('en')} rows`;
      yield {
        work: `${rows}: time`,
        ours: duration(ours.seconds),
        peer: other && duration(other.seconds),
        ratio: other && other.seconds / ours.seconds,
        target: { atLeast: 1.6 },
      };
      yield {
        work: `${rows}: peak memory`,
        ours: `${Math.round(ours.megabytes)} MB`,
        peer: other && `${Math.round(other.megabytes)} MB`,
        ratio: other && ours.megabytes / other.megabytes,
        target: data.item.length < 1e6 ? undefined : { atMost: 0.5 },
      };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
