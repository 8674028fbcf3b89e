/** Tables 7 and 8 of Xu & Mostow 2014, as Markdown: `npx tsx scripts/hot-dina-tables.ts`. */
import { runAccuracyGrid, type GridCell } from '../src/core/analysis/xu-mostow/accuracy-grid.ts';
import {
  PAPER_STEPS,
  PAPER_STUDENTS,
  publishedAccuracy,
} from '../src/core/analysis/xu-mostow/published.ts';
import { inlineRunner } from '../src/core/run/tasks.ts';

const design = { students: PAPER_STUDENTS, steps: PAPER_STEPS, studentsPerCell: 1000 };
const percent = (share?: number): string => (share === undefined ? 'NA' : (100 * share).toFixed(1));
const printRow = (name: string | number, cell: (steps: number) => string): void =>
  console.log(`| ${[name, ...PAPER_STEPS.map(cell)].join(' | ')} |`);

for (const model of ['ho-kt', 'hot-dina'] as const) {
  const request = { ...design, model, clock: 'step', method: 'em', seed: 1 } as const;
  const cells = await runAccuracyGrid(request, inlineRunner);
  const mean = (score: keyof GridCell, steps: number, students?: number): string => {
    const own = cells.filter(
      (cell) => cell.steps === steps && cell.students === (students ?? cell.students),
    );
    return percent(own.reduce((sum, cell) => sum + cell[score], 0) / own.length);
  };
  console.log(`\n${model}\n`);
  printRow('Students', (steps) => `T = ${steps}`);
  printRow('---', () => '--:');
  for (const n of PAPER_STUDENTS) {
    printRow(n, (t) => `${mean('fitted', t, n)} (${percent(publishedAccuracy(model, n, t))})`);
  }
  printRow('Ceiling', (steps) => mean('ceiling', steps));
  printRow('Always mastered', (steps) => mean('alwaysMastered', steps));
  printRow('Ceiling − fit, N = 100', (steps) => {
    const [cell] = cells.filter((own) => own.steps === steps && own.students === 100);
    return percent(cell.ceiling - cell.fitted);
  });
}
