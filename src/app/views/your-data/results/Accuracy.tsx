import { useMemo, type ReactElement } from 'react';
import { findModel } from '../../../../core/models/catalogue.ts';
import { AccuracyByStep } from '../../../plot/AccuracyByStep.tsx';
import { percent } from '../../../ui/format.ts';
import type { Analysis } from '../work.ts';

interface Props {
  readonly analysis: Analysis;
  readonly running: boolean;
}

export function Accuracy({ analysis, running }: Props): ReactElement {
  const { accuracy, unscored, parameters, fit } = analysis;
  const { name } = findModel(parameters.model);
  const curves = useMemo(
    () =>
      accuracy &&
      ([
        { name, byStep: accuracy.fitted.byStep },
        { name: 'Majority class', byStep: accuracy.majority.byStep, role: 'baseline' },
      ] as const),
    [accuracy, name],
  );
  if (!accuracy || !curves) {
    return (
      <section className="card figure">
        <h2>Accuracy by step</h2>
        <p className="muted">
          {unscored ??
            (running ? 'It appears once held-out answers are scored.' : 'Scoring did not finish.')}
        </p>
      </section>
    );
  }
  const scores = `${percent(accuracy.fitted.accuracy, 1)} of answers, against ${percent(accuracy.majority.accuracy, 1)} for always giving the commoner answer`;
  const sentence = fit
    ? `For students held out of the fit, ${name}${fit.method === 'mcmc' ? ' (refitted as a point estimate)' : ''} predicts ${scores}.`
    : `The loaded parameters predict ${scores}; no answer was held out.`;
  return <AccuracyByStep curves={curves} height={18} sentence={sentence} />;
}
