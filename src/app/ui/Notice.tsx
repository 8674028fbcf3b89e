import { CircleAlert, Info, TriangleAlert, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { IconButton } from './buttons.tsx';

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

interface Props {
  readonly tone?: keyof typeof ICONS;
  readonly onDismiss?: () => void;
  readonly children: ReactNode;
}

export function Notice({ tone = 'info', onDismiss, children }: Props): ReactElement {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
      {onDismiss && (
        <IconButton label="Dismiss" onClick={onDismiss}>
          <X />
        </IconButton>
      )}
    </div>
  );
}
