import { useId, type ReactElement, type ReactNode } from 'react';
import { Figure, type FigureProps } from '../../plot/Figure.tsx';
import { percent } from '../../ui/format.ts';
import { AXIS_WIDTH, CountAxis, heightIn } from '../trace/draw/axes.tsx';
import { Drawing } from '../trace/draw/Drawing.tsx';
import { layOutLegend } from '../trace/draw/legend.tsx';
import type { Point } from '../trace/draw/marks.tsx';

export interface Series {
  /** Its class in the style sheet. `bars` are drawn as bars, and `truth` without dots. */
  readonly kind: string;
  readonly label: string;
  readonly points: readonly { readonly x: number; readonly y: number; readonly text?: string }[];
}

interface Props extends FigureProps {
  readonly sentence: string;
  readonly series: readonly Series[];
  /** A count across, and a share upwards from 0. */
  readonly across: { readonly title: string; readonly from: number; readonly to: number };
  readonly up: { readonly title: string; readonly to: number };
  /** Marks to lay over the series. */
  readonly children?: (place: (x: number, y: number) => Point) => ReactNode;
}

/** Room for a dot that lies on the edge. */
const BLEED = 6;

/** Curves drawn by hand, which follow a slider in less time than Plotly takes to redraw. */
export function Chart({ series, across, up, children, ...figure }: Props): ReactElement {
  const clip = useId();
  const table = () => ({
    columns: ['Series', 'Point', across.title, up.title],
    rows: series.flatMap(({ label, points }) =>
      points.map(({ x, y, text }) => [label, text ?? '', x, y]),
    ),
  });
  const step = up.to > 0.5 ? 0.2 : up.to > 0.3 ? 0.1 : 0.05;
  const ticks = Array.from({ length: Math.floor(up.to / step + 1.001) }, (_, i) => i * step);
  return (
    <Figure {...figure} wide table={table}>
      <Drawing className="tutor-chart" label={figure.sentence}>
        {({ width, height }) => {
          const { legend, height: head } = layOutLegend(series, width);
          const box = { left: AXIS_WIDTH, right: width - 12, top: head + 16, bottom: height - 40 };
          const unit = (box.right - box.left) / (across.to - across.from);
          const place = (x: number, y: number): Point => [
            box.left + (x - across.from) * unit,
            heightIn(box, y / up.to),
          ];
          const draw = ({ kind, points }: Series): ReactElement => {
            const placed = points.map(({ x, y }) => place(x, y));
            if (kind === 'bars') {
              const bars = placed.map(
                ([x, y]) => `M${x - 0.4 * unit} ${y}h${0.8 * unit}V${box.bottom}h${-0.8 * unit}z`,
              );
              return <path className="block" d={bars.join('')} />;
            }
            return (
              <>
                <polyline className={`line ${kind}`} points={placed.join(' ')} />
                {kind !== 'truth' &&
                  placed.map(([x, y], i) => (
                    <circle key={i} className="block" cx={x} cy={y} r={Math.min(4, unit / 2)}>
                      <title>{points[i].text ?? percent(points[i].y)}</title>
                    </circle>
                  ))}
              </>
            );
          };
          return (
            <>
              {legend}
              <clipPath id={clip}>
                <rect x={0} y={box.top - BLEED} width={box.right + BLEED} height={height} />
              </clipPath>
              {ticks.map((share) => (
                <g key={share} transform={`translate(0 ${place(0, share)[1]})`}>
                  <path
                    className={share ? 'gridline' : 'baseline'}
                    d={`M${box.left} 0H${box.right}`}
                  />
                  <text className="note end" x={box.left - 6}>
                    {percent(share)}
                  </text>
                </g>
              ))}
              <text
                className="note middle"
                transform={`translate(7 ${heightIn(box, 0.5)}) rotate(-90)`}
              >
                {up.title}
              </text>
              <CountAxis
                first={Math.ceil(across.from)}
                last={Math.floor(across.to)}
                x={(x) => place(x, 0)[0]}
                y={box.bottom + 3}
                title={across.title}
              />
              {series.map((one) => (
                <g key={one.kind} className={one.kind} clipPath={`url(#${clip})`}>
                  {draw(one)}
                </g>
              ))}
              {children?.(place)}
            </>
          );
        }}
      </Drawing>
    </Figure>
  );
}
