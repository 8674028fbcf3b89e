import type { ReactElement } from 'react';
import { masteryTime } from '../beliefs.ts';
import { lagOf, type ClassProps, type Member } from '../class.ts';
import { CountAxis, type Box } from './axes.tsx';
import { answerMark } from './marks.tsx';

/** `ends` name the palest and the deepest of the key's `levels`. */
const PANELS = {
  knows: { title: 'Belief', ends: ['0%', '100%'], levels: [0, 1 / 3, 2 / 3, 1] },
  truth: { title: 'Truth', ends: ['no', 'knows'], levels: [0, 1] },
};
const SHADES = 20;
const SMALLEST_MARKED_CELL = 7;

interface PanelProps extends ClassProps {
  readonly box: Box;
  readonly kind: keyof typeof PANELS;
  /** From 0 to 1, after t answers. Without it the panel is covered. */
  readonly levelOf?: (member: Member, t: number) => number;
}

/** Whether the cells are large enough to hold the marks for wrong answers and for mastery. */
export function hasMarks({ values, members }: ClassProps, box: Box): boolean {
  const [column, row] = [
    (box.right - box.left) / (values.steps + 1),
    (box.bottom - box.top) / members.length,
  ];
  return Math.min(column, row) >= SMALLEST_MARKED_CELL;
}

/** Cells of one shade make one path, so that a large class still follows a slider. */
export function Panel(props: PanelProps): ReactElement {
  const { values, members, shown, box, kind, levelOf } = props;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const [column, row] = [width / (values.steps + 1), height / members.length];
  const marked = hasMarks(props, box);
  const seam = marked ? 1 : 0;
  const cells = Array.from({ length: SHADES + 1 }, () => '');
  const marks = [0, 1].map(() => ({ crosses: '', dots: '' }));
  let lags = '';
  members.forEach((member, n) => {
    const lag = values.reveal && marked && lagOf(member, values.threshold, shown);
    if (lag) lags += `M${lag.from * column} ${(n + 0.5) * row - 0.5}H${(lag.to + 0.5) * column}`;
    const called = masteryTime(member.beliefs, values.threshold);
    for (let t = 0; levelOf && t <= shown; t++) {
      const level = levelOf(member, t);
      cells[Math.round(level * SHADES)] +=
        `M${t * column} ${n * row}h${column - seam}v${row - seam}h${seam - column}z`;
      if (!marked) continue;
      const [x, y] = [(t + 0.5) * column - 0.5, (n + 0.5) * row - 0.5];
      const wrong = t < shown && member.answers[t] === 0;
      const onShade = marks[Number(level > 0.7)];
      if (wrong) onShade.crosses += answerMark(0, [x, y], Math.min(column, row, 16) / 3.6);
      if (t === called) onShade.dots += `M${wrong ? x - column / 3 : x} ${y}h0`;
    }
  });
  return (
    <g className={kind} transform={`translate(${box.left} ${box.top})`}>
      <text className="strong" y={-13}>
        {PANELS[kind].title}
      </text>
      {levelOf ? (
        <Key right={width} {...PANELS[kind]} />
      ) : (
        <>
          <rect className="hidden-band" width={width} height={height} rx={10} />
          <text className="note middle caps" x={width / 2} y={height / 2}>
            Hidden
          </text>
        </>
      )}
      {cells.map(
        (d, shade) =>
          d && <path key={shade} className="shade" d={d} fillOpacity={opacityOf(shade / SHADES)} />,
      )}
      {kind === 'knows' && <path className="lag" d={lags} />}
      {marks.map(({ crosses, dots }, deep) => (
        <g key={deep} className="cell-marks" data-deep={deep === 1}>
          <path d={crosses} />
          <path d={dots} strokeWidth={5} strokeLinecap="round" />
        </g>
      ))}
      <CountAxis
        first={1}
        last={values.steps}
        x={(t) => (t - 0.5) * column}
        y={height}
        title="At each answer"
      />
      {column > 26 && (
        <text className="note middle" x={width - column / 2} y={height + 12}>
          end
        </text>
      )}
    </g>
  );
}

const opacityOf = (level: number): number => 0.06 + 0.76 * level;

function Key(props: { readonly right: number } & (typeof PANELS)['truth']): ReactElement {
  const { levels } = props;
  const step = 32 / levels.length;
  return (
    <g transform={`translate(${props.right - 72} -13)`}>
      <text className="note end" x={-4}>
        {props.ends[0]}
      </text>
      {levels.map((level, i) => (
        <rect
          key={level}
          className="shade"
          x={i * step}
          y={-5}
          width={step}
          height={10}
          fillOpacity={opacityOf(level)}
        />
      ))}
      <text className="note" x={36}>
        {props.ends[1]}
      </text>
    </g>
  );
}
