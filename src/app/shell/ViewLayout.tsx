import { RotateCcw, Share2 } from 'lucide-react';
import { lazy, Suspense, useState, type ReactElement, type ReactNode } from 'react';
import { useMayChange } from '../state/access.ts';
import { changeParams, useAddress } from '../state/address.ts';
import { room, teacher } from '../state/room.ts';
import { linkProblems, useSetting, type Setting, type Settings } from '../state/settings.ts';
import { Notice } from '../ui/Notice.tsx';
import { ControlsPanel } from './ControlsPanel.tsx';

const ShareDialog = lazy(() => import('./ShareDialog.tsx'));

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

/** The frame of every view: controls on the left (in a drawer, on a phone) and results on the right. */
export function ViewLayout(props: Props): ReactElement {
  const { question, settings, kept, controls, controlsName = 'Controls', tabs, children } = props;
  const prompt = useSetting(teacher.prompt);
  const mayChange = useMayChange();
  const [sharing, setSharing] = useState(false);
  const reset = (): void =>
    changeParams(
      Object.values(settings)
        .filter((setting) => setting !== kept && mayChange(setting))
        .map(({ key }) => [key, undefined]),
    );
  return (
    <div className="view" data-controls={Boolean(controls)}>
      <div className="view-head">
        <div className="view-title">
          <h1>{question}</h1>
          {Object.keys(settings).length > 0 && (
            <button type="button" className="button quiet" onClick={reset}>
              <RotateCcw /> <span>Reset</span>
            </button>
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
      <Suspense>
        {sharing && <ShareDialog settings={settings} onClose={() => setSharing(false)} />}
      </Suspense>
    </div>
  );
}
