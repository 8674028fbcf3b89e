import { Info } from 'lucide-react';
import { useId, useRef, type ReactElement, type ReactNode } from 'react';

interface Props {
  /** What the button shows. */
  readonly trigger: ReactNode;
  /** The button's name, where it shows only an icon. */
  readonly label?: string;
  readonly className: string;
  /** Lays the children out as a list of buttons, and closes when one is pressed. */
  readonly menu?: boolean;
  readonly children: ReactNode;
}

/** A button that opens a small panel beside it. Escape or a click elsewhere closes it. */
export function Popover({
  trigger,
  label,
  className,
  menu = false,
  children,
}: Props): ReactElement {
  const id = useId();
  return (
    <>
      <button type="button" className={className} aria-label={label} popoverTarget={id}>
        {trigger}
      </button>
      <span
        id={id}
        popover="auto"
        className={menu ? 'popover menu' : 'popover'}
        onClickCapture={({ currentTarget }) => menu && currentTarget.hidePopover()}
      >
        {children}
      </span>
    </>
  );
}

/** A control's explanation. It opens from a span, since locking the control disables any `<button>`. */
export function Help({ about, text }: Readonly<{ about: string; text: string }>): ReactElement {
  const panel = useRef<HTMLElement>(null);
  // A press outside the panel has closed it before the click arrives.
  const wasOpen = useRef(false);
  return (
    <>
      <span
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- see above
        role="button"
        tabIndex={0}
        className="icon-button help"
        aria-label={`About ${about}`}
        onPointerDown={() => (wasOpen.current = panel.current?.matches(':popover-open') === true)}
        onClick={({ currentTarget }) => {
          if (!wasOpen.current) panel.current?.togglePopover({ source: currentTarget });
          wasOpen.current = false;
        }}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          event.currentTarget.click();
        }}
      >
        <Info />
      </span>
      <span ref={panel} popover="auto" className="popover" aria-live="polite">
        {text}
      </span>
    </>
  );
}
