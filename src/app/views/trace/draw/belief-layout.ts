import type { Size } from '../../../ui/use-size.ts';
import { AXIS_WIDTH, heightIn, type Box } from './axes.tsx';
import type { Point } from './marks.tsx';

/** Where the belief plot puts things. Column t holds answer t + 1, and the last one the present. */
export interface BeliefLayout extends Box {
  readonly column: number;
  /** The side of an answer's tile, and the height of its centre. */
  readonly tile: number;
  readonly tileY: number;
  readonly at: (column: number, belief: number) => Point;
}

/** The plot keeps room for this many answers, so that the first few do not rescale it. */
const FEWEST_COLUMNS = 6;
const WIDEST_COLUMN = 96;
const LARGEST_TILE = 32;
const BELOW_PLOT = 66;
/** The present belief is written to the right of its dot. */
const LABEL_WIDTH = 72;

export function layOutBeliefs({ width, height }: Size, top: number, answers: number): BeliefLayout {
  const box = { left: AXIS_WIDTH, right: width, top, bottom: height - BELOW_PLOT };
  const span = box.right - box.left;
  const column = Math.min(
    WIDEST_COLUMN,
    (span - LABEL_WIDTH) / (Math.max(answers, FEWEST_COLUMNS) + 0.5),
  );
  return {
    ...box,
    column,
    tile: Math.min(LARGEST_TILE, column - 2),
    tileY: box.bottom + 8 + LARGEST_TILE / 2,
    at: (t, belief) => [box.left + (t + 0.5) * column, heightIn(box, belief)],
  };
}
