import type { ReactElement, ReactNode } from 'react';
import { KT_NAMES } from '../../core/hmm/values.ts';
import { useSetting } from '../state/settings.ts';
import { Fold, Group } from '../ui/containers.tsx';
import { Control } from '../ui/Control.tsx';
import { Formula } from '../ui/Formula.tsx';
import { populationSettings, simulationSettings } from './fields.ts';

export function TruthControls(): ReactElement {
  return (
    <Group title="True values">
      {KT_NAMES.map((name) => (
        <Control key={name} of={populationSettings[name]} />
      ))}
    </Group>
  );
}

/** The lengths of the sequences, after any controls for the size of the class. */
export function ClassControls({ children }: { readonly children?: ReactNode }): ReactElement {
  const unequal = useSetting(populationSettings.unequal);
  return (
    <Group title="The class">
      {children}
      <Control of={populationSettings.steps} />
      <Control of={populationSettings.unequal} />
      {unequal && <Control of={populationSettings.fewest} />}
    </Group>
  );
}

/** The protocol, and folded below it the given controls for the replicates. */
export function ProtocolControls({ children }: { readonly children: ReactNode }): ReactElement {
  const protocol = useSetting(simulationSettings.protocol);
  return (
    <>
      <Control of={simulationSettings.protocol} />
      <Fold id="simulation" title="Simulation">
        {children}
        {protocol !== 'converged' && <Control of={simulationSettings.iterations} />}
        <Control of={simulationSettings.seed} />
      </Fold>
    </>
  );
}

export function AnalyticMethod(): ReactElement {
  return (
    <Fold title="Where the analytic figure comes from">
      <p>
        The Fisher information <i>I</i> measures how sharply the chance of each sequence of answers{' '}
        <i>y</i> responds to the parameters. In a large class of <i>n</i> students, its inverse
        gives the spread of the estimates.
      </p>
      <Formula
        tex={String.raw`I = \sum_y \frac{\nabla P(y)\, \nabla P(y)^\top}{P(y)} \qquad \text{sd}_j = \sqrt{\frac{(I^{-1})_{jj}}{n}}`}
      />
      <p>
        For knowledge tracing on one skill the sum is exact, and for other models it is an average
        over simulated students. It stops holding once a standard deviation passes a tenth of its
        parameter’s range, or a true value is within two of them of its limit. Only simulation with
        converged fits can be trusted there.
      </p>
    </Fold>
  );
}
