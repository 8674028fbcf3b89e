import type { ReactElement } from 'react';
import { QEditor } from '../q-editor/QEditor.tsx';
import { useHistory } from '../q-editor/use-history.ts';
import { useAddress } from '../state/address.ts';
import { changeSetting, useSetting } from '../state/settings.ts';
import { Chip } from '../ui/buttons.tsx';
import { Fold, Group } from '../ui/containers.tsx';
import { Lockable } from '../ui/Control.tsx';
import { Q_LIMITS, Q_PRESETS } from './fields.ts';
import { edited, sameQ } from './lineage.ts';
import type { SimulatedClass, SimulationSettings } from './request.ts';

interface Props {
  readonly settings: Pick<SimulationSettings, 'q'>;
  readonly simulated: Pick<SimulatedClass, 'editedQ'> & Partial<SimulatedClass>;
  readonly folded: boolean;
}

/** The Q-matrix of a simulated class. An edit changes this one setting, so undo needs no other. */
export function QControls({
  settings,
  simulated: { editedQ, model },
  folded,
}: Props): ReactElement {
  const history = useHistory(useSetting(settings.q), (q) => changeSetting(settings.q, q));
  const title = `Q-matrix (${editedQ.items.length} × ${editedQ.skills.length})`;
  const editor = (
    <Lockable of={settings.q}>
      <p className="muted">Tick the skills that each step needs.</p>
      <div className="chips">
        {Q_PRESETS.map(({ label, q }) => (
          <Chip key={label} on={sameQ(q, editedQ)} onClick={() => changeSetting(settings.q, q)}>
            {label}
          </Chip>
        ))}
      </div>
      <QEditor
        q={editedQ}
        model={model}
        limits={Q_LIMITS}
        history={history}
        onChange={(q, inPlace) =>
          changeSetting(
            settings.q,
            edited(editedQ, { q, inPlace }, [...useAddress.getState().params]),
          )
        }
      />
    </Lockable>
  );
  const Frame = folded ? Fold : Group;
  return (
    <Frame id="q-matrix" title={title}>
      {editor}
    </Frame>
  );
}
