/** The layers of the belief plot. */
import type { ReactElement } from 'react';
import type { WorkedStep } from '../../../../core/hmm/worked-steps.ts';
import { luckOf } from '../beliefs.ts';
import { answerWord } from '../wording.ts';
import { isNumbered } from './axes.tsx';
import type { BeliefLayout } from './belief-layout.ts';
import { answerMark, Arrow, lineThrough, type Point } from './marks.tsx';

/** A belief's whole course: the prior, then for each answer the belief when seen and after. */
export function courseOf(prior: number, steps: readonly WorkedStep[]): number[] {
  return [prior, ...steps.flatMap(({ seen, after }) => [seen, after])];
}

interface CourseProps {
  readonly layout: BeliefLayout;
  readonly course: readonly number[];
}

function pointsOf({ layout, course }: CourseProps): Point[] {
  return course.map((belief, i) => layout.at(Math.floor(i / 2), belief));
}

export function PinnedCourse(props: CourseProps): ReactElement {
  const points = pointsOf(props);
  const [x, y] = points[points.length - 1];
  return (
    <g>
      <path className="line pinned" d={lineThrough(points)} />
      <rect className="pinned-end" x={x - 4} y={y - 4} width={8} height={8} />
    </g>
  );
}

/** Evidence moves the belief straight up or down, and learning carries it to the next answer. */
export function Course(props: CourseProps): ReactElement {
  const { layout } = props;
  const points = pointsOf(props);
  const [first, last] = [points[0], points[points.length - 1]];
  const thin = layout.column < 20;
  const turns = Array.from({ length: (points.length - 1) / 2 }, (_, t) =>
    points.slice(2 * t, 2 * t + 3),
  );

  return (
    <g data-thin={thin}>
      <path className="belief-area" d={`${lineThrough(points)}V${layout.bottom}H${first[0]}Z`} />
      <path
        className="line learn"
        d={turns.map(([, seen, after]) => lineThrough([seen, after])).join('')}
      />
      {turns.map(([before, seen], t) => (
        <g key={t}>
          <Arrow className="evidence" from={before} to={seen} width={thin ? 1.5 : 3} />
          <circle
            className={t === 0 ? 'dot prior' : 'dot'}
            cx={before[0]}
            cy={before[1]}
            r={thin ? 2 : 4.5}
          />
        </g>
      ))}
      <circle className="dot now" cx={last[0]} cy={last[1]} r={7} />
    </g>
  );
}

/** Names the first belief, on the side away from its arrow, and the present one. */
export function EndLabels(
  props: CourseProps & { readonly now: string; readonly mastered: boolean },
): ReactElement {
  const { layout, course, now, mastered } = props;
  const points = pointsOf(props);
  const [[firstX, firstY], [x, y]] = [points[0], points[points.length - 1]];
  const priorY = firstY + (course[1] > course[0] ? 15 : -14);

  return (
    <g>
      {course.length > 1 &&
        layout.column > 28 &&
        priorY > layout.top &&
        priorY < layout.bottom - 6 && (
          <text className="note middle strong halo prior" x={firstX} y={priorY}>
            Prior
          </text>
        )}
      <g className="pill" transform={`translate(${x + 40} ${Math.min(y, layout.bottom - 8)})`}>
        <rect x={-30} y={-13} width={60} height={26} rx={13} />
        <text className="middle">{now}</text>
        {mastered && (
          <text className="note middle strong halo knows" y={23}>
            mastered
          </text>
        )}
      </g>
    </g>
  );
}

/** The hidden state, which is all or nothing. */
export function Truth({
  layout,
  known,
}: {
  readonly layout: BeliefLayout;
  readonly known: readonly boolean[];
}): ReactElement {
  const points = known.flatMap((state, t) =>
    [-0.5, 0.5].map((side) => layout.at(t + side, Number(state))),
  );
  return <path className="line truth" d={lineThrough(points)} />;
}

/** In a narrower column, a guess or a slip is marked by its first letter. */
export const WORD_WIDTH = 38;
/** In a narrower column, the letters go above and below the tiles by turns, clear of the numbers. */
const LETTER_WIDTH = 14;

interface TileProps {
  readonly layout: BeliefLayout;
  readonly steps: readonly WorkedStep[];
  /** Where given, lucky guesses and slips are named. */
  readonly known?: readonly boolean[];
}

/** The answers along the foot of the plot, and a blank for the next. */
export function AnswerAxis({ layout, steps, known }: TileProps): ReactElement {
  const { tile, tileY, column } = layout;
  const staggered = column < LETTER_WIDTH;
  const square = (t: number): Record<string, number> => ({
    x: layout.at(t, 0)[0] - tile / 2,
    y: tileY - tile / 2,
    width: tile,
    height: tile,
    rx: tile / 4,
  });
  return (
    <g>
      <text className="note end" x={layout.left - 6} y={tileY}>
        Answer
      </text>
      {steps.map(({ correct }, t) => {
        const [x] = layout.at(t, 0);
        const luck = known && luckOf(correct, known[t]);
        return (
          <g key={t}>
            <g className={`tile ${answerWord(correct)}`} data-thin={tile < 12}>
              <rect {...square(t)} />
              <path d={answerMark(correct, [x, tileY], Math.max(2, tile / 5))} />
            </g>
            {luck && (
              <text
                className={`note middle strong ${luck}`}
                x={x}
                y={tileY + (staggered ? (t % 2 ? 12 : -12) : 28)}
              >
                {column < WORD_WIDTH ? luck[0] : luck}
              </text>
            )}
            {(staggered || !luck) && isNumbered(t + 1, column) && (
              <text className="note middle" x={x} y={tileY + 28}>
                {t + 1}
              </text>
            )}
          </g>
        );
      })}
      <rect className="tile-next" {...square(steps.length)} />
      {tile > 16 && (
        <text className="note middle" x={layout.at(steps.length, 0)[0]} y={tileY}>
          ?
        </text>
      )}
    </g>
  );
}
