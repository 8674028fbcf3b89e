/** What every part for any model shows around its results. */
import type { ComponentType, ReactElement } from 'react';
import { addressOf } from '../../../state/address.ts';
import { useSetting } from '../../../state/settings.ts';
import { AnalyticMethod } from '../../../studies/controls.tsx';
import { count } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { FITTED, settings } from '../settings.ts';
import { useStudy, type Chosen } from './use-study.ts';

export const ANALYSING = 'Working out the expected information';
export const ROUGH = 'a rough first estimate';

/** `Part`, once there is a study for it, and otherwise the reason that there is none. */
export function withStudy(Part: ComponentType<Chosen>): ComponentType {
  return function WithStudy(): ReactElement {
    const chosen = useStudy();
    const fitted = useSetting(settings.model) === FITTED;
    if (typeof chosen === 'string') return <Notice tone="warning">{chosen}</Notice>;
    if (!chosen) {
      return (
        <Notice>
          No model has been fitted yet. Open a file in{' '}
          <Link to={addressOf('your-data')}>Your data</Link>, and then come back here.
        </Notice>
      );
    }
    const { model, design } = chosen.study;
    return (
      <>
        <Part {...chosen} />
        {fitted && (
          <Notice>
            This takes your fit of {model.name} for the truth, so it is only as sure as that fit.
            New students meet the steps that your {count(design.students.length, 'student')} met.
          </Notice>
        )}
        <AnalyticMethod />
      </>
    );
  };
}
