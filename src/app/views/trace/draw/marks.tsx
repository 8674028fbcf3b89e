/** The marks that the Trace view's drawings share. */
import type { ReactElement } from 'react';

export type Point = readonly [x: number, y: number];

export function lineThrough(points: readonly Point[]): string {
  return points.map(([x, y], i) => `${i ? 'L' : 'M'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
}

interface ArrowProps {
  readonly from: Point;
  readonly to: Point;
  /** The control point of a curved arrow. */
  readonly via?: Point;
  readonly width: number;
  readonly className: string;
}

/** Drawn in the current colour. The head shrinks with an arrow that is too short for it. */
export function Arrow({ from, to, via = from, width, className }: ArrowProps): ReactElement | null {
  const [dx, dy] = [to[0] - via[0], to[1] - via[1]];
  const length = Math.hypot(dx, dy);
  if (length < 1) return null;
  const head = Math.min(6 + 1.4 * width, length);
  const [x, y] = [(head * dx) / length, (head * dy) / length];
  const neck = [to[0] - x, to[1] - y];
  const barbs = [0.55, -0.55].map((side): Point => [neck[0] + side * y, neck[1] - side * x]);
  return (
    <g className={`arrow ${className}`}>
      <path d={`M${from.join()}Q${via.join()} ${neck.join()}`} strokeWidth={width} />
      <polygon points={[to, ...barbs].join(' ')} />
    </g>
  );
}

/** A tick or a cross, as path data. */
export function answerMark(correct: number, [x, y]: Point, r: number): string {
  if (correct) return `M${x - r} ${y}l${0.7 * r} ${0.75 * r}l${1.3 * r} ${-1.5 * r}`;
  const side = 1.6 * r;
  return `M${x - side / 2} ${y - side / 2}l${side} ${side}m0 ${-side}l${-side} ${side}`;
}
