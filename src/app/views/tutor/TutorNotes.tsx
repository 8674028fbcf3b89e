import type { ReactElement, ReactNode } from 'react';
import type { KtValues } from '../../../core/hmm/values.ts';
import { Term } from '../../glossary/Term.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { usesTutor } from './requests.ts';
import type { TabProps } from './settings.ts';
import { isDegenerate, methodOf } from './wording.ts';

export function DegenerateNotice({ tutor }: { readonly tutor: KtValues }): ReactNode {
  if (!isDegenerate(tutor)) return null;
  return (
    <Notice tone="warning">
      The tutor’s values are <Term term="degenerate" />: with guess + slip at 1 or more, a right
      answer is no sign of knowing.
    </Notice>
  );
}

export function TutorNotes({
  values,
  tutor,
}: TabProps & { readonly tutor: KtValues }): ReactElement {
  return (
    <>
      {usesTutor(values) && <DegenerateNotice tutor={tutor} />}
      <p className="muted">{methodOf(values, tutor, usesTutor(values))}</p>
    </>
  );
}
