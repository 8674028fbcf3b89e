import { memo, useDeferredValue, type ReactElement } from 'react';
import type { RuleCurve, TradeOff as Curves } from '../../../core/analysis/tutor/scenario.ts';
import { RULE_KINDS, type RuleKind } from '../../../core/models/stopping.ts';
import { Card } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { capitalised, decimal, list, percent, sentences } from '../../ui/format.ts';
import { Chart, type Series } from './Chart.tsx';
import { rulesOf } from './requests.ts';
import type { TabProps, TutorValues } from './settings.ts';
import { Studied, type Found } from './Studied.tsx';
import { tradeOffStudy } from './studies.ts';
import { TutorNotes } from './TutorNotes.tsx';
import { KINDS, MEASURES, problems, ruleName, share } from './wording.ts';

/** The share stopped too early where a curve has this much over-practice, if it gets there. */
function tooEarlyAt({ points }: RuleCurve, overPractice: number): number | undefined {
  const at = points.findIndex((point) => point.overPractice >= overPractice);
  if (at < 1) return undefined;
  const [low, high] = [points[at - 1], points[at]];
  const along = (overPractice - low.overPractice) / (high.overPractice - low.overPractice);
  return low.tooEarly + along * (high.tooEarly - low.tooEarly);
}

function sentenceOf({ curves, ideal }: Curves, values: TutorValues): string {
  const { tooEarly, overPractice, unfinished } = curves.threshold.chosen;
  const rivals = RULE_KINDS.slice(1).flatMap((kind) => {
    const early = tooEarlyAt(curves[kind], overPractice);
    return early === undefined ? [] : `${percent(early)} with a ${KINDS[kind].toLowerCase()}`;
  });
  return sentences(
    `Stopping at ${ruleName(rulesOf(values).threshold)} moves ${share(tooEarly)} on too early, for ${problems(overPractice)} problems of over-practice.`,
    unfinished >= 0.01 && `Another ${share(unfinished)} never finish.`,
    ideal
      ? `With ideal values it would be ${share(ideal.chosen.tooEarly)}, for ${problems(ideal.chosen.overPractice)}.`
      : rivals.length > 0 && `The same over-practice gives about ${list(rivals)}.`,
  );
}

const pointsOf = (kind: RuleKind, { points }: RuleCurve): Series['points'] =>
  points.map(({ level, overPractice, tooEarly, unfinished }) => ({
    x: overPractice,
    y: tooEarly,
    text: `${capitalised(ruleName({ kind, level }))} (${share(unfinished)} never finish)`,
  }));

const TradeOffPlot = memo(function TradeOffPlot({ found, values }: Found<Curves>) {
  const { curves, ideal } = found;
  const series = RULE_KINDS.map((kind, i) => ({
    kind: `series-${i + 1}`,
    label: KINDS[kind],
    points: pointsOf(kind, curves[kind]),
  }));
  if (ideal)
    series.push({
      kind: 'truth',
      label: 'Threshold, ideal values',
      points: pointsOf('threshold', ideal),
    });
  const chosen = RULE_KINDS.map((kind) => curves[kind].chosen);
  // An axis ends a little past the chosen rules, in steps, so that it holds still under a slider.
  const end = (measure: 'tooEarly' | 'overPractice', step: number): number =>
    step *
    Math.max(2, Math.ceil((1.1 * Math.max(...chosen.map((point) => point[measure]))) / step));
  return (
    <Chart
      id="trade-off"
      title="Stopping too early against over-practice"
      sentence={sentenceOf(found, values)}
      series={series}
      across={{
        title: 'Over-practice (problems per student)',
        from: 0,
        to: end('overPractice', 5),
      }}
      up={{ title: MEASURES.tooEarly, to: Math.min(end('tooEarly', 0.1), 1) }}
    >
      {(place) =>
        chosen.map(({ level, overPractice, tooEarly }, i) => (
          <g
            key={i}
            className={`chosen ${series[i].kind}`}
            transform={`translate(${place(overPractice, tooEarly).join()})`}
          >
            <circle r={9} />
            <text className="strong halo" x={7} y={-16}>
              {level}
            </text>
          </g>
        ))
      }
    </Chart>
  );
});

const RuleTable = memo(function RuleTable({ found, values }: Found<Curves>) {
  return (
    <Card id="rule-table" title="The four rules that you chose">
      <DataTable
        label="Outcomes of the chosen rules"
        textColumns={1}
        columns={['Stop at', ...Object.values(MEASURES)]}
        rows={RULE_KINDS.map((kind) => {
          const { chosen } = found.curves[kind];
          return [
            capitalised(ruleName({ kind, level: chosen.level })),
            decimal(chosen.problems),
            share(chosen.tooEarly),
            decimal(chosen.overPractice),
            share(chosen.unfinished),
          ];
        })}
      />
      <TutorNotes values={values} tutor={found.tutor} />
    </Card>
  );
});

/** Under a slider the curves are drawn first, and the table when there is time. */
function TradeOffResults(props: Found<Curves>): ReactElement {
  return (
    <>
      <TradeOffPlot {...props} />
      <RuleTable {...useDeferredValue(props)} />
    </>
  );
}

export function TradeOff({ values }: TabProps): ReactElement {
  return (
    <Studied
      values={values}
      study={tradeOffStudy}
      doing="Trying the rules"
      Show={TradeOffResults}
    />
  );
}
