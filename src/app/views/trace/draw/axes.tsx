import type { ReactElement } from 'react';
import { percent } from '../../../ui/format.ts';

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const heightIn = ({ top, bottom }: Box, p: number): number => bottom - p * (bottom - top);

/** The room that `ChanceAxis` needs to the left of its box. */
export const AXIS_WIDTH = 56;

/** A vertical axis from 0 to 100%, with its grid and the band of beliefs that count as mastery. */
export function ChanceAxis({
  box,
  title,
  threshold,
}: {
  readonly box: Box;
  readonly title: string;
  readonly threshold: number;
}): ReactElement {
  const { left, right, top } = box;
  const across = (p: number): string => `M${left} ${heightIn(box, p)}H${right}`;
  return (
    <g>
      <rect
        className="mastery-band"
        x={left}
        y={top}
        width={right - left}
        height={heightIn(box, threshold) - top}
      />
      {[0, 0.25, 0.5, 0.75, 1].map((p) => (
        <g key={p}>
          <path className={p === 0 ? 'baseline' : 'gridline'} d={across(p)} />
          <text className="note end" x={left - 6} y={heightIn(box, p)}>
            {percent(p)}
          </text>
        </g>
      ))}
      <path className="line threshold" d={across(threshold)} />
      <text className="note middle" transform={`translate(7 ${heightIn(box, 0.5)}) rotate(-90)`}>
        {title}
      </text>
    </g>
  );
}

/** Whether to write a number along an axis, given the room that each one has. */
export function isNumbered(number: number, room: number): boolean {
  return (
    number %
      ([1, 2, 5, 10, 20, 50, 100].find((every) => every * room >= (every > 1 ? 26 : 20)) ?? 200) ===
    0
  );
}

/** A horizontal axis that counts from `first` to `last`, below the height `y`. */
export function CountAxis(props: {
  readonly first: number;
  readonly last: number;
  readonly x: (count: number) => number;
  readonly y: number;
  readonly title: string;
}): ReactElement {
  const { first, last, x, y, title } = props;
  const counts = Array.from({ length: last + 1 - first }, (_, t) => first + t);
  return (
    <g>
      {counts
        .filter((t) => isNumbered(t, x(1) - x(0)))
        .map((t) => (
          <text key={t} className="note middle" x={x(t)} y={y + 12}>
            {t}
          </text>
        ))}
      <text className="note middle" x={x((first + last) / 2)} y={y + 29}>
        {title}
      </text>
    </g>
  );
}
