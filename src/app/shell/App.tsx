import { useEffect, useLayoutEffect, useRef, type ReactElement } from 'react';
import { quoted } from '../../core/text/wording.ts';
import { LANDING_VIEW, useAddress } from '../state/address.ts';
import { room } from '../state/room.ts';
import { useSettings } from '../state/settings.ts';
import { onDemand } from '../ui/on-demand.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { FramedDownload } from './FramedDownload.tsx';
import { Header } from './Header.tsx';
import { stepThroughViews } from './presenter.ts';
import { useStepKeys } from './presenter-keys.ts';
import { VIEWS } from './views.ts';

const LessonPanel = onDemand(
  () => import('../lessons/LessonPanel.tsx'),
  (failure) => failure && <div className="toast">{failure}</div>,
);

/** A browser opens a file that is dropped where nothing takes it, and the page's work would be lost. */
function refuseStrayDrops(): () => void {
  const refuse = (event: DragEvent): void => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = 'none';
  };
  const listening = new AbortController();
  addEventListener('dragover', refuse, { signal: listening.signal });
  addEventListener('drop', refuse, { signal: listening.signal });
  return () => listening.abort();
}

export function App(): ReactElement {
  const id = useAddress((address) => address.view);
  const { present, embed, lesson } = useSettings(room);
  const main = useRef<HTMLElement>(null);
  const view = VIEWS.find((candidate) => candidate.id === id);

  useStepKeys(lesson ? undefined : stepThroughViews);

  useEffect(refuseStrayDrops, []);

  useLayoutEffect(() => {
    document.documentElement.dataset.present = String(present);
  }, [present]);

  // Before a lesson's own effects, which scroll to its figure.
  useLayoutEffect(() => {
    if (view) scrollTo(0, 0);
  }, [view]);

  useEffect(() => {
    if (!view) {
      const problem = `There is no view called ${quoted(id)}.`;
      useAddress.setState({ view: LANDING_VIEW, params: new Map(), problem });
      return;
    }
    document.title = `${view.name} · BKT Playground`;
  }, [id, view]);

  return (
    <div className="app" data-embed={embed}>
      <button type="button" className="button skip-link" onClick={() => main.current?.focus()}>
        Skip to the view
      </button>
      {!embed && <Header />}
      <div className="workspace">
        <main ref={main} tabIndex={-1}>
          <ErrorBoundary key={id}>{view && <view.Component />} </ErrorBoundary>
        </main>
        {lesson && (
          <ErrorBoundary>
            <LessonPanel />{' '}
          </ErrorBoundary>
        )}
      </div>
      <FramedDownload />
    </div>
  );
}
