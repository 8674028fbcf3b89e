import type { Data } from 'plotly.js';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { shortened } from '../../../../core/text/wording.ts';
import { parameterColour, parameterSymbol } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import type { Table } from '../../../plot/table.ts';
import { axis, errorBars } from '../../../plot/traces.ts';
import { ChoiceInput } from '../../../ui/ChoiceInput.tsx';
import { Card } from '../../../ui/containers.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { capitalised, count, whole } from '../../../ui/format.ts';
import type { Analysis } from '../work.ts';
import {
  describeEstimate,
  groupTable,
  parameterGroups,
  type ParameterGroup,
} from './parameter-groups.ts';

const PAGE = 8;
const LONGEST_LABEL = 22;
/** On a phone, longer names would leave no room for the plot. */
const longestTick = (): number => (innerWidth < 600 ? 12 : LONGEST_LABEL);
/** The share of a row's height over which its parameters are spread. */
const SPREAD = 0.68;

function tracesOf({ specs, rows }: ParameterGroup): Data[] {
  return specs.map((spec, s) => {
    const points = rows.flatMap(({ of, values }, row) =>
      values[s] ? { ...values[s], of, row } : [],
    );
    const x = points.map(({ estimate }) => estimate);
    const colour = parameterColour(spec);
    const intervals = points.map(({ estimate, low = estimate, high = estimate }) => ({
      low,
      high,
    }));
    return {
      name: spec.label,
      mode: 'markers',
      x,
      y: points.map(({ row }) => row + ((s + 0.5) / specs.length - 0.5) * SPREAD),
      text: points.map((point) => `${point.of}: ${describeEstimate(point)}`),
      hovertemplate: '%{text}',
      error_x: errorBars(x, intervals, colour),
      marker: {
        color: colour,
        size: 7,
        symbol: points.map((point) => parameterSymbol(spec) + (point.undetermined ? '-open' : '')),
      },
    };
  });
}

function sentenceFor({ specs, rows }: ParameterGroup): string {
  const all = rows.flatMap(({ of, values }) =>
    values.flatMap((value, s) => (value ? { ...value, of, label: specs[s].label } : [])),
  );
  const unknown = all.filter(({ undetermined }) => undetermined).length;
  if (unknown > 0)
    return `The data cannot determine ${whole(unknown)} of these ${count(all.length, 'value')}, drawn hollow.`;
  const width = ({ low = 0, high = 0 }): number => high - low;
  const widest = all.reduce((x, y) => (width(y) > width(x) ? y : x));
  if (width(widest) === 0) return 'These values were given, so they have no intervals.';
  return `The least certain here is ${widest.label.toLowerCase()} for ${shortened(widest.of, LONGEST_LABEL)}: ${describeEstimate(widest)}.`;
}

function numbersOf({ per, rows }: ParameterGroup): Table {
  return {
    columns: [capitalised(per), 'Parameter', 'Estimate', 'Interval from', 'Interval to'],
    rows: rows.flatMap(({ of, values }) =>
      values.flatMap((v) => (v ? [[of, v.name, v.estimate, v.low ?? null, v.high ?? null]] : [])),
    ),
  };
}

interface Props {
  readonly analysis: Analysis;
  /** The figure that stands beside the plot. */
  readonly children: ReactNode;
}

/** The estimates with their intervals, as a plot of a few rows at a time and a table of all. */
export function Parameters({ analysis: { parameters }, children }: Props): ReactElement {
  const groups = useMemo(() => parameterGroups(parameters), [parameters]);
  const [choice, setChoice] = useState({ label: '', page: 0 });
  const group = groups.find(({ label }) => label === choice.label) ?? groups[0];
  const pages = Math.ceil(group.rows.length / PAGE);
  const page = choice.page < pages ? choice.page : 0;
  const plot = useMemo(() => {
    const shown = { ...group, rows: group.rows.slice(page * PAGE, (page + 1) * PAGE) };
    const layout = {
      xaxis: axis(
        'Estimate and 95% interval',
        group.specs[0].scale === 'probability' ? { range: [-0.02, 1.02] } : {},
      ),
      yaxis: axis(capitalised(group.per), {
        tickvals: shown.rows.map((_, row) => row),
        ticktext: shown.rows.map(({ of }) => shortened(of, longestTick())),
        range: [shown.rows.length - 0.5, -0.5],
        showgrid: false,
        zeroline: false,
      }),
      shapes: shown.rows.slice(1).map(
        (_, row) =>
          ({
            type: 'line',
            xref: 'paper',
            x0: 0,
            x1: 1,
            y0: row + 0.5,
            y1: row + 0.5,
            line: { color: 'var(--line)', width: 1 },
          }) as const,
      ),
    };
    const height = shown.rows.length * group.specs.length > 20 ? 22 : 18;
    return { traces: tracesOf(shown), layout, height, sentence: sentenceFor(shown) };
  }, [group, page]);
  const table = useMemo(() => groupTable(group), [group]);

  const controls = (groups.length > 1 || pages > 1) && (
    <>
      {groups.length > 1 && (
        <ChoiceInput
          label="Show"
          look="list"
          choices={groups.map(({ label }) => ({ value: label, label }))}
          value={group.label}
          onChange={(label) => setChoice({ label, page: 0 })}
        />
      )}
      {pages > 1 && (
        <div className="row pager">
          <button
            type="button"
            className="button small"
            disabled={page === 0}
            onClick={() => setChoice({ label: group.label, page: page - 1 })}
          >
            Previous
          </button>
          <span>
            {page * PAGE + 1}–{Math.min(group.rows.length, (page + 1) * PAGE)} of{' '}
            {whole(group.rows.length)}
          </span>
          <button
            type="button"
            className="button small"
            disabled={page === pages - 1}
            onClick={() => setChoice({ label: group.label, page: page + 1 })}
          >
            Next
          </button>
        </div>
      )}
    </>
  );
  return (
    <>
      <Plot {...plot} title="Parameters" controls={controls} table={() => numbersOf(group)} />
      {children}
      <Card title={`${group.label}, with 95% intervals`}>
        <div className="estimates">
          <DataTable label="Parameter estimates" textColumns={1} {...table} />
        </div>
        <dl className="meanings">
          {group.specs.map(({ name, label, meaning, colour }) => (
            <div key={name}>
              <dt style={{ color: parameterColour({ colour }) }}>{label}</dt> <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </Card>
    </>
  );
}
