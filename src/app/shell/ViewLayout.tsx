import { Eraser, RotateCcw, Share2 } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { useMayChange } from '../state/access.ts';
import { changeParams, useAddress, type Params } from '../state/address.ts';
import { keptOf, TEACHER_PREFIX } from '../state/memory.ts';
import { room, teacher } from '../state/room.ts';
import {
  differences,
  linkProblems,
  useSetting,
  useShownTable,
  type Setting,
  type Settings,
} from '../state/settings.ts';
import { Notice } from '../ui/Notice.tsx';
import { dialogOnDemand } from '../ui/on-demand.tsx';
import { ControlsPanel } from './ControlsPanel.tsx';

const ShareDialog = dialogOnDemand('Share', () => import('./ShareDialog.tsx'));

interface Props {
  /** The question that the view answers. */
  readonly question: string;
  /** The view's whole table, for resetting, sharing and checking a link. */
  readonly settings: Settings;
  /** A setting that Reset leaves as it is. */
  readonly kept?: Setting;
  /** The left column. Without it the results take the full width. */
  readonly controls?: ReactNode;
  /** What the button that opens the controls says on a phone. */
  readonly controlsName?: string;
  /** A `Control` with `look="tabs"`, where the view has several parts. */
  readonly tabs?: ReactNode;
  readonly children: ReactNode;
}

const NOTHING: Params = new Map();
const ROOM_SETTINGS = [...Object.values(room), ...Object.values(teacher)];

function DamagedLink({ settings }: Pick<Props, 'settings'>): ReactNode {
  const { params, problem } = useAddress();
  const problems = linkProblems([...Object.values(settings), ...ROOM_SETTINGS], params);
  if (!problem && problems.size === 0) return null;
  return (
    <Notice
      tone="warning"
      onDismiss={() => changeParams([...problems.keys()].map((key) => [key, undefined]))}
    >
      {problem ? 'This link' : 'Part of this link'} could not be read, so defaults are shown in its
      place. {problem ?? [...problems.values()].slice(0, 5).join(' ')}
    </Notice>
  );
}

/** Returns to the link that was opened, or to the lesson's scene, or else to the defaults. */
function Reset({ settings, kept }: Pick<Props, 'settings' | 'kept'>): ReactElement {
  const { view, params } = useAddress();
  const mayChange = useMayChange();
  const free = Object.values(settings).filter((setting) => setting !== kept && mayChange(setting));
  const start = keptOf(view)?.start ?? NOTHING;
  const values = free.filter((setting) => setting !== settings.tab);
  const resetTo =
    (to: Params, which = free) =>
    () => {
      const spoilt = linkProblems(which, to);
      changeParams(which.map(({ key }) => [key, spoilt.has(key) ? undefined : to.get(key)]));
    };
  const guided = [...params.keys()].some(
    (key) => key.startsWith(TEACHER_PREFIX) || key === room.lesson.key,
  );
  const [moved, unusual] = [params, NOTHING].map((to) => differences(values, start, to).length > 0);
  return (
    <>
      {unusual && !moved && !guided && (
        <button
          type="button"
          className="button quiet"
          title="Leave this link’s values for the usual ones"
          onClick={resetTo(NOTHING, values)}
        >
          <Eraser /> <span>Defaults</span>
        </button>
      )}
      <button type="button" className="button quiet" onClick={resetTo(start)}>
        <RotateCcw /> <span>Reset</span>
      </button>
    </>
  );
}

/** The frame of every view: controls on the left (in a drawer, on a phone) and results on the right. */
export function ViewLayout(props: Props): ReactElement {
  const { question, settings, kept, controls, controlsName = 'Controls', tabs, children } = props;
  const prompt = useSetting(teacher.prompt);
  const [sharing, setSharing] = useState(false);
  useEffect(() => useShownTable.setState(settings, true), [settings]);
  return (
    <div className="view" data-controls={Boolean(controls)}>
      <div className="view-head">
        <div className="view-title">
          <h1>{question}</h1>
          {Object.keys(settings).some((name) => name !== 'tab') && (
            <Reset settings={settings} kept={kept} />
          )}
          <button type="button" className="button quiet share" onClick={() => setSharing(true)}>
            <Share2 /> <span>Share</span>
          </button>
        </div>
        <DamagedLink settings={settings} />
        {prompt && <p className="prompt">{prompt}</p>}
        {tabs}
      </div>
      {controls && <ControlsPanel name={controlsName}>{controls}</ControlsPanel>}
      <div className="view-results stack">{children}</div>

      {sharing && <ShareDialog settings={settings} onClose={() => setSharing(false)} />}
    </div>
  );
}
