import type { ReactElement } from 'react';
import type { ParameterSpec } from '../../../../core/inference/parameters.ts';
import { ACCENT, INK, MUTED, parameterColour, SURFACE } from '../../../plot/colours.ts';
import { Arrows } from '../../../ui/Arrows.tsx';
import type { Layer } from './layers.ts';

const WIDTH = 400;
const STEP_X = [50, 166];
const CAPTION_X = 226;
const [TOP, ROW, RADIUS, SPREAD] = [50, 58, 15, 44];
const CAPTION = { letters: 27, lines: 2 };

interface Node {
  readonly x: number;
  readonly y: number;
  readonly symbol: string;
  readonly slot: number;
  /** Absent where all steps share the node. */
  readonly step?: number;
}

function nodesOf({ symbols, time }: Layer, row: number, layers: readonly Layer[]): Node[] {
  // A proficiency that drifts stands aside, so that its arrows clear the layer below.
  const aside = row === 0 && layers.some((layer) => layer.byProficiency) ? 40 : 0;
  const centres = time === 'once' ? [(STEP_X[0] + STEP_X[1]) / 2] : STEP_X.map((x) => x + aside);
  return centres.flatMap((centre, step) =>
    symbols.map((symbol, slot) => {
      const side = slot - (symbols.length - 1) / 2;
      // Parallel chains are staggered, so that one's arrow clears the other's nodes.
      const y = TOP + row * ROW + (time === 'chain' ? side * 22 : 0);
      return { symbol, slot, x: centre + side * SPREAD, y, ...(time !== 'once' && { step }) };
    }),
  );
}

function edgesOf(layers: readonly Layer[], nodes: readonly Node[][]): [Node, Node][] {
  return layers.flatMap((layer, row) =>
    nodes[row].flatMap((from) => {
      const below = layers.at(row + 1);
      const onward = nodes[row].filter(
        (to) => layer.time === 'chain' && from.step === 0 && to.step === 1 && to.slot === from.slot,
      );
      const down = (below && !below.apart ? nodes[row + 1] : [])
        .filter((to) => below?.symbols.length !== layer.symbols.length || to.slot === from.slot)
        .filter((to) =>
          from.step === undefined
            ? below?.time !== 'chain' || to.step === 0
            : to.step === from.step,
        );
      const past = nodes
        .flatMap((own, at) => (row === 0 && layers[at].byProficiency ? own : []))
        .filter((to) => (from.step ?? to.step) === to.step);
      return [...onward, ...down, ...past].map((to): [Node, Node] => [from, to]);
    }),
  );
}

const LOOKS = {
  hidden: { rx: RADIUS, fill: 'var(--accent-soft)', stroke: ACCENT, strokeWidth: 1.5 },
  rule: { rx: 10, fill: SURFACE, stroke: MUTED, strokeDasharray: '3 2' },
  seen: { rx: 3, fill: 'var(--sunken)', stroke: INK, strokeWidth: 1.5 },
};

function wrap(specs: readonly ParameterSpec[]): ParameterSpec[][] {
  const lines: ParameterSpec[][] = [];
  for (const spec of specs) {
    const last = lines.at(-1);
    if (last && [...last, spec].map(({ name }) => name).join('  ').length <= CAPTION.letters)
      last.push(spec);
    else lines.push([spec]);
  }
  return lines;
}

function Caption({ layer, row }: { readonly layer: Layer; readonly row: number }): ReactElement {
  const all = wrap(layer.parameters);
  const lines = all.length > CAPTION.lines ? all.slice(0, CAPTION.lines - 1) : all;
  const more = all.slice(lines.length).flat().length;
  return (
    <text
      x={CAPTION_X}
      y={TOP + row * ROW + 4 - 6.5 * Math.min(all.length, CAPTION.lines)}
      fill={INK}
      fontWeight={600}
    >
      {layer.title}
      {lines.flatMap((line) =>
        line.map(({ name, colour }, at) => (
          <tspan
            key={name}
            {...(at === 0 ? { x: CAPTION_X, dy: 13 } : { dx: 8 })}
            fill={parameterColour({ colour })}
            fontWeight={500}
          >
            {name}
          </tspan>
        )),
      )}
      {more > 0 && (
        <tspan className="more" x={CAPTION_X} dy={13} fill={MUTED} fontWeight={400}>
          and {more} more
        </tspan>
      )}
    </text>
  );
}

/** Two steps of a model as a graph, with each layer's parameters beside it. */
export function Diagram(props: {
  readonly layers: readonly Layer[];
  readonly unit: string;
}): ReactElement {
  const { layers, unit } = props;
  const nodes = layers.map(nodesOf);
  const height = TOP + (layers.length - 1) * ROW + RADIUS + 4;
  return (
    <svg className="model-diagram" viewBox={`0 0 ${WIDTH} ${height}`} fontSize={12.5}>
      <title>{layers.map(({ title }) => title).join(', then ')}</title>
      {STEP_X.map((x, step) => (
        <text key={x} x={x} y={12} textAnchor="middle" fill={MUTED}>
          {unit} {step + 1}
        </text>
      ))}
      <Arrows edges={edgesOf(layers, nodes)} radius={RADIUS} />
      {layers.map((layer, row) => (
        <g key={layer.title}>
          {nodes[row].map(({ x, y, symbol }) => (
            <g key={x} transform={`translate(${x} ${y})`}>
              <rect
                x={-RADIUS}
                y={-RADIUS}
                width={2 * RADIUS}
                height={2 * RADIUS}
                {...LOOKS[layer.kind]}
              />
              <text y={4.5} textAnchor="middle" fill={INK} fontWeight={600}>
                {symbol}
              </text>
            </g>
          ))}
          <Caption layer={layer} row={row} />
        </g>
      ))}
    </svg>
  );
}
