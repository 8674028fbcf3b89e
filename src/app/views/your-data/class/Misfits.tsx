import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { Kind } from '../../../../core/data/read/kind.ts';
import type { Misfit } from '../../../../core/analysis/evaluation/check-fit.ts';
import { findModel, type ModelChoice } from '../../../../core/models/catalogue.ts';
import { useUpload } from '../../../data/store.ts';
import { useMayChange } from '../../../state/access.ts';
import { addressWith, changeSettings } from '../../../state/settings.ts';
import { sentences } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { settings as comparison } from '../../models/settings.ts';
import { settings } from '../settings.ts';
import type { Analysis } from '../work.ts';

const RIVALS: Readonly<Record<Kind, readonly string[]>> = {
  test: ['pooled-dina', 'irt-1pl', 'irt-2pl'],
  practice: ['kt', 'ckt', 'bkt-plus', 'irt-2pl', 'pfa'],
};

/** An example lives in this view alone, so the other has nothing to compare on. */
export function CompareLink({ analysis }: { readonly analysis: Analysis }): ReactNode {
  if (!useUpload((store) => store.upload)) return null;
  const models = [...new Set([analysis.parameters.model, ...RIVALS[analysis.as], 'majority'])];
  const to = addressWith('models', comparison, { tab: 'compare', source: 'upload', models });
  return <Link to={to}>Compare models on this file</Link>;
}

/** A model without mastery has nothing to show but on the researchers' tab. */
export function choose({ model, switches = {} }: ModelChoice): void {
  useUpload.setState({ loaded: undefined });
  changeSettings(settings, {
    model,
    switches,
    ...(findModel(model).tracks === 'nothing' && { tab: 'fit' }),
  });
}

/** What becomes of the verdicts under a model that allows for forgetting. */
export const SLOWER = 'It allows for forgetting, so it is slower to call a skill mastered.';

const forgets = ({ model, switches }: ModelChoice): boolean =>
  model === 'bkt-plus' || switches?.forgetting === 'on';

interface Props {
  readonly misfits: readonly Misfit[];
  /** What holds each piece of advice. */
  readonly Each?: 'li' | typeof Fragment;
}

/** Each way in which the answers depart from the model, with the model that would suit one click away. */
export function Misfits({ misfits, Each = Fragment }: Props): ReactElement[] {
  const mayChoose = useMayChange()(settings.model, settings.switches);
  // One model may mend several, and is then offered once.
  const offers = new Map(misfits.map(({ advice, suggestion }) => [advice, suggestion]));
  return [...offers].map(([advice, suggestion]) => (
    <Each key={advice}>
      {sentences(
        ...misfits.filter((misfit) => misfit.advice === advice).map(({ finding }) => finding),
        advice,
        suggestion && forgets(suggestion) && SLOWER,
      )}{' '}
      {suggestion && mayChoose && (
        <button
          type="button"
          className="text-button"
          aria-label={`Try it: ${advice}`}
          onClick={() => choose(suggestion)}
        >
          Try it
        </button>
      )}{' '}
    </Each>
  ));
}
