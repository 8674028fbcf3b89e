import type { ChainReport } from '../../core/inference/chain-report.ts';
import { meetsRule } from '../../core/models/cdm/sampler/plan.ts';
import type { Prior } from '../../core/inference/parameters.ts';
import { count, significant, whole } from '../ui/format.ts';

export function priorText({ family, values }: Prior): string {
  return `${family}(${values.map((value) => significant(value, 4)).join(', ')})`;
}

/** A word or two on where a run stands. */
export function verdictOf(report: ChainReport, stopped: boolean): string {
  if (report.status === 'running' && stopped) return 'Stopped';
  if (report.status === 'running') return report.draws === 0 ? 'Burn-in' : 'Sampling';
  return meetsRule(report) ? 'Converged' : 'Not converged';
}

/** One sentence on why a run ended, or how far it has come. */
export function progressOf(report: ChainReport): string {
  const { status, chains, draws, budget, burnIn } = report;
  const run = `${count(chains, 'chain')} of ${count(draws, 'draw')}`;
  const endings = {
    running:
      draws === 0
        ? `The first ${count(burnIn, 'sweep')} will be thrown away.`
        : `${run} so far, out of at most ${whole(budget)}.`,
    converged: `Converged with ${run}.`,
    budget: `Stopped with ${run}: the budget is too small for these chains to converge.`,
    requested: `Ran ${run}, as asked, and ${meetsRule(report) ? 'converged' : 'did not converge'}.`,
  };
  return endings[status];
}
