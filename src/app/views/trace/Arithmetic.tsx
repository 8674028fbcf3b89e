import type { ReactElement } from 'react';
import { clamp } from '../../../core/math/clamp.ts';
import { FILTER_EQUATIONS } from '../../../core/models/kt/base/cards.ts';
import type { SkillValues, WorkedStep } from '../../../core/hmm/worked-steps.ts';
import { Card } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { decimal } from '../../ui/format.ts';
import { Formula } from '../../ui/Formula.tsx';
import { settings } from './settings.ts';
import { answerWord } from './wording.ts';
import './arithmetic.css';

/** Three decimals, or as many more as it takes to tell a probability from 0 and 1. */
function written(p: number): string {
  const gap = Math.min(p, 1 - p);
  if (gap > 0 && gap < 1e-7) return `≈${Math.round(p)}`;
  const text = decimal(p, gap > 0 ? clamp(1 - Math.floor(Math.log10(gap)), 3, 7) : 3);
  return text.replace(/(\.\d\d+?)0+$/, '$1');
}

/** A number with its name beneath it. */
function Term({
  value,
  name,
  kind = '',
}: {
  readonly value: number;
  readonly name: string;
  readonly kind?: string;
}): ReactElement {
  return (
    <span className={`term ${kind}`}>
      <b>{written(value)}</b> <small>{name}</small>
    </span>
  );
}

interface Props {
  readonly values: SkillValues;
  readonly step: WorkedStep;
  readonly title: string;
  readonly symbols: boolean;
}

/** The step's two equations, with the current numbers in them. */
export function Arithmetic({ values, step, title, symbols }: Props): ReactElement {
  const { learn, guess, slip, forget } = values;
  const { correct, before, doubt, seen, after } = step;
  const knowing = (
    <>
      <Term value={before} name="knows" kind="knows" /> ×{' '}
      <Term value={correct ? 1 - slip : slip} name={correct ? '1 − slip' : 'slip'} kind="slip" />
    </>
  );
  return (
    <Card id="arithmetic" title={title}>
      <div className="arithmetic">
        <section>
          <h3>Evidence: Bayes’ rule for a {answerWord(correct)} answer</h3>
          <p className="equation">
            <span className="fraction">
              <span>{knowing}</span>
              <span className="visually-hidden"> divided by </span>
              <span>
                {knowing} + <Term value={doubt} name="does not" /> ×{' '}
                <Term
                  value={correct ? guess : 1 - guess}
                  name={correct ? 'guess' : '1 − guess'}
                  kind="guess"
                />
              </span>
            </span>
            <span>
              {step.impossible ? 'is 0 ÷ 0, so keep' : '='}{' '}
              <Term value={seen} name="knew" kind="knows" />
            </span>
          </p>
        </section>
        <section>
          <h3>Learning: the chance to pick it up{forget > 0 && ', or lose it'}</h3>
          <p className="equation">
            <span>
              <Term value={seen} name="knew" kind="knows" />
              {forget > 0 && (
                <>
                  {' '}
                  × <Term value={1 - forget} name="1 − forget" kind="forget" />
                </>
              )}{' '}
              + <Term value={1 - seen} name="did not" /> ×{' '}
              <Term value={learn} name="learn" kind="learn" />
            </span>
            <span>
              = <Term value={after} name="knows now" kind="knows" />
            </span>
          </p>
        </section>
      </div>
      <Control of={settings.symbols} />
      {symbols && (
        <div>
          <p className="muted">
            Here m is the belief before answer t, and p the chance that the answer is right.
          </p>
          {FILTER_EQUATIONS.map((tex) => (
            <Formula key={tex} tex={tex} />
          ))}
        </div>
      )}
    </Card>
  );
}
