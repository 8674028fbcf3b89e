import type { Data, ErrorBar, LayoutAxis } from 'plotly.js';
import { tint } from './colours.ts';

export function axis(title: string, options: Partial<LayoutAxis> = {}): Partial<LayoutAxis> {
  return { title: { text: title }, ...options };
}

// Making a format costs far more than using it, and axes are rebuilt as a slider moves.
const TICK = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 1 });

/** Ticks at 1, 2 and 5 on a short log axis, and at each power of ten on a long one. */
export function logAxis(title: string, low: number, high: number): Partial<LayoutAxis> {
  const range = [Math.log10(low), Math.log10(high)];
  const digits = range[1] - range[0] > 3 ? [1] : [1, 2, 5];
  const first = Math.floor(range[0]);
  const tickvals = Array.from({ length: Math.ceil(range[1]) - first + 1 }, (_, i) =>
    digits.map((digit) => Number(`${digit}e${first + i}`)),
  ).flat();
  const ticktext = tickvals.map((value) => TICK.format(value));
  return axis(title, { type: 'log', range, tickvals, ticktext });
}

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** Whiskers from each centre to the ends of its interval. */
export function errorBars(
  centres: readonly number[],
  intervals: readonly Interval[],
  colour: string,
): ErrorBar {
  return {
    type: 'data',
    symmetric: false,
    array: intervals.map(({ high }, i) => high - centres[i]),
    arrayminus: intervals.map(({ low }, i) => centres[i] - low),
    color: colour,
    width: 0,
  };
}

/** A shaded band between the ends of the intervals. List it before the line that it belongs to. */
export function band(x: readonly number[], intervals: readonly Interval[], colour: string): Data {
  return {
    type: 'scatter',
    mode: 'none',
    x: [...x, ...x.toReversed()],
    y: [...intervals.map(({ high }) => high), ...intervals.map(({ low }) => low).toReversed()],
    fill: 'toself',
    fillcolor: tint(colour, 0.14),
    hoverinfo: 'skip',
    showlegend: false,
  };
}
