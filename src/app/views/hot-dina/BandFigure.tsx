import type { Data, LayoutAxis } from 'plotly.js';
import { useMemo, type ReactElement } from 'react';
import type { Band } from '../../../core/analysis/evaluation/curves.ts';
import type { Evaluation } from '../../../core/analysis/xu-mostow/evaluation.ts';
import { REFERENCE_LINE, series } from '../../plot/colours.ts';
import { Plot } from '../../plot/Plot.tsx';
import type { Table } from '../../plot/table.ts';
import { axis, band } from '../../plot/traces.ts';
import { count, percent, sentences, whole } from '../../ui/format.ts';
import { useSize } from '../../ui/use-size.ts';

/** Xu & Mostow 2014, Figures 2, 3 and 4, each with the model that the paper sets against HOT-DINA. */
const FIGURES = {
  byStep: {
    title: 'Accuracy by test step',
    xTitle: 'Student’s test step',
    lowest: 'On the first test step',
    rival: 'weakest-kt',
    models: ['hot-dina', 'weakest-kt', 'kt-per-student', 'majority'],
  },
  bySkillData: {
    title: 'Accuracy by a skill’s training data',
    xTitle: 'Training answers on the step’s skills',
    lowest: 'On the least trained skills',
    rival: 'weakest-kt',
    models: ['hot-dina', 'weakest-kt', 'majority'],
  },
  byStudentData: {
    title: 'Accuracy by a student’s training data',
    xTitle: 'Training answers from the student',
    lowest: 'On the least trained students',
    rival: 'kt-per-student',
    models: ['hot-dina', 'kt-per-student', 'majority'],
  },
};

interface Props {
  readonly evaluation: Evaluation;
  readonly of: keyof typeof FIGURES;
}

interface Curve {
  readonly name: string;
  readonly model: string;
  /** The row's place, which fixes its colour in every figure. */
  readonly place: number;
  readonly bands: readonly Band[];
}

const spanOf = ({ first, last }: Band): string =>
  first === last ? whole(first) : `${whole(first)}–${whole(last)}`;

function tracesOf(curves: readonly Curve[], compared: readonly Curve[]): Data[] {
  const places = (bands: readonly Band[]): number[] => [...bands.keys()];
  return [
    ...compared.map(({ bands, place }) => band(places(bands), bands, series(place).colour)),
    ...curves.map(({ name, model, place, bands }): Data => {
      const { colour, symbol } = series(place);
      const baseline = model === 'majority';
      return {
        name,
        x: places(bands),
        y: bands.map(({ share }) => share),
        text: bands.map(
          (own) => `${spanOf(own)} (${count(Math.round(own.count), 'answer')} a split)`,
        ),
        hovertemplate: '%{text}: %{y:.1%}',
        mode: baseline && bands.length > 1 ? 'lines' : 'lines+markers',
        line: baseline ? REFERENCE_LINE : { color: colour, width: 2 },
        marker: { symbol, size: 6 },
      };
    }),
    ...curves.slice(0, 1).map(({ bands }): Data => ({
      type: 'bar',
      yaxis: 'y2',
      x: places(bands),
      y: bands.map((own) => own.count),
      marker: { color: 'var(--line-strong)' },
      hovertemplate: '%{y:,.0f} answers a split<extra></extra>',
      showlegend: false,
    })),
  ];
}

function sentenceOf(lowest: string, [own, rival]: readonly Curve[]): string {
  if (!rival) return 'Too few of the models could be fitted to compare them.';
  const apart = own.bands.filter(
    ({ low, high }, i) => low > rival.bands[i].high || high < rival.bands[i].low,
  );
  return `${lowest}, HOT-DINA gets ${percent(own.bands[0].share)} right and ${rival.name.replace('P', 'p')} ${percent(rival.bands[0].share)}. Their 95% bands overlap at ${own.bands.length - apart.length} of ${count(own.bands.length, 'point')}.`;
}

/** The pixels that the axes and margins take, and that a character of a tick does. */
const [MARGINS, LETTER] = [110, 7.5];

/** A span takes two lines where one is too wide, and ticks are left out where two are. */
function ticksOf(bands: readonly Band[], width: number): Partial<LayoutAxis> {
  const letters = Math.max(1, (width - MARGINS) / bands.length / LETTER);
  const spans = bands.map(spanOf);
  const needed = (texts: readonly string[]): number =>
    Math.max(1, ...texts.flatMap((text) => text.split('\n').map(({ length }) => length)));
  const texts = needed(spans) <= letters ? spans : spans.map((span) => span.replace('–', '–\n'));
  const every = Math.ceil(needed(texts) / letters);
  const tickvals = [...bands.keys()].filter((at) => at % every === 0);
  return { tickvals, ticktext: tickvals.map((at) => texts[at]), tickangle: 0 };
}

/** Below this many pixels the legend takes a line for each model. */
const NARROW = 440;

export function BandFigure({ evaluation, of }: Props): ReactElement {
  const [frame, { width }] = useSize<HTMLDivElement>();
  const plot = useMemo(() => {
    const { title, xTitle, lowest, rival, models } = FIGURES[of];
    const curves = evaluation.rows.flatMap(
      ({ name, settings: { model }, scores }, place): Curve[] =>
        scores && models.includes(model) ? [{ name, model, place, bands: scores[of] }] : [],
    );
    const compared = curves.filter(({ place, model }) => place === 0 || model === rival);
    const { splits, planned } = evaluation;
    const bands = curves[0]?.bands ?? [];
    const table = (): Table => ({
      columns: ['Model', xTitle, 'Answers a split', 'Accuracy', 'Interval from', 'Interval to'],
      rows: curves.flatMap((curve) =>
        curve.bands.map((own) => [
          curve.name,
          spanOf(own),
          own.count,
          own.share,
          own.low,
          own.high,
        ]),
      ),
    });
    return {
      title,
      table,
      sentence: sentences(
        splits < planned && `Unfinished: this is ${splits} of ${planned} splits.`,
        sentenceOf(bands.length > 1 || of === 'byStep' ? lowest : 'Overall', compared),
      ),
      traces: tracesOf(curves, compared),
      layout: {
        xaxis: axis(xTitle, { ...ticksOf(bands, width), anchor: 'y2', showgrid: false }),
        yaxis: axis('Predicted correctly', { tickformat: '.0%', domain: [0.24, 1] }),
        yaxis2: axis('Answers', { domain: [0, 0.17], nticks: 3 }),
      },
    };
  }, [evaluation, of, width]);
  const height = width < NARROW ? 27 : of === 'byStep' ? 20 : 23;
  return (
    <div ref={frame} className="stack stretch">
      <Plot {...plot} height={height} />
    </div>
  );
}
