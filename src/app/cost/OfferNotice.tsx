import type { ReactElement } from 'react';
import { roughDuration } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import type { Offer } from './consent.ts';

interface Props {
  readonly offer: Offer;
  /** What will take the time. It starts the sentence. */
  readonly what: string;
}

export function OfferNotice({ offer, what }: Props): ReactElement {
  return (
    <Notice>
      {what} may take about {roughDuration(offer.seconds)}. You can cancel at any time.{' '}
      <button type="button" className="button small primary" data-cue onClick={offer.accept}>
        Start
      </button>
    </Notice>
  );
}
