import { useState, type ReactElement, type ReactNode } from 'react';
import { Dialog } from './Dialog.tsx';

export interface Confirmation {
  readonly question: string;
  /** What would be lost. */
  readonly loss: string;
  /** The words on the button that goes ahead. */
  readonly yes: string;
  readonly onConfirm: () => void;
}

export function ConfirmDialog(
  props: Confirmation & { readonly onClose: () => void },
): ReactElement {
  const { question, loss, yes, onConfirm, onClose } = props;
  const confirm = (): void => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={question} onClose={onClose}>
      <p>{loss}</p>
      <div className="row">
        <button type="button" className="button primary" onClick={onClose}>
          Keep it
        </button>
        <button type="button" className="button" onClick={confirm}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}

/** A button for what cannot be undone, which asks first. */
export function ConfirmButton({
  className = 'button quiet',
  children,
  ...confirmation
}: Confirmation & { readonly className?: string; readonly children: ReactNode }): ReactElement {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className={className} onClick={() => setAsking(true)}>
        {children}
      </button>
      {asking && <ConfirmDialog {...confirmation} onClose={() => setAsking(false)} />}
    </>
  );
}
