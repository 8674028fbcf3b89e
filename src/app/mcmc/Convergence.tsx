import type { ReactElement, ReactNode } from 'react';
import type { ChainReport } from '../../core/inference/chain-report.ts';
import { ERROR_LIMIT, RHAT_LIMIT } from '../../core/models/cdm/sampler/plan.ts';
import { Stats } from '../ui/containers.tsx';
import { decimal, percent, whole } from '../ui/format.ts';
import { verdictOf } from './wording.ts';
import './convergence.css';

interface Props {
  readonly report: ChainReport;
  readonly stopped: boolean;
  /** Controls to set beside the figures. */
  readonly children: ReactNode;
}

/** A value that passes its limit must not be rounded up to it. */
const keptBelow = (limit: number, value: number): number =>
  value < limit ? Math.min(value, limit - 0.001) : value;

/** The stopping rule's two measures, beside their limits. */
export function Convergence({ report, stopped, children }: Props): ReactElement {
  const { draws, budget, burnIn, rhat, errorShare } = report;
  return (
    <section className="card convergence" aria-label="Convergence">
      <Stats
        stats={[
          {
            label: 'Status',
            value: verdictOf(report, stopped),
            note: `burn-in of ${whole(burnIn)}`,
          },
          { label: 'Draws a chain', value: whole(draws), note: `at most ${whole(budget)}` },
          {
            label: 'Worst R-hat',
            value: decimal(keptBelow(RHAT_LIMIT, rhat), 3),
            note: `should be below ${RHAT_LIMIT}`,
          },
          {
            label: 'Worst MC error',
            value: percent(keptBelow(ERROR_LIMIT, errorShare), 1),
            note: `should be below ${percent(ERROR_LIMIT)} of sd`,
          },
        ]}
      />
      {children}
    </section>
  );
}
