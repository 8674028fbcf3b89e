import type { ReactElement } from 'react';
import { Arrow } from './marks.tsx';

export interface LegendEntry {
  /** The class of the line that it explains. */
  readonly kind: string;
  readonly label: string;
  /** Drawn in place of a line. */
  readonly letter?: string;
}

const LEGEND_ROW = 19;
const SWATCH = 24;
/** A generous width for one character of a note. */
const LETTER = 6.3;

function Swatch({ kind, letter }: LegendEntry): ReactElement {
  if (letter)
    return (
      <text className={`note middle strong ${kind}`} x={14}>
        {letter}
      </text>
    );
  if (kind === 'evidence')
    return <Arrow className={kind} from={[11, 8]} to={[11, -8]} width={2.5} />;
  return <path className={`line ${kind}`} d={kind === 'learn' ? 'M2 3L18 -3' : 'M1 0H19'} />;
}

/** A legend that wraps to fit `width`, and the height that it takes. */
export function layOutLegend(
  entries: readonly LegendEntry[],
  width: number,
): { legend: ReactElement; height: number } {
  const placed: ReactElement[] = [];
  let [x, y] = [0, LEGEND_ROW / 2];
  for (const entry of entries) {
    const { kind, label } = entry;
    const needed = SWATCH + LETTER * label.length;
    if (x > 0 && x + needed > width) [x, y] = [0, y + LEGEND_ROW];
    placed.push(
      <g key={kind} transform={`translate(${x} ${y})`}>
        <Swatch {...entry} />
        <text className="note" x={SWATCH}>
          {label}
        </text>
      </g>,
    );
    x += needed + 12;
  }
  return { legend: <g>{placed}</g>, height: y + LEGEND_ROW / 2 };
}
