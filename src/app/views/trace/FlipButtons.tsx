import { Check, X } from 'lucide-react';
import type { CSSProperties, ReactElement } from 'react';
import { useMayChange } from '../../state/access.ts';
import type { BeliefLayout } from './draw/belief-layout.ts';
import { UNITS_PER_REM } from './draw/Drawing.tsx';
import { settings } from './settings.ts';
import { answerWord } from './wording.ts';

/** WCAG 2.2's smallest target. */
const SMALLEST_BUTTON = 24;

/** The buttons lie over the plot's tiles, or in rows below it where those are too small to press. */
export function FlipButtons(props: {
  readonly layout: BeliefLayout;
  readonly answers: readonly number[];
  readonly onFlip: (index: number) => void;
}): ReactElement {
  const { layout, answers, onFlip } = props;
  const mayChange = useMayChange();
  const rem = (units: number): string => `${units / UNITS_PER_REM}rem`;
  const style = {
    '--left': rem(layout.left),
    '--y': rem(layout.tileY),
    '--column': rem(layout.column),
    '--tile': rem(layout.tile),
  };
  return (
    <fieldset
      className="flips"
      aria-label="Flip an answer"
      disabled={!mayChange(settings.answers)}
      data-over={layout.tile >= SMALLEST_BUTTON}
      style={style as CSSProperties}
    >
      {answers.map((correct, t) => (
        <button
          key={t}
          type="button"
          className={answerWord(correct)}
          title={`Change to ${answerWord(1 - correct)}`}
          aria-label={`Answer ${t + 1}: ${answerWord(correct)}`}
          onClick={() => onFlip(t)}
        >
          {correct ? <Check /> : <X />}
        </button>
      ))}
    </fieldset>
  );
}
