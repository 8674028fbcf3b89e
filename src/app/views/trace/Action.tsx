import { useRef, type ComponentProps, type ReactElement } from 'react';
import { usePresenterKeys } from '../../shell/presenter-keys.ts';
import { room } from '../../state/room.ts';
import { useSetting } from '../../state/settings.ts';

/** A button that, in presenter mode, is also pressed by the key `shortcut` and says so. */
export function Action(
  props: ComponentProps<'button'> & { readonly shortcut: string },
): ReactElement {
  const { shortcut, className = '', children, ...button } = props;
  const ref = useRef<HTMLButtonElement>(null);
  const presenting = useSetting(room.present);

  usePresenterKeys(({ key }, focused) => {
    const typing = focused.matches('[type="text"], textarea, select');
    if (key.toUpperCase() === shortcut && !typing) ref.current?.click();
  });

  return (
    <button
      {...button}
      ref={ref}
      type="button"
      className={`button ${className}`}
      aria-keyshortcuts={presenting ? shortcut : undefined}
    >
      {children}
      {presenting && <kbd aria-hidden="true">{shortcut}</kbd>}
    </button>
  );
}
