import type { Data, Layout, PlotlyHTMLElement, PlotMouseEvent } from 'plotly.js';
import { useEffect, useEffectEvent, useRef, type ReactElement } from 'react';
import { useTheme } from '../state/theme.ts';
import { script } from '../ui/on-demand.tsx';
import { useSize } from '../ui/use-size.ts';
import { Figure, type FigureProps } from './Figure.tsx';
import { tableOf } from './table.ts';

export interface PlotProps extends FigureProps {
  /**
   * Plotly traces: scatter, bar, heatmap or contour. Colours come from colours.ts. All text is
   * escaped except `hovertemplate` and `texttemplate`, and a line break in it starts a new line.
   */
  readonly traces: readonly Data[];
  readonly layout: Partial<Layout>;
  /** In rem. */
  readonly height?: number;
  /** Receives a clicked point. Give keyboard users another way to do the same. */
  readonly onPoint?: (point: PlotMouseEvent['points'][number]) => void;
}

const { start, use: useEngine } = script(() => import('./plotly.ts'));

// Plotly starts to load with the first view that plots, while that view's results are computed.
start();

/** A Plotly chart in the shared frame and theme. It redraws when `traces` or `layout` is new. */
export function Plot({ traces, layout, height = 19, onPoint, ...figure }: PlotProps): ReactElement {
  const [frame, size] = useSize<HTMLDivElement>();
  const canvas = useRef<PlotlyHTMLElement & HTMLDivElement>(null);
  const { module: engine, failure } = useEngine();
  const dark = useTheme((theme) => theme.dark);
  const clicked = useEffectEvent((event: PlotMouseEvent) => onPoint?.(event.points[0]));

  useEffect(() => {
    if (!engine || !canvas.current || size.width === 0) return;
    const scale = size.height / (16 * height);
    void engine.draw(canvas.current, { traces, layout, ...size, scale }).then((plot) => {
      // The plot is gone if the view changed while it was being drawn.
      if (!plot.isConnected) return;
      plot.removeAllListeners('plotly_click');
      plot.on('plotly_click', (event) => clicked(event));
    });
  }, [engine, traces, layout, size, height, dark]);

  useEffect(() => {
    const element = canvas.current;
    return () => {
      if (element) engine?.erase(element);
    };
  }, [engine]);

  return (
    <Figure
      table={() => tableOf(traces, layout)}
      toSvg={async () =>
        engine && canvas.current ? engine.toSvg(canvas.current, figure.title) : ''
      }
      {...figure}
    >
      {failure}
      <div ref={frame} className="plot" style={{ height: `${height}rem` }} aria-hidden="true">
        <div ref={canvas} />
      </div>
    </Figure>
  );
}
