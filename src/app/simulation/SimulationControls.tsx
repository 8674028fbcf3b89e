import type { ReactElement } from 'react';
import type { QMatrix } from '../../core/data/qmatrix.ts';
import { renamings } from '../q-editor/edits.ts';
import { QEditor } from '../q-editor/QEditor.tsx';
import { useHidden } from '../state/access.ts';
import { changeSetting, changeSettings, useSetting } from '../state/settings.ts';
import { Chip } from '../ui/buttons.tsx';
import { Fold, Group } from '../ui/containers.tsx';
import { Control, Lockable } from '../ui/Control.tsx';
import { Q_LIMITS, Q_PRESETS } from './fields.ts';
import type { SimulatedClass, SimulationSettings } from './request.ts';
import { SwitchInputs } from './SwitchInputs.tsx';
import { TruthInputs } from './TruthInputs.tsx';

interface Props {
  readonly settings: SimulationSettings;
  readonly simulated: SimulatedClass;
}

/** Everything that describes a simulated class: its model, size, truth and Q-matrix. */
export function SimulationControls({ settings, simulated }: Props): ReactElement {
  const { model, specs, editedQ, request } = simulated;
  const truth = useSetting(settings.truth);
  const qShown = !useHidden(settings.q);
  const switchesShown = !useHidden(settings.switches);
  const editQ = (q: QMatrix): void => {
    const renamed = renamings(editedQ, q);
    const kept = truth.map(([name, of, value]) => [name, renamed.get(of) ?? of, value] as const);
    changeSettings(settings, { q, truth: kept });
  };
  return (
    <>
      <Group title="The class">
        <Control of={settings.model} />
        <Control of={settings.students} />
        <Control of={settings.steps} />
        <Control of={settings.seed} />
      </Group>
      <Group title="The truth">
        <TruthInputs settings={settings} specs={specs} parameters={request.parameters} />
      </Group>
      {qShown && (
        <Fold id="q-matrix" title={`Q-matrix (${editedQ.items.length} × ${editedQ.skills.length})`}>
          <Lockable of={settings.q}>
            <p className="muted">
              Tick the skills that each step needs. Students meet the steps at random.
            </p>
            <div className="chips">
              {Q_PRESETS.map(({ label, q }) => (
                <Chip
                  key={label}
                  on={JSON.stringify(q) === JSON.stringify(editedQ)}
                  onClick={() => changeSetting(settings.q, q)}
                >
                  {label}
                </Chip>
              ))}
            </div>
            <QEditor q={editedQ} limits={Q_LIMITS} onChange={editQ} />
          </Lockable>
        </Fold>
      )}
      {switchesShown && model.switches.length > 0 && (
        <Fold id="model-options" title="Model options">
          <SwitchInputs model={model} of={settings.switches} />
        </Fold>
      )}
    </>
  );
}
