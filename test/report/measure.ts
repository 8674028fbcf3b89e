import {
  reportClass,
  type ClassReportRequest,
} from '../../src/core/analysis/report/class-report.ts';
import { inlineRunner } from '../../src/core/run/tasks.ts';
import type { Known } from './classes.ts';

export const report = (request: ClassReportRequest) => reportClass(request, inlineRunner);

/** Reports on some classes, scored against the truth. Counting calls an even score half right. */
export async function measure(classes: Known[], as: 'test' | 'practice', model?: string) {
  const cells = [];
  for (const { data, knows } of classes) {
    for (const row of (await report({ data, as, model })).mastery) {
      const truth = knows[data.students.indexOf(row.student)]?.[data.q.skills.indexOf(row.skill)];
      cells.push({ ...row, truth });
    }
  }
  const share = (own, score) =>
    own.reduce((sum, cell) => sum + Number(score(cell)), 0) / own.length;
  const called = (verdict: string) => cells.filter((cell) => cell.verdict === verdict);
  return {
    mastered: share(called('mastered'), ({ truth }) => truth),
    notYet: share(called('not yet'), ({ truth }) => !truth),
    decided: share(cells, ({ verdict }) => verdict !== 'cannot tell'),
    byProbability: share(cells, ({ probability, truth }) => probability >= 0.5 === truth),
    byCounting: share(cells, ({ right, answers, truth }) =>
      2 * right === answers ? 0.5 : 2 * right > answers === truth,
    ),
    cells,
  };
}
