import type { ReactElement } from 'react';
import { LocalNotice } from '../../shell/LocalNotice.tsx';
import { QrCode } from '../../shell/QrCode.tsx';
import { linkTo } from '../../state/address.ts';
import { CopyField } from '../../ui/CopyField.tsx';
import { coverAddress } from '../navigation.ts';
import type { Script } from '../script.ts';
import '../../shell/share.css';

export function LessonLink({ script }: { readonly script: Script }): ReactElement {
  const link = linkTo(coverAddress(script));
  return (
    <div className="share-main">
      <div className="stack">
        <CopyField label="Link for students" text={link} />
        <p className="muted">
          The link holds the whole lesson as it is now. After a change, hand out a new one.
        </p>
        <LocalNotice />
      </div>
      <QrCode text={link} />
    </div>
  );
}

export function NoProof(): ReactElement {
  return (
    <p className="muted">
      <strong>This is not proof against cheating.</strong> A lesson carries its right answers, and a
      hand-in is made on the student’s own computer, under any name. Use it for practice and low
      stakes.
    </p>
  );
}
