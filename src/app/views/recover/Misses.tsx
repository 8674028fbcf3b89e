import type { ReactNode } from 'react';
import { withinBounds } from '../../../core/inference/policy.ts';
import { wilsonInterval } from '../../../core/math/proportion.ts';
import { findModel } from '../../../core/models/catalogue.ts';
import { useSetting } from '../../state/settings.ts';
import { Fold } from '../../ui/containers.tsx';
import { list } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { settings } from './settings.ts';
import type { Recovery } from './work.ts';

/** Coverage that is surely below this is more than bad luck. */
const POOR_COVERAGE = 0.75;

function breaksBounds({ recovered }: Recovery): boolean {
  const truthOf = (wanted: string): Map<string, number> =>
    new Map(recovered.filter(({ name }) => name === wanted).map(({ of, truth }) => [of, truth]));
  const guesses = truthOf('guess');
  return [...truthOf('slip')].some(
    ([of, slip]) => !withinBounds({ guess: guesses.get(of) ?? 0, slip }),
  );
}

/** Says why the fit misses the truth, where the cause is the method and not chance. */
export function Misses({ recovery }: { readonly recovery: Recovery }): ReactNode {
  const { specs, recovered, fit } = recovery;
  const bounded = !useSetting(settings.mle);
  const ruledOut = specs.filter(({ name }) => {
    const { low = -Infinity, high = Infinity } = fit.chains?.priors[name] ?? {};
    return recovered.some(
      (point) => point.name === name && (point.truth < low || point.truth > high),
    );
  });
  if (ruledOut.length > 0) {
    return (
      <Notice tone="warning">
        The priors rule out a true value of {list(ruledOut.map(({ label }) => label.toLowerCase()))}
        , so no amount of data can find it. Widen them under “Fitting”.
      </Notice>
    );
  }
  if (bounded && !fit.chains && breaksBounds(recovery)) {
    return (
      <Notice tone="warning">
        The fit keeps slip below 0.5 and guess below 1 − slip, so no amount of data can find these
        true values. To lift the bounds, tick “Maximum likelihood” under “Fitting”.
      </Notice>
    );
  }
  const covered = recovered.filter((point) => point.covered).length;
  const { simplifications } = findModel(fit.model).card;
  const poor = wilsonInterval(covered, recovered.length).high < POOR_COVERAGE;
  if (!poor || simplifications.length === 0) return null;
  return (
    <Notice>
      <Fold title="The fit misses by more than chance. This model’s simplifications may say why.">
        {simplifications.map((simplification) => (
          <p key={simplification}>{simplification}</p>
        ))}
      </Fold>
    </Notice>
  );
}
