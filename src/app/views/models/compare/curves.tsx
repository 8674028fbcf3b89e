/** The comparison's plots of several models' forecasts. */
import type { Data, PlotData } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { Scores } from '../../../../core/analysis/evaluation/score.ts';
import { AccuracyByStep, type AccuracyCurve } from '../../../plot/AccuracyByStep.tsx';
import { MUTED, REFERENCE_LINE, series } from '../../../plot/colours.ts';
import { Plot } from '../../../plot/Plot.tsx';
import { axis, errorBars } from '../../../plot/traces.ts';
import { percent, points } from '../../../ui/format.ts';
import { metricNamed, rank, type Metric } from '../metrics.ts';
import type { Scored } from './work.ts';

interface Props {
  readonly rows: readonly Scored[];
  /** Added to the title where only some of the models are drawn. */
  readonly scope: string;
}

/** More curves than this cannot be told apart. */
const MOST_CURVES = 6;

/** The best few rows and the baseline, in their own order so that each keeps its colour when the score changes. */
export function useLeaders(scored: readonly Scored[], metric: Metric): Props {
  return useMemo(() => {
    const rivals = scored.filter(({ baseline }) => !baseline);
    const trailing = rank(rivals, metric).slice(MOST_CURVES);
    return {
      rows: scored.filter((row) => !trailing.includes(row)),
      scope: trailing.length > 0 ? ` (best ${MOST_CURVES})` : '',
    };
  }, [scored, metric]);
}

const DIAGONAL: Partial<PlotData> = {
  x: [0, 1],
  y: [0, 1],
  mode: 'lines',
  line: REFERENCE_LINE,
  hoverinfo: 'skip',
  showlegend: false,
};
const shareAxis = (title: string): object =>
  axis(title, { range: [-0.02, 1.02], tickformat: '.0%' });
const HEIGHT = 22;

export function Steps({ rows, scope }: Props): ReactElement {
  const curves = useMemo(
    () =>
      rows.map(({ name, scores, baseline }): AccuracyCurve => ({
        name,
        byStep: scores.byStep,
        role: baseline ? 'baseline' : undefined,
      })),
    [rows],
  );
  const [{ name, scores }, second] = rank(rows, metricNamed('accuracy'));
  const overall = percent(scores.metrics.accuracy, 1);
  const tied = second && percent(second.scores.metrics.accuracy, 1) === overall;
  const standing = second ? `is ${tied ? 'among ' : ''}the most accurate of these, and ` : '';
  const [first, last] = [scores.byStep[0], scores.byStep[scores.byStep.length - 1]];
  const steps =
    last.first === last.last ? `step ${last.last}` : `steps ${last.first} to ${last.last}`;
  const later = last === first ? '' : ` and ${percent(last.share)} at ${steps}`;
  return (
    <AccuracyByStep
      curves={curves}
      title={`Accuracy by step${scope}`}
      height={HEIGHT}
      sentence={`${name} ${standing}calls ${overall} of answers rightly: ${percent(first.share)} at the first step${later}.`}
    />
  );
}

const CALIBRATION_LAYOUT = {
  xaxis: shareAxis('Forecast chance of a right answer'),
  yaxis: shareAxis('Answers that were right'),
};
const BASELINE_MARK = { colour: MUTED, symbol: 'square-open' } as const;
/** A bin with fewer answers than this is mostly noise. */
const LEAST_BIN = 10;

/** The mean distance between forecasts and outcomes over the bins, weighted by their answers. */
function calibrationError({ calibration }: Scores): number {
  const total = calibration.reduce((sum, bin) => sum + bin.count, 0);
  return calibration.reduce(
    (sum, bin) => sum + (bin.count / total) * Math.abs(bin.share - bin.forecast),
    0,
  );
}

export function Calibration({ rows, scope }: Props): ReactElement {
  const traces = useMemo(
    () => [
      DIAGONAL,
      ...rows.map(({ name, baseline, scores: { calibration } }, at): Data => {
        const full = calibration.filter((bin) => bin.count >= LEAST_BIN);
        const bins = full.length > 0 ? full : calibration;
        const y = bins.map(({ share }) => share);
        const { colour, symbol } = baseline ? BASELINE_MARK : series(at);
        return {
          name,
          mode: baseline ? 'markers' : 'lines+markers',
          x: bins.map(({ forecast }) => forecast),
          y,
          hovertemplate: 'Forecast %{x:.0%}, right %{y:.0%}',
          line: { color: colour, width: 2 },
          marker: { symbol, size: 7 },
          ...(rows.length <= 3 && { error_y: errorBars(y, bins, colour) }),
        };
      }),
    ],
    [rows],
  );
  const [worst] = rows.toSorted((x, y) => calibrationError(y.scores) - calibrationError(x.scores));
  return (
    <Plot
      id="calibration"
      traces={traces}
      title={`Calibration${scope}`}
      layout={CALIBRATION_LAYOUT}
      height={HEIGHT}
      sentence={`Well-calibrated forecasts lie on the diagonal. Those of ${worst.name} lie ${rows.length > 1 ? 'furthest from' : 'off'} it, by ${points(calibrationError(worst.scores))} percentage points on average.`}
    />
  );
}

const ROC_LAYOUT = {
  xaxis: shareAxis('Wrong answers called right'),
  yaxis: shareAxis('Right answers called right'),
};

export function Roc({ rows, scope }: Props): ReactElement {
  const traces = useMemo(
    () => [
      ...rows
        .filter(({ baseline }) => !baseline)
        .map(({ name, scores: { roc } }, at): Data => ({
          name,
          mode: 'lines+markers',
          x: [...roc.falsePositive],
          y: [...roc.truePositive],
          hovertemplate: '%{y:.0%} of right and %{x:.0%} of wrong answers',
          line: { color: series(at).colour, width: 2 },
          marker: { symbol: series(at).symbol, size: 7, maxdisplayed: 6 },
        })),
      // One forecast for every answer ranks them as chance does.
      {
        ...DIAGONAL,
        name: rows.find(({ baseline }) => baseline)?.name ?? 'Chance',
        showlegend: true,
      },
    ],
    [rows],
  );
  const [{ name, scores }] = rank(rows, metricNamed('auc'));
  return (
    <Plot
      id="roc"
      traces={traces}
      title={`ROC curves${scope}`}
      layout={ROC_LAYOUT}
      height={HEIGHT}
      sentence={
        scores.metrics.auc === null
          ? 'An ROC curve needs both right and wrong answers among those held out together.'
          : `${name} gives a right answer a higher forecast than a wrong one ${percent(scores.metrics.auc, 1)} of the time, counting a tie as half. Chance (the diagonal) gives 50%.`
      }
    />
  );
}
