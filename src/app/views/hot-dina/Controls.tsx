import type { ReactElement } from 'react';
import type { GridModel } from '../../../core/analysis/xu-mostow/published.ts';
import { TruthInputs } from '../../simulation/TruthInputs.tsx';
import { changeSetting, useSetting, type Setting } from '../../state/settings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { Fold, Group } from '../../ui/containers.tsx';
import { Control, Lockable } from '../../ui/Control.tsx';
import { whole } from '../../ui/format.ts';
import { Label } from '../../ui/Label.tsx';
import { Presets } from '../../ui/Presets.tsx';
import { settings, type SizesField } from './settings.ts';
import { useTruth } from './truth.ts';

/** Toggles for a heat map's rows or columns. The last one that is on cannot be turned off. */
function Sizes({ of }: { readonly of: SizesField & Setting<readonly number[]> }): ReactElement {
  const chosen = useSetting(of);
  const toggle = (size: number): void => {
    const next = of.offered.filter((other) => chosen.includes(other) !== (other === size));
    if (next.length > 0) changeSetting(of, next);
  };
  return (
    <Lockable of={of}>
      <div className="choice-input">
        <Label label={of.label} />
        <fieldset className="chips" aria-label={of.label}>
          {of.offered.map((size) => (
            <Chip key={size} on={chosen.includes(size)} onClick={() => toggle(size)}>
              {whole(size)}
            </Chip>
          ))}
        </fieldset>
      </div>
    </Lockable>
  );
}

function TrueValues({ model }: { readonly model: GridModel }): ReactElement {
  return (
    <Fold title="True values">
      <TruthInputs settings={settings} {...useTruth(model)} />
    </Fold>
  );
}

function ModelControls(): ReactElement {
  return (
    <Group title="The model">
      <Control of={settings.clock} />
      <Control of={settings.method} />
      <Control of={settings.seed} />
    </Group>
  );
}

const PAPER = { clock: 'step', method: 'mcmc', truth: [] } as const;
const PAPER_GRID = { ...PAPER, rows: settings.rows.default, columns: settings.columns.default };

const GRID_PRESETS = [
  { label: 'Xu & Mostow’s table', values: { ...PAPER_GRID, studentsPerCell: 100 } },
  {
    label: 'N = 100, ten classes',
    values: { ...PAPER_GRID, rows: [100], studentsPerCell: 1000 },
  },
  {
    label: 'Slow learning',
    values: { clock: 'practice', method: 'em', truth: [['learn', null, 0.1]] },
  },
] as const;

export function GridControls({ model }: { readonly model: GridModel }): ReactElement {
  return (
    <>
      <Presets settings={settings} presets={GRID_PRESETS} />
      <Group title="The table">
        <Sizes of={settings.rows} />
        <Sizes of={settings.columns} />
        <Control of={settings.studentsPerCell} />
      </Group>
      <ModelControls />
      <TrueValues model={model} />
    </>
  );
}

const SIMULATED = {
  source: 'simulated',
  students: 50,
  steps: 100,
  method: 'em',
  splits: settings.splits.default,
  groupSteps: true,
  dropIsolated: false,
  subsample: false,
} as const;

const EVALUATION_PRESETS = [
  { label: 'Xu & Mostow’s values', values: { ...PAPER, ...SIMULATED } },
  {
    label: 'Slow learning',
    values: { ...SIMULATED, clock: 'practice', truth: [['learn', null, 0.03]] },
  },
  {
    label: 'Their protocol, your data',
    values: {
      source: 'upload',
      clock: 'step',
      method: 'mcmc',
      splits: 1,
      groupSteps: true,
      dropIsolated: true,
      subsample: true,
      keepStudents: 50,
      keepSteps: 100,
    },
  },
] as const;

export function EvaluationControls(): ReactElement {
  const simulated = useSetting(settings.source) === 'simulated';
  const subsample = useSetting(settings.subsample);
  const preparation = (
    <>
      <Control of={settings.groupSteps} />
      <Control of={settings.dropIsolated} />
      <Control of={settings.subsample} />
      {subsample && <Control of={settings.keepStudents} />}
      {subsample && <Control of={settings.keepSteps} />}
    </>
  );
  return (
    <>
      <Presets settings={settings} presets={EVALUATION_PRESETS} />
      <Group title="The data">
        <Control of={settings.source} />
        {simulated && <Control of={settings.students} />}
        {simulated && <Control of={settings.steps} />}
        {!simulated && preparation}
        <Control of={settings.splits} />
      </Group>
      <ModelControls />
      {simulated && <TrueValues model="hot-dina" />}
      {simulated && <Fold title="Preparing the data">{preparation}</Fold>}
    </>
  );
}
