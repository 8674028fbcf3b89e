import { useMemo, type ReactElement } from 'react';
import { findModel } from '../../core/models/catalogue.ts';
import type { Fit } from '../../core/models/fit.ts';
import type { ChainReport } from '../../core/inference/chain-report.ts';
import type { Parameters } from '../../core/inference/parameters.ts';
import { Figures } from '../plot/Figure.tsx';
import { useSetting, type Setting } from '../state/settings.ts';
import { PickInput } from '../ui/PickInput.tsx';
import { Convergence } from './Convergence.tsx';
import { DensityPlot, type Ridge } from './DensityPlot.tsx';
import { PosteriorTable } from './PosteriorTable.tsx';
import { TracePlot } from './TracePlot.tsx';

interface Props {
  /** Which value is drawn. */
  readonly settings: Readonly<Record<'parameter' | 'parameterOf', Setting<string>>>;
  /** Whole or still running. */
  readonly fit: Fit;
  readonly truth?: Parameters;
  /** A point estimate to show beside the posterior. */
  readonly em?: Parameters;
  /** Set where the run was cancelled or failed. */
  readonly stopped?: boolean;
}

const MAX_RIDGES = 7;

/** What to draw: the picked value, or else the first, among its neighbours of the same parameter. */
function select(fit: Fit, { traces }: ChainReport, name: string, of: string, truth?: Parameters) {
  const specs = findModel(fit.model)
    .parameters(fit.switches)
    .filter((each) => traces.some((trace) => trace.name === each.name));
  const spec = specs.find((each) => each.name === name) ?? specs.at(0);
  if (!spec) return undefined;
  const estimates = fit.estimates.filter((estimate) => estimate.name === spec.name);
  const all = traces
    .filter((trace) => trace.name === spec.name)
    .map((trace, i): Ridge => ({
      trace,
      estimate: estimates[i],
      truth: truth?.get(spec.name)?.get(trace.of),
    }));
  const keys = all.map(({ trace }) => trace.of);
  const at = Math.max(0, keys.indexOf(of));
  const first = at - (at % MAX_RIDGES);
  return { specs, spec, keys, picked: all[at], ridges: all.slice(first, first + MAX_RIDGES) };
}

/** Everything about an MCMC fit: convergence, traces, posteriors and their table. Nothing for other fits. */
export function Posterior(props: Props): ReactElement | null {
  const { settings, fit, truth, em, stopped = false } = props;
  const name = useSetting(settings.parameter);
  const of = useSetting(settings.parameterOf);
  const shown = useMemo(
    () => fit.chains && select(fit, fit.chains, name, of, truth),
    [fit, name, of, truth],
  );
  const { chains: report, estimates } = fit;
  if (!report) return null;
  return (
    <>
      <Convergence {...{ report, stopped }}>
        {shown && (
          <div className="figure-controls">
            <PickInput
              of={settings.parameter}
              choices={shown.specs.map((spec) => ({ value: spec.name, label: spec.label }))}
              value={shown.spec.name}
            />
            <PickInput
              of={settings.parameterOf}
              label={`Of which ${shown.spec.per}`}
              choices={shown.keys}
              value={shown.picked.trace.of}
            />
          </div>
        )}
      </Convergence>
      <Figures>
        {shown && (
          <>
            <TracePlot {...shown.picked} report={report} label={shown.spec.label} />
            <DensityPlot
              ridges={shown.ridges}
              prior={report.priors[shown.spec.name]}
              spec={shown.spec}
            />
          </>
        )}
        {report.draws > 0 && <PosteriorTable {...{ estimates, truth, em }} />}
      </Figures>
    </>
  );
}
