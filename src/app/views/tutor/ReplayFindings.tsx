import type { Data } from 'plotly.js';
import type { ReactElement } from 'react';
import type { Replay as Replayed } from '../../../core/analysis/tutor/replay.ts';
import { wilsonInterval } from '../../../core/math/proportion.ts';
import type { Rule } from '../../../core/models/stopping.ts';
import { REFERENCE_LINE, series } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import { axis, band } from '../../plot/traces.ts';
import { Card, Fold, Stats } from '../../ui/containers.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { count, percent, whole } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { ruleName } from './wording.ts';

const MOST_SHOWN = 15;
/** The curve ends where fewer than this share of its first answers are left. */
const LEAST_SHARE = 0.05;

function AfterPlot({ replay }: { readonly replay: Replayed }): ReactElement {
  const { after, answers, saved, keptRight } = replay;
  const shown = after
    .slice(0, MOST_SHOWN)
    .filter((point) => point.answers >= LEAST_SHARE * after[0].answers);
  const x = shown.map((_, t) => t + 1);
  const y = shown.map((point) => point.right / point.answers);
  const before = keptRight / (answers - saved);
  const { colour } = series(0);
  const traces: Data[] = [
    band(
      x,
      shown.map((point) => wilsonInterval(point.right, point.answers)),
      colour,
    ),
    {
      type: 'scatter',
      mode: 'lines+markers',
      name: 'After the stop',
      x,
      y,
      text: shown.map((point) => count(point.answers, 'answer')),
      line: { color: colour },
    },
    {
      type: 'scatter',
      mode: 'lines',
      name: 'The answers kept',
      x,
      y: x.map(() => before),
      line: REFERENCE_LINE,
    },
  ];
  return (
    <Plot
      id="replay-after"
      wide
      height={18}
      title="How those students then did"
      traces={traces}
      layout={{
        xaxis: axis('Answers after the stop', { dtick: 1 }),
        yaxis: axis('Right answers', { range: [0, 1.03], tickformat: '.0%' }),
      }}
      sentence={`The very next answer was right ${percent(y[0])} of the time${saved < answers ? `, against ${percent(before)} for the answers that the rule would have kept` : ''}.`}
    />
  );
}

export function Findings({
  replay,
  rule,
}: {
  readonly replay: Replayed;
  readonly rule: Rule;
}): ReactElement {
  const { sequences, stopped, answers, saved, savedRight, skills } = replay;
  return (
    <>
      <Card id="replay" title={`If practice had stopped at ${ruleName(rule)}`}>
        <Stats
          stats={[
            {
              label: 'Practice saved',
              value: percent(saved / answers),
              note: `${whole(saved)} of ${count(answers, 'answer')}`,
            },
            {
              label: 'Right afterwards',
              value: percent(savedRight / saved),
              note: 'of the answers saved',
            },
            {
              label: 'Never met the rule',
              value: percent(1 - stopped / sequences),
              note: `${whole(sequences - stopped)} of ${count(sequences, 'student–skill pair')}`,
            },
          ]}
        />
        <Fold title="Skill by skill">
          <DataTable
            label="The replay, skill by skill"
            textColumns={1}
            columns={['Skill', 'Students', 'Met the rule', 'Answers', 'Saved', 'Right afterwards']}
            rows={skills
              .toSorted((x, y) => y.saved - x.saved)
              .map((s) => [
                s.skill,
                s.sequences,
                s.stopped,
                s.answers,
                s.saved,
                percent(s.savedRight / s.saved),
              ])}
          />
        </Fold>
      </Card>
      {saved > 0 ? (
        <AfterPlot replay={replay} />
      ) : (
        <Notice>
          Nobody answered again after meeting this rule, so it would have saved nothing.
        </Notice>
      )}
    </>
  );
}
