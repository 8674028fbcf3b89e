import type { ReactElement } from 'react';
import { findModel, resolveModel } from '../../../../core/models/catalogue.ts';
import type { FitSettings } from '../../../../core/models/fit.ts';
import { changeWork, useUpload } from '../../../data/store.ts';
import { SamplingControls } from '../../../mcmc/SamplingControls.tsx';
import { ModelControl } from '../../../model-choice/ModelControl.tsx';
import { SwitchInputs } from '../../../simulation/SwitchInputs.tsx';
import { Fold, Group } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { loadParameters, TABLE_TYPES } from '../files.ts';
import { settings } from '../settings.ts';
import type { Errands } from '../use-errands.ts';
import { FileButton } from '../../../ui/FileButton.tsx';
import { LimitInputs } from './LimitInputs.tsx';

interface Props {
  readonly fitting: FitSettings;
  readonly errands: Errands;
}

export function ModelControls({ fitting, errands }: Props): ReactElement {
  const loaded = useUpload((store) => store.loaded);
  const { model, switches } = resolveModel(fitting);
  if (loaded) {
    return (
      <Group title="Analysis">
        <p>
          {findModel(loaded.model).name}, with the parameters in <strong>{loaded.file.name}</strong>
        </p>
        <button type="button" className="button" onClick={() => changeWork({ loaded: undefined })}>
          Fit a model instead
        </button>
        <Control of={settings.threshold} />
      </Group>
    );
  }
  return (
    <Group title="Analysis">
      <Control of={settings.threshold} />
      <ModelControl of={settings.model} />
      {model.switches.length > 0 && (
        <Fold title="Model options">
          <SwitchInputs model={model} of={settings.switches} />
        </Fold>
      )}
      <Fold title="Fitting">
        {!fitting.mle && <SamplingControls settings={settings} model={model} />}
        <Control of={settings.mle} />
        <LimitInputs specs={model.parameters(switches).filter((spec) => !spec.drawn)} />
        <Control of={settings.seed} />
        <FileButton
          label="Parameter file"
          accept={TABLE_TYPES}
          className="button"
          onFiles={([file]) =>
            errands.run('Reading the parameters', (runner) => loadParameters(file, runner))
          }
        >
          Load parameters instead
        </FileButton>
      </Fold>
    </Group>
  );
}
