import { ChevronDown, ChevronsDownUp, ChevronsUpDown, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { IconButton } from '../ui/buttons.tsx';
import './lessons.css';

interface Props {
  readonly title: string;
  readonly closeLabel: string;
  readonly onClose: () => void;
  /** A change of page starts at the top again. */
  readonly page: number | string;
  readonly progress?: readonly [step: number, steps: number];
  /** Lets it take more of a phone's screen, so that a question is seen whole. */
  readonly tall?: boolean;
  readonly foot: ReactNode;
  readonly children: ReactNode;
}

/** Less than this many pixels below the edge is only padding. */
const SLACK = 14;

/** The frame beside a view, or beneath it on a phone, in which a lesson is played or written. */
export function Panel(props: Props): ReactElement {
  const { title, closeLabel, onClose, page, progress, tall = false, foot, children } = props;
  const head = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  const [foldedAt, foldAt] = useState<Props['page']>();
  const folded = foldedAt === page;

  // Opening a lesson, or leaving a step, removes the control that had the focus.
  useEffect(() => {
    const lost = document.hasFocus() && document.activeElement === document.body;
    if (lost) head.current?.focus({ preventScroll: true });
    const box = scroller.current;
    if (!box) return undefined;
    box.scrollTo(0, 0);
    // On a phone that lies on its side, the header pushes the panel's buttons off the screen.
    box.closest('aside')?.scrollIntoView({ block: 'nearest' });
    const measure = (): void =>
      setMore(box.scrollHeight - box.clientHeight - box.scrollTop > SLACK);
    const observer = new ResizeObserver(measure);
    for (const element of [box, ...box.children]) observer.observe(element);
    box.addEventListener('scroll', measure);
    return () => {
      observer.disconnect();
      box.removeEventListener('scroll', measure);
    };
  }, [page]);

  return (
    <aside className="lesson" aria-label="Lesson" data-tall={tall} data-folded={folded}>
      <div className="lesson-head" ref={head} tabIndex={-1}>
        <span>{title}</span>
        <button
          type="button"
          className="button quiet small lesson-fold"
          onClick={() => foldAt(folded ? undefined : page)}
        >
          {folded ? <ChevronsUpDown /> : <ChevronsDownUp />} {folded ? 'Read on' : 'See the view'}
        </button>
        <IconButton label={closeLabel} onClick={onClose}>
          <X />
        </IconButton>
        {progress && (
          <progress
            aria-label={`Step ${progress.join(' of ')}`}
            value={progress[0]}
            max={progress[1]}
          />
        )}
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it must scroll by keyboard */}
      <div className="lesson-scroll" ref={scroller} aria-live={progress && 'polite'} tabIndex={0}>
        <div className="lesson-body stack" key={page}>
          {children}
        </div>
      </div>
      <div className="lesson-foot" data-more={more}>
        {foot}
        {more && (
          <button
            type="button"
            className="chip lesson-more"
            data-cue
            onClick={() => scroller.current?.scrollBy(0, 0.8 * scroller.current.clientHeight)}
          >
            More <ChevronDown />
          </button>
        )}
      </div>
    </aside>
  );
}
