import type { ReactNode } from 'react';
import type { Model } from '../../core/models/base/model.ts';
import { useSettings } from '../state/settings.ts';
import { Control } from '../ui/Control.tsx';
import type { SamplingSettings } from './fields.ts';
import { PriorInputs } from './PriorInputs.tsx';

interface Props {
  readonly settings: SamplingSettings;
  readonly model: Model;
}

/** The method, the lengths of a run and the priors. Nothing for a model without a sampler. */
export function SamplingControls({ settings, model }: Props): ReactNode {
  const { method, converge } = useSettings(settings);
  if (!model.sample) return null;
  return (
    <>
      <Control of={settings.method} />
      {method === 'mcmc' && (
        <>
          <Control of={settings.chains} />
          <Control of={settings.burnIn} />
          <Control of={settings.converge} />
          {!converge && <Control of={settings.draws} />}
          <PriorInputs of={settings.priors} specs={model.parameters({})} />
        </>
      )}
    </>
  );
}
