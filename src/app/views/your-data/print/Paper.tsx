import { Printer } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSetting } from '../../../state/settings.ts';
import { Control } from '../../../ui/Control.tsx';
import type { JudgedProps } from '../results/use-findings.ts';
import { settings } from '../settings.ts';
import { ClassSheet } from './ClassSheet.tsx';
import { Slips } from './Slips.tsx';
import './paper.css';

export function PrintButton({ stale }: { readonly stale: boolean }): ReactElement {
  return (
    <button type="button" className="button primary" disabled={stale} onClick={() => print()}>
      <Printer /> Print
    </button>
  );
}

/** What is printed: one page for the class, and then any slips. */
export function Paper(props: JudgedProps): ReactElement {
  return (
    <div className="paper">
      <ClassSheet {...props} />
      {useSetting(settings.slips) && <Slips {...props} />}
    </div>
  );
}

export function PrintTab({
  stale,
  ...props
}: JudgedProps & { readonly stale: boolean }): ReactElement {
  return (
    <>
      <div className="row print-controls">
        <PrintButton stale={stale} />
        <Control of={settings.slips} />
      </div>
      <Paper {...props} />
    </>
  );
}
