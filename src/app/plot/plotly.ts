/** The part of plotly.js that the page uses, with its one theme. Only ever imported lazily. */
import type { Config, Data, Layout } from 'plotly.js';
import bar from 'plotly.js/lib/bar';
import contour from 'plotly.js/lib/contour';
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';
import { INK, MUTED, SURFACE } from './colours.ts';
import { escapeText, prepare, wrapText, type Look } from './prepare.ts';

Plotly.register([bar, contour, heatmap]);

const AXIS = {
  automargin: true,
  fixedrange: true,
  zeroline: false,
  showline: true,
  ticklabelstandoff: 4,
  linecolor: 'var(--line-strong)',
  gridcolor: 'var(--grid)',
  tickfont: { color: MUTED, size: 12 },
  title: { font: { color: INK, size: 13 }, standoff: 10 },
};

// The published types lag behind plotly.js, and cannot describe partial defaults for traces.
const TEMPLATE: object = {
  data: {
    scatter: [{ line: { width: 2.5 }, marker: { size: 8 }, error_y: { thickness: 1.5, width: 0 } }],
    heatmap: [{ colorbar: { outlinewidth: 0, thickness: 12 } }],
    contour: [{ colorbar: { outlinewidth: 0, thickness: 12 } }],
  },
  layout: {
    font: { family: 'Inter Variable, system-ui, sans-serif', color: INK, size: 13 },
    paper_bgcolor: SURFACE,
    plot_bgcolor: SURFACE,
    margin: { l: 56, r: 14, t: 10, b: 46 },
    xaxis: AXIS,
    yaxis: AXIS,
    legend: { orientation: 'h', x: 0, y: 1.02, yanchor: 'bottom', font: { size: 12 } },
    hovermode: 'closest',
    hoverlabel: { bgcolor: SURFACE, bordercolor: 'var(--line-strong)', font: { color: INK } },
    dragmode: false,
  },
};

// No mode bar: exports are the figure's own, and nothing can send a chart anywhere.
const CONFIG: Partial<Config> = { displayModeBar: false, showTips: false, doubleClick: false };

const resolved = new Map<string, string>();

function resolve(colour: string): string {
  const key = `${document.documentElement.dataset.theme} ${colour}`;
  let rgba = resolved.get(key);
  if (rgba === undefined) {
    const [, token, percent = '100'] = /(var\(--[\w-]+\))(?: (\d+)%)?/.exec(colour) ?? [];
    const probe = document.body.appendChild(document.createElement('i'));
    probe.style.color = token;
    rgba = getComputedStyle(probe).color.replace(
      /rgb\((.*)\)/,
      `rgba($1, ${Number(percent) / 100})`,
    );
    probe.remove();
    resolved.set(key, rgba);
  }
  return rgba;
}

export interface Drawing {
  readonly traces: readonly Data[];
  readonly layout: Partial<Layout>;
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

/** The pixels before an entry's text and for each of its letters, and the fewest letters to a line. */
const LEGEND = { indent: 110, letter: 6.5, least: 20 };

const widths = new WeakMap<HTMLElement, number>();
const unfinished = new WeakMap<HTMLElement, Promise<void>>();

export async function draw(
  element: HTMLElement,
  drawing: Drawing,
): Promise<Plotly.PlotlyHTMLElement> {
  const { traces, layout, width, height, scale } = drawing;
  const look: Look = { resolve, scale };
  const themed = prepare({ ...layout, template: TEMPLATE }, look);
  // Plotly cuts off a legend entry that is wider than the plot.
  const room = Math.floor(
    Math.max((width - LEGEND.indent) / (LEGEND.letter * scale), LEGEND.least),
  );
  const named = traces.map((trace) => ({
    ...trace,
    name: trace.name && wrapText(trace.name, room),
  }));
  // At a new width the legend may take fewer rows, and one drawing leaves it over the plot.
  const resized = (widths.get(element) ?? width) !== width;
  widths.set(element, width);
  const first = Plotly.react(element, prepare(named, look), { ...themed, width, height }, CONFIG);
  const drawn = resized ? first.then((plot) => Plotly.redraw(plot)) : first;
  unfinished.set(
    element,
    Promise.allSettled([unfinished.get(element), drawn]).then(() => {}),
  );
  return drawn;
}

/** Frees a plot that has left the page. Plotly throws if that happens in the middle of a drawing. */
export function erase(element: HTMLElement): void {
  void unfinished.get(element)?.then(() => {
    if (!element.isConnected) Plotly.purge(element);
  });
}

/** The plot as it is drawn, under its title, as the text of an SVG file. */
export async function toSvg(element: Plotly.PlotlyHTMLElement, title: string): Promise<string> {
  const { data, layout } = element;
  const heading = {
    text: escapeText(title),
    x: 0.01,
    y: 1,
    yanchor: 'top',
    pad: { t: 12 },
  } as const;
  const url = await Plotly.toImage(
    { data, layout: { ...layout, title: heading, margin: { ...layout.margin, t: 100 } } },
    { format: 'svg', width: Math.max(layout.width ?? 0, 720), height: (layout.height ?? 0) + 90 },
  );
  return decodeURIComponent(url.slice(url.indexOf(',') + 1));
}
