import type { ReactElement, ReactNode } from 'react';
import { mean } from 'simple-statistics';
import { Figure } from '../../plot/Figure.tsx';
import { count, decimal, percent } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { masteryTime } from './beliefs.ts';
import { lagOf, type ClassProps } from './class.ts';
import { hasMarks, Panel } from './draw/ClassPanel.tsx';
import { Drawing } from './draw/Drawing.tsx';
import { answerWord, noiseWarning, some } from './wording.ts';

function sentenceOf({ values: { threshold, reveal }, members, shown }: ClassProps): string {
  const calls = members.map(({ beliefs, known }) => ({
    known,
    at: masteryTime(beliefs.slice(0, shown + 1), threshold),
  }));
  const called = calls.filter(({ at }) => at >= 0);
  const belief = `After ${count(shown, 'answer')}, the tutor has called mastery, at ${percent(threshold)}, for ${called.length} of the ${members.length} students.`;
  if (!reveal) return `${belief} Reveal the truth to see whether it was right.`;
  const early = called.filter(({ known, at }) => !known[at]).length;
  const waiting = calls.filter(({ known, at }) => at < 0 && known[shown]).length;
  const lags = members.flatMap((member) => {
    const lag = lagOf(member, threshold, shown);
    return lag?.called ? lag.to - lag.from : [];
  });
  const late =
    lags.length > 0 ? ` Its right calls lag by ${decimal(mean(lags), 1)} answers on average.` : '';
  return `${belief} In truth it called ${some(early, 'student')} too soon, and is holding back ${some(waiting, 'student')} with the skill.${late}`;
}

const SIDE = 20;
const GAP = 16;
const HEAD = 24;
const FOOT = 56;

/** Every student's belief after every answer, beside what they truly knew. */
export function ClassGrid(props: ClassProps & { readonly controls: ReactNode }): ReactElement {
  const { values, members, shown, controls } = props;
  const sentence = sentenceOf(props);
  const warning = noiseWarning(values);
  return (
    <Figure
      id="class-grid"
      wide
      title="Belief beside truth"
      controls={controls}
      sentence={sentence}
      table={() => ({
        columns: [
          'Student',
          'Answer',
          'Outcome',
          'Belief before',
          ...(values.reveal ? ['Truly known'] : []),
        ],
        rows: members.flatMap(({ number, answers, beliefs, known }) =>
          answers
            .slice(0, shown)
            .map((correct, t) => [
              number,
              t + 1,
              answerWord(correct),
              beliefs[t],
              ...(values.reveal ? [known[t] ? 'yes' : 'no'] : []),
            ]),
        ),
      })}
    >
      <Drawing className="class-grid" label={sentence}>
        {({ width, height }) => {
          const half = (width - SIDE - GAP) / 2;
          const [left, right] = [SIDE, SIDE + half + GAP].map((x) => ({
            left: x,
            right: x + half,
            top: HEAD,
            bottom: height - FOOT,
          }));
          return (
            <>
              <text
                className="note middle"
                transform={`translate(7 ${(height + HEAD - FOOT) / 2}) rotate(-90)`}
              >
                Students, first to master on top
              </text>
              {hasMarks(props, left) && (
                <text className="note middle" x={(width + SIDE) / 2} y={height - 8}>
                  × wrong answer{'\u2003'}● mastery first called
                  {values.reveal && (
                    <>
                      {'\u2003'}
                      <tspan className="lag-key">▬</tspan> lag
                    </>
                  )}
                </text>
              )}
              <Panel {...props} box={left} kind="knows" levelOf={({ beliefs }, t) => beliefs[t]} />
              <Panel
                {...props}
                box={right}
                kind="truth"
                levelOf={values.reveal ? ({ known }, t) => Number(known[t]) : undefined}
              />
            </>
          );
        }}
      </Drawing>
      {warning && <Notice tone="warning">{warning}</Notice>}
    </Figure>
  );
}
