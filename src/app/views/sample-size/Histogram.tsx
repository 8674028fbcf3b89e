import type { Data, Layout } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import { extent } from 'simple-statistics';
import { KT_NAMES, type KtName } from '../../../core/hmm/values.ts';
import {
  approximationWarnings,
  precisionOf,
  sdAt,
} from '../../../core/analysis/coetzee/analytic.ts';
import { BASELINE } from '../../../core/analysis/coetzee/design.ts';
import {
  binShares,
  normalDensity,
  type Distribution,
} from '../../../core/analysis/coetzee/shape.ts';
import { INK, parameterColour, tint, TRUTH_LINE } from '../../plot/colours.ts';
import { Figures } from '../../plot/Figure.tsx';
import { Plot } from '../../plot/Plot.tsx';
import { axis } from '../../plot/traces.ts';
import { useSetting } from '../../state/settings.ts';
import {
  AnalyticMethod,
  ClassControls,
  ProtocolControls,
  TruthControls,
} from '../../studies/controls.tsx';
import { isPaperDesign, QUANTITIES, usePopulation } from '../../studies/fields.ts';
import { byProtocol, useExperiments } from '../../studies/protocols.ts';
import { describeSpread, type Fitted } from '../../studies/sentences.ts';
import { useSweep, type Summarise, type Swept } from '../../studies/use-sweep.tsx';
import { Card, Results } from '../../ui/containers.tsx';
import { Control } from '../../ui/Control.tsx';
import { DataTable } from '../../ui/DataTable.tsx';
import { decimal, significant } from '../../ui/format.ts';
import { Notice } from '../../ui/Notice.tsx';
import { settings } from './settings.ts';

const summarise: Summarise<Distribution> = (estimates, _, runner) =>
  runner.run('distributionOf', estimates);

const BINS = 41;
const CURVE_POINTS = 200;
/** Coetzee 2014, Figure 1. */
const PUBLISHED_ROW = ['Learn', 'as published', '0.2', '0.2000', '0.01121', '–', '–', '< 0.0002'];

export function HistogramControls(): ReactElement {
  return (
    <>
      <Control of={settings.parameter} look="buttons" />
      <TruthControls />
      <ClassControls>
        <Control of={settings.students} />
      </ClassControls>
      <ProtocolControls>
        <Control of={settings.replicates} />
      </ProtocolControls>
    </>
  );
}

const pValue = (p: number | undefined): string =>
  p !== undefined && p < 1e-4 ? '< 0.0001' : significant(p, 2);

function histogram(
  cohort: Fitted,
  parameter: KtName,
  summary: Distribution,
  [low, high]: number[],
) {
  const width = (high - low) / BINS;
  const shares = binShares(summary.estimates[parameter], low, high, BINS);
  const x = Array.from(
    { length: CURVE_POINTS + 1 },
    (_, i) => low + (i * (high - low)) / CURVE_POINTS,
  );
  const normal = x.map(
    (at) => width * normalDensity(at, summary.mean[parameter], summary.sd[parameter]),
  );
  const top = 1.1 * Math.max(...shares);
  const truth = cohort.truth[parameter];
  const traces: Data[] = [
    {
      type: 'bar',
      name: 'Estimates',
      x: shares.map((_, bin) => low + (bin + 0.5) * width),
      y: shares,
      marker: { color: tint(parameterColour(QUANTITIES[parameter]), 0.8) },
      hovertemplate: '%{x:.4r}: %{y:.1%}<extra></extra>',
    },
    {
      type: 'scatter',
      mode: 'lines',
      name: 'Normal curve',
      x,
      y: normal,
      line: { color: INK, width: 2 },
      hoverinfo: 'skip',
    },
    {
      type: 'scatter',
      mode: 'lines',
      name: 'True value',
      x: [truth, truth],
      y: [0, top],
      line: TRUTH_LINE,
      hoverinfo: 'skip',
    },
  ];
  const layout: Partial<Layout> = {
    xaxis: axis(`Estimate of ${parameter}`, { range: [low - width / 2, high + width / 2] }),
    yaxis: axis('Share of classes', { tickformat: '.0%', range: [0, top] }),
    bargap: 0.08,
  };
  return { traces, layout, sentence: describeSpread(cohort, parameter, summary) };
}

function Spreads({ swept }: { readonly swept: Swept<Distribution> }): ReactElement {
  const parameter = useSetting(settings.parameter);
  const { plots, rows, warnings } = useMemo(() => {
    const [cohort] = swept.experiments;
    const { unitSd } = precisionOf(cohort);
    const analytic = sdAt(cohort, unitSd);
    const done = byProtocol(swept.experiments, swept.summaries).flatMap(
      ({ summaries: [summary], ...fits }) => (summary ? [{ ...fits, summary }] : []),
    );
    // The panels share their bins, so that a narrower spread looks narrower.
    const [least, most] = extent([
      cohort.truth[parameter],
      ...done.flatMap(({ summary }) => extent(summary.estimates[parameter])),
    ]);
    const span = [least, Math.max(most, least + 1e-4)];
    const table = done.flatMap(({ label, summary }) =>
      KT_NAMES.map((name) => {
        const { skew, normality } = summary.shape[name];
        return [
          QUANTITIES[name].label,
          label,
          significant(cohort.truth[name], 4),
          decimal(summary.mean[name], 4),
          significant(summary.sd[name], 4),
          significant(analytic[name], 4),
          decimal(skew, 3),
          pValue(normality),
        ];
      }),
    );
    const published = cohort.students === 1000 && isPaperDesign(cohort, BASELINE);
    return {
      plots: done.map(({ label, protocol, summary }) => ({
        label,
        ...histogram({ ...cohort, protocol }, parameter, summary, span),
      })),
      rows: published ? [...table, PUBLISHED_ROW] : table,
      warnings: approximationWarnings(cohort, unitSd),
    };
  }, [swept, parameter]);
  return (
    <>
      <Figures>
        {plots.map(({ label, ...plot }) => (
          <Plot
            id="histogram"
            key={label}
            {...plot}
            title={`Estimates of ${parameter}, with ${label}`}
            height={24}
            wide={plots.length === 1}
          />
        ))}
        {plots.length > 0 && (
          <Card id="histogram-table" title="All four parameters">
            <DataTable
              label="The spread of each estimate"
              columns={[
                'Parameter',
                'Fits',
                'True',
                'Mean',
                'Sd',
                'Analytic sd',
                'Skew',
                'Normality p',
              ]}
              rows={rows}
              textColumns={2}
            />
          </Card>
        )}
      </Figures>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

export function Histogram(): ReactElement {
  const population = usePopulation();
  const students = useSetting(settings.students);
  const cohorts = useMemo(() => [{ ...population, students }], [population, students]);
  const { job, status } = useSweep(
    useExperiments(cohorts, useSetting(settings.replicates)),
    summarise,
  );
  return (
    <>
      {status}
      {job.value && (
        <Results stale={job.stale}>
          <Spreads swept={job.value} />
        </Results>
      )}
      <AnalyticMethod />
    </>
  );
}
