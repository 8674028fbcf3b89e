import { useMemo, type ReactElement } from 'react';
import { Plot } from '../../../plot/Plot.tsx';
import { useSettings } from '../../../state/settings.ts';
import { Card, Group } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { count, percent } from '../../../ui/format.ts';
import { Presets } from '../../../ui/Presets.tsx';
import { useSize } from '../../../ui/use-size.ts';
import { settings } from '../settings.ts';
import { blamePlot } from './blame-plot.ts';
import { shareBlame, SKILLS, type Blame } from './blame.ts';

const PRESETS = [
  { label: 'One weak skill', values: { knowsA: 0.9, knowsB: 0.7, knowsC: 0.4, failures: 1 } },
  { label: 'A near tie', values: { knowsA: 0.71, knowsB: 0.7, knowsC: 0.69, failures: 1 } },
  { label: 'Stuck', values: { knowsA: 0.9, knowsB: 0.85, knowsC: 0.8, failures: 4 } },
];

export function BlameControls(): ReactElement {
  return (
    <>
      <Presets settings={settings} presets={PRESETS} />
      <Group title="A step needs three skills">
        <Control of={settings.knowsA} />
        <Control of={settings.knowsB} />
        <Control of={settings.knowsC} />
        <Control of={settings.failures} />
      </Group>
      <Group title="Every skill has">
        <Control of={settings.guess} />
        <Control of={settings.slip} />
        <Control of={settings.learn} />
      </Group>
    </>
  );
}

/** The exact filter keeps its chances just off 0 and 1. */
const CERTAIN = 1 - 1e-6;

function sentenceOf({ before, rules, exact }: Blame): string {
  if (exact.forecast > CERTAIN)
    return 'These values say that the step cannot be failed, so the beliefs after a failure mean nothing.';
  const [worst] = rules
    .flatMap(({ name, after }) =>
      after.map((value, k) => ({ name, value, k, miss: Math.abs(value - exact.after[k]) })),
    )
    .toSorted((x, y) => y.miss - x.miss);
  if (worst.miss < 0.005) return 'Here all four shortcuts agree with the exact filter.';
  const { name, value, k } = worst;
  const [from, to] = [percent(before[k], 1), percent(value, 1)];
  const change =
    from === to ? `it leaves ${SKILLS[k]} at ${to}` : `it takes ${SKILLS[k]} from ${from} to ${to}`;
  return `${name} strays furthest: ${change}, where the exact filter gives ${percent(exact.after[k], 1)}.`;
}

/** Below this many pixels, the rules' names fit only down the side. */
const NARROW = 780;

export function BlameResults(): ReactElement {
  const values = useSettings(settings);
  const [frame, { width }] = useSize<HTMLDivElement>();
  const upright = width >= NARROW;
  const blame = useMemo(() => shareBlame(values), [values]);
  const plot = useMemo(() => blamePlot(blame, upright), [blame, upright]);
  const table = {
    columns: ['Rule', ...SKILLS, 'First forecast', 'Forecast of a retry'],
    rows: blame.rules.map(({ name, after, forecast, retry }) => [name, ...after, forecast, retry]),
  };
  return (
    <div ref={frame} className="stack">
      <Plot
        id="blame"
        {...plot}
        title={`What each rule believes after ${count(values.failures, 'failure')} on the step`}
        sentence={sentenceOf(blame)}
        table={() => table}
        height={upright ? 24 : 33}
      />
      <Card id="blame-table" title="Beliefs and forecasts">
        <DataTable
          label="Beliefs and forecasts"
          columns={table.columns}
          textColumns={1}
          rows={table.rows.map((row) =>
            row.map((cell) => (typeof cell === 'number' ? percent(cell, 1) : cell)),
          )}
        />
        <p className="muted">
          After one failure, Conjunctive KT has each skill exactly right. It forgets that the skills
          now depend on each other (if A was not at fault, B or C probably was), so its forecast of
          a retry can be off, and so can its beliefs after a second failure.
        </p>
      </Card>
    </div>
  );
}
