import { useId, useState, type CSSProperties, type ReactElement } from 'react';
import { messageOf } from '../../core/text/errors.ts';
import { clamp } from '../../core/math/clamp.ts';
import { readNumber, type NumberOptions } from '../state/fields.ts';
import { Label, type Labelled } from './Label.tsx';

interface NumberInputProps extends Labelled, NumberOptions {
  readonly value: number;
  /** `continuous` is set while the slider moves, and not for a typed value. */
  readonly onChange: (value: number, continuous: boolean) => void;
}

const written = (value: number): string => value.toLocaleString('en', { maximumFractionDigits: 6 });

/** The values that a log slider stops at: round numbers, 11 to a decade, and its two ends. */
function logStops({ min, max, whole }: NumberOptions): number[] {
  const stops = [min];
  for (let power = Math.floor(Math.log10(min)); 10 ** power < max; power++) {
    for (const digits of [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8]) {
      const stop = Number((digits * 10 ** power).toPrecision(3));
      if (stop > min && stop < max && (!whole || Number.isInteger(stop))) stops.push(stop);
    }
  }
  return [...stops, max];
}

function Slider(props: NumberInputProps & { readonly id: string }): ReactElement {
  const { id, value, onChange, whole, slider, step = whole ? 1 : 0.01 } = props;
  const stops = slider === 'log' ? logStops(props) : undefined;
  const [min, max] = stops ? [0, stops.length - 1] : [props.min, props.max];
  const position = stops ? stops.findLastIndex((stop) => stop <= value) : value;
  const filled = clamp((position - min) / (max - min), 0, 1);
  return (
    <input
      id={id}
      type="range"
      min={min}
      max={max}
      step={stops ? 1 : step}
      value={position}
      aria-valuetext={String(value)}
      style={{ '--filled': filled } as CSSProperties}
      onChange={({ target }) =>
        onChange(stops?.[target.valueAsNumber] ?? target.valueAsNumber, true)
      }
    />
  );
}

/** A slider, with a box for typing an exact value. A bad value is explained and changes nothing. */
export function NumberInput(props: NumberInputProps): ReactElement {
  const { label, symbol, help, value, onChange, slider, colour } = props;
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; over: number; error?: string }>();
  const typed = draft?.over === value ? draft : undefined;

  function commit(): void {
    if (!typed) return;
    try {
      onChange(readNumber(label, typed.text, props), false);
      setDraft(undefined);
    } catch (error) {
      setDraft({ ...typed, error: messageOf(error) });
    }
  }

  return (
    <div className="number-input" style={{ '--control': colour } as CSSProperties}>
      <Label label={label} symbol={symbol} help={help} htmlFor={id} />
      <input
        id={slider === 'none' ? id : undefined}
        type="text"
        inputMode={props.min < 0 ? 'text' : 'decimal'}
        aria-label={slider === 'none' ? undefined : `${label}, exact value`}
        title={`From ${written(props.min)} to ${written(props.max)}`}
        aria-invalid={typed?.error !== undefined}
        value={typed?.text ?? written(value)}
        onChange={({ target }) => setDraft({ text: target.value, over: value })}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === 'Enter') commit();
          if (key === 'Escape') setDraft(undefined);
        }}
      />
      {slider !== 'none' && <Slider {...props} id={id} />}
      {typed?.error && (
        <p className="field-error" role="alert">
          {typed.error}
        </p>
      )}
    </div>
  );
}
