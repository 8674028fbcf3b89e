import { useState } from 'react';

/** Each is absent where there is nothing to undo or redo. */
export interface History {
  readonly undo?: () => void;
  readonly redo?: () => void;
}

const MOST_STEPS = 200;

/** Remembers each value that `value` has had, whatever changed it. `restore` brings one back. */
export function useHistory<Value>(value: Value, restore: (value: Value) => void): History {
  const [{ values, at }, setState] = useState({ values: [value], at: 0 });
  if (values[at] !== value) {
    // A restored value may come back as a copy.
    const isCopy = JSON.stringify(values[at]) === JSON.stringify(value);
    const next = [...values.slice(0, at + 1), value].slice(-MOST_STEPS);
    setState(
      isCopy ? { values: values.with(at, value), at } : { values: next, at: next.length - 1 },
    );
  }
  const goTo = (step: number) => (): void => {
    setState({ values, at: step });
    restore(values[step]);
  };
  return {
    undo: at > 0 ? goTo(at - 1) : undefined,
    redo: at < values.length - 1 ? goTo(at + 1) : undefined,
  };
}
