import type { Data } from 'plotly.js';
import { memo, useDeferredValue, type ReactElement } from 'react';
import type { RuleCurve, TradeOff as Curves } from '../../../core/analysis/tutor/scenario.ts';
import { RULE_KINDS, type RuleKind } from '../../../core/models/stopping.ts';
import { series, SURFACE, TRUTH_LINE } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { Card } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { capitalised, decimal, list, percent, sentences } from '../../ui/format.ts';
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

function traceOf(kind: RuleKind, { points }: RuleCurve) {
  return {
    type: 'scatter',
    x: points.map(({ overPractice }) => overPractice),
    y: points.map(({ tooEarly }) => tooEarly),
    text: points.map(({ level }) => capitalised(ruleName({ kind, level }))),
    customdata: points.map(({ unfinished }) => unfinished),
    hovertemplate:
      '%{text}<br>%{y:.1%} too early, %{x:.1f} over-practice<br>%{customdata:.1%} never finish<extra></extra>',
  } as const;
}

const TradeOffPlot = memo(function TradeOffPlot({ found, values }: Found<Curves>) {
  const { curves, ideal } = found;
  const traces = RULE_KINDS.map((kind, i): Data => {
    const { colour, symbol } = series(i);
    return {
      ...traceOf(kind, curves[kind]),
      mode: 'lines+markers',
      name: KINDS[kind],
      // These two often agree, so one must show through the other.
      line: { color: colour, dash: kind === 'average' ? 'dot' : 'solid' },
      marker: { symbol, size: 7 },
    };
  });
  if (ideal) {
    traces.push({
      ...traceOf('threshold', ideal),
      mode: 'lines',
      name: 'Threshold, ideal values',
      line: TRUTH_LINE,
    });
  }
  const chosen = RULE_KINDS.map((kind) => curves[kind].chosen);
  const colours = chosen.map((_, i) => series(i).colour);
  traces.push({
    type: 'scatter',
    mode: 'text+markers',
    x: chosen.map(({ overPractice }) => overPractice),
    y: chosen.map(({ tooEarly }) => tooEarly),
    text: chosen.map(({ level }) => String(level)),
    textposition: 'top right',
    textfont: { color: colours, size: 14 },
    marker: { color: colours, size: 16, line: { color: SURFACE, width: 2 } },
    cliponaxis: false,
    hoverinfo: 'skip',
    showlegend: false,
  });
  // The plot ends a little past the chosen rules, in steps, so that it holds still under a slider.
  const end = (measure: 'tooEarly' | 'overPractice', step: number): number[] => {
    const furthest = Math.max(...chosen.map((point) => point[measure]));
    const top = step * Math.max(2, Math.ceil((1.05 * furthest) / step));
    return [-0.03 * top, top];
  };
  return (
    <Plot
      id="trade-off"
      wide
      title="Stopping too early against over-practice"
      sentence={sentenceOf(found, values)}
      height={25}
      traces={traces}
      layout={{
        xaxis: axis('Over-practice (problems per student)', { range: end('overPractice', 5) }),
        yaxis: axis(MEASURES.tooEarly, { range: end('tooEarly', 0.1), tickformat: '.0%' }),
      }}
    />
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
