import { useMemo, type ReactElement } from 'react';
import type { Estimate } from '../../core/inference/types.ts';
import type { Parameters } from '../../core/inference/parameters.ts';
import { Card } from '../ui/containers.tsx';
import { DataTable } from '../ui/DataTable.tsx';
import { count, decimal, whole } from '../ui/format.ts';

interface Props {
  readonly estimates: readonly Estimate[];
  readonly truth?: Parameters;
  /** A point estimate to show beside the posterior. */
  readonly em?: Parameters;
}

/** Xu & Mostow 2014, Table 5, for every value. */
export function PosteriorTable({ estimates, truth, em }: Props): ReactElement {
  const rows = useMemo(
    () =>
      estimates.map(({ name, of, estimate, low, high, sd, mcError, ess, rhat, undetermined }) => [
        name,
        of,
        ...(truth ? [decimal(truth.get(name)?.get(of))] : []),
        <strong key="mean">{decimal(estimate)}</strong>,
        `${decimal(low)} to ${decimal(high)}`,
        decimal(sd, 3) + (undetermined ? ' *' : ''),
        decimal(mcError, 4),
        whole(ess),
        decimal(rhat, 3),
        ...(em ? [decimal(em.get(name)?.get(of))] : []),
      ]),
    [estimates, truth, em],
  );
  const columns = [
    'Parameter',
    'Of',
    ...(truth ? ['Truth'] : []),
    'Mean',
    '95% interval',
    'sd',
    'MC error',
    'Effective draws',
    'R-hat',
    ...(em ? ['Best fit'] : []),
  ];
  return (
    <Card id="posterior-table" title="The posterior in numbers (the paper’s Table 5)">
      <DataTable label="Posterior summary" columns={columns} rows={rows} textColumns={2} />
      <p className="muted">
        The table scrolls through {count(estimates.length, 'value')}. MC error is how far the mean
        might move if the chains were run again. A * marks a posterior that is hardly narrower than
        its prior.
      </p>
    </Card>
  );
}
