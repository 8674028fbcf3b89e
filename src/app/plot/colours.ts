/** Colours as CSS values. They follow the theme, in styles, in SVG and in Plotly traces alike. */
import type { ParameterSpec } from '../../core/inference/parameters.ts';

export const INK = 'var(--ink)';
export const MUTED = 'var(--muted)';
export const ACCENT = 'var(--accent)';
export const SURFACE = 'var(--surface)';
export const RIGHT = 'var(--right)';
export const WRONG = 'var(--wrong)';

type Coloured = Pick<ParameterSpec, 'colour'>;

/** A marker goes with each parameter's colour, so that colour is never the only cue. */
const MARKERS = {
  prior: 'circle',
  learn: 'square',
  guess: 'triangle-up',
  slip: 'triangle-down',
  forget: 'x',
  a: 'pentagon',
  b: 'hexagram',
  theta: 'cross',
  drift: 'triangle-right',
  wander: 'bowtie',
} as const;
const SYMBOLS = Object.values(MARKERS);
const DASHES = ['solid', 'dashdot', 'longdash', 'longdashdot'] as const;
const SERIES = 8;

export function parameterColour({ colour }: Coloured): string {
  return `var(--${colour})`;
}

export function parameterSymbol({ colour }: Coloured): (typeof SYMBOLS)[number] {
  return MARKERS[colour];
}

/** The look of the nth of several models, chains or other series that are not parameters. */
export function series(index: number): {
  colour: string;
  symbol: (typeof SYMBOLS)[number];
  dash: (typeof DASHES)[number];
} {
  return {
    colour: `var(--series-${(index % SERIES) + 1})`,
    symbol: SYMBOLS[index % SERIES],
    dash: DASHES[Math.floor(index / SERIES) % DASHES.length],
  };
}

/** A see-through form of one of these colours. */
export function tint(colour: string, opacity: number): string {
  return `color-mix(in srgb, ${colour} ${Math.round(opacity * 100)}%, transparent)`;
}

/** The truth is always a dashed line or an open diamond, in ink. */
export const TRUTH_LINE = { color: INK, dash: 'dash', width: 1.5 } as const;
export const TRUTH_MARKER = {
  color: INK,
  symbol: 'diamond-open',
  size: 10,
  line: { width: 2 },
} as const;
/** Baselines and published values are dotted and grey. */
export const REFERENCE_LINE = { color: MUTED, dash: 'dot', width: 2 } as const;

/** From little to much, for heat maps. */
export const HEAT_SCALE: [number, string][] = [0, 1, 2, 3, 4].map((i) => [
  i / 4,
  `var(--heat-${i})`,
]);
