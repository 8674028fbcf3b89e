import type { ReactElement } from 'react';
import type { TutoredStudent } from '../../../core/analysis/tutor/students.ts';
import { CountAxis } from '../trace/draw/axes.tsx';
import { Drawing } from '../trace/draw/Drawing.tsx';
import { layOutLegend } from '../trace/draw/legend.tsx';
import { answerMark } from '../trace/draw/marks.tsx';

export const ENDINGS = { mastered: 'Mastered', early: 'Too early', unfinished: 'Never finished' };
export type Ending = keyof typeof ENDINGS;

export function endingOf({ stopped, known }: TutoredStudent): Ending {
  if (!stopped) return 'unfinished';
  return known.at(-1) ? 'mastered' : 'early';
}

const SIDE = 20;
const FOOT = 38;
/** Room for the longest of ENDINGS. */
const LABEL = 104;
const FEWEST_COLUMNS = 10;
const SMALLEST_MARKED_CELL = 7;
const SMALLEST_LABELLED_ROW = 10;

const LEGEND = [
  { kind: 'needed', label: 'Still learning' },
  { kind: 'extra', label: 'Already knew: over-practice' },
  { kind: 'miss', label: 'Wrong answer', letter: '×' },
];

interface Props {
  readonly members: readonly TutoredStudent[];
  /** How many problems have been set. */
  readonly shown: number;
  readonly label: string;
}

/** A row of problems for each student. Cells of one kind make one path, to follow a slider. */
export function ClassRows({ members, shown, label }: Props): ReactElement {
  const columns = Math.max(FEWEST_COLUMNS, ...members.map(({ answers }) => answers.length));
  return (
    <Drawing className="class-rows" label={label}>
      {({ width, height }) => {
        const { legend, height: head } = layOutLegend(LEGEND, width);
        const top = head + 6;
        const column = (width - SIDE - LABEL) / columns;
        const row = (height - top - FOOT) / members.length;
        const marked = Math.min(column, row) >= SMALLEST_MARKED_CELL;
        const [across, down] = [column - Number(column > 4), row - 1];
        const paths = { needed: '', extra: '', crosses: '' };
        members.forEach(({ answers, known }, n) => {
          for (const [t, correct] of answers.slice(0, shown).entries()) {
            const [x, y] = [SIDE + t * column, top + n * row];
            paths[known[t] ? 'extra' : 'needed'] += `M${x} ${y}h${across}v${down}h${-across}z`;
            if (correct || !marked) continue;
            paths.crosses += answerMark(
              0,
              [x + across / 2, y + down / 2],
              Math.min(column, row, 16) / 3.6,
            );
          }
        });
        return (
          <>
            {legend}
            <text
              className="note middle"
              transform={`translate(7 ${(top + height - FOOT) / 2}) rotate(-90)`}
            >
              Students, first to finish on top
            </text>
            <path className="needed block" d={paths.needed} />
            <path className="extra block" d={paths.extra} />
            <path className="cell-marks" d={paths.crosses} />
            {members.map((member, n) => {
              const ending = endingOf(member);
              return (
                member.answers.length <= shown && (
                  <g
                    key={n}
                    className={`ending ${ending}`}
                    transform={`translate(${SIDE + member.answers.length * column + 7} ${top + n * row + down / 2})`}
                  >
                    <circle r={ending === 'mastered' ? Math.min(4, row / 2.4) : 4} />
                    {(ending !== 'mastered' || n === 0) && row >= SMALLEST_LABELLED_ROW && (
                      <text className="note strong" x={9}>
                        {ENDINGS[ending]}
                      </text>
                    )}
                  </g>
                )
              );
            })}
            <CountAxis
              first={1}
              last={columns}
              x={(t) => SIDE + (t - 0.5) * column}
              y={height - FOOT}
              title="Problem"
            />
          </>
        );
      }}
    </Drawing>
  );
}
