import type { ReactElement } from 'react';
import { mean } from 'simple-statistics';
import { workSteps } from '../../../core/hmm/worked-steps.ts';
import { Figure } from '../../plot/Figure.tsx';
import { count, percent, sentences } from '../../ui/format.ts';
import { beliefsOf } from './beliefs.ts';
import type { ClassProps, Member } from './class.ts';
import { AXIS_WIDTH, ChanceAxis, CountAxis, heightIn } from './draw/axes.tsx';
import { Drawing } from './draw/Drawing.tsx';
import { layOutLegend } from './draw/legend.tsx';
import { lineThrough } from './draw/marks.tsx';
import { chance } from './wording.ts';

/** In a larger class the students' lines are fainter, or they would hide the mean. */
const CLEAR_CLASS = 35;

/** Each student's belief, and the class's mean against the share who truly know. */
export function ClassCurves({ values, members, shown }: ClassProps): ReactElement {
  const { pinned, reveal, threshold, steps } = values;
  const meanOf = (courseOf: (member: Member) => readonly number[]): number[] => {
    const courses = members.map(courseOf);
    return Array.from({ length: shown + 1 }, (_, t) => mean(courses.map((course) => course[t])));
  };
  const belief = { kind: 'mean', label: 'Mean belief', points: meanOf(({ beliefs }) => beliefs) };
  const other = pinned && {
    kind: 'pinned',
    label: 'With pinned values',
    points: meanOf(({ answers }) => beliefsOf(pinned.prior, workSteps(pinned, answers))),
  };
  const truth = reveal && {
    kind: 'truth',
    label: 'Share who know',
    points: meanOf(({ known }) => known.map(Number)),
  };
  const curves = [belief, other || [], truth || []].flat();
  const text = sentences(
    `After ${count(shown, 'answer')} the mean belief is ${chance(belief.points[shown])}.`,
    other && `With the pinned values it is ${chance(other.points[shown])}.`,
    truth && `In truth ${percent(truth.points[shown])} of the class know the skill.`,
  );
  return (
    <Figure
      id="class-curve"
      title="The class’s learning curve"
      sentence={text}
      table={() => ({
        columns: ['Answers', ...curves.map(({ label }) => label)],
        rows: belief.points.map((_, t) => [t, ...curves.map(({ points }) => points[t])]),
      })}
    >
      <Drawing className="class-curves" label={text}>
        {({ width, height }) => {
          const { legend, height: top } = layOutLegend(
            [
              { kind: 'member', label: 'A student' },
              ...curves,
              { kind: 'threshold', label: 'Mastery' },
            ],
            width,
          );
          const box = { left: AXIS_WIDTH, right: width - 10, top: top + 12, bottom: height - 38 };
          const column = (box.right - box.left) / steps;
          const through = (points: readonly number[]): string =>
            lineThrough(
              points.slice(0, shown + 1).map((p, t) => [box.left + t * column, heightIn(box, p)]),
            );
          return (
            <>
              {legend}
              <ChanceAxis box={box} title="Belief that they know it" threshold={threshold} />
              <g opacity={Math.min(1, CLEAR_CLASS / members.length)}>
                {members.map(({ number, beliefs }) => (
                  <path key={number} className="line member" d={through(beliefs)} />
                ))}
              </g>
              {curves.map(({ kind, points }) => (
                <path key={kind} className={`line ${kind}`} d={through(points)} />
              ))}
              <CountAxis
                first={0}
                last={steps}
                x={(t) => box.left + t * column}
                y={box.bottom}
                title="Answers so far"
              />
            </>
          );
        }}
      </Drawing>
    </Figure>
  );
}
