import type { ReactElement } from 'react';
import { trackedSkills } from '../../../core/models/base/tracing.ts';
import type { Model } from '../../../core/models/base/model.ts';
import { INK, MUTED, SURFACE, tint } from '../../plot/colours.ts';
import { Figure } from '../../plot/Figure.tsx';
import { Arrows } from '../../ui/Arrows.tsx';
import type { SimulatedClass } from '../../simulation/request.ts';
import { whole } from '../../ui/format.ts';
import { useSize } from '../../ui/use-size.ts';
import { graphOf, NARROW, ROWS, WIDE, type Node } from './plate-graph.ts';

interface Props {
  readonly model: Model;
  readonly request: SimulatedClass['request'];
}

/** Below this many pixels, the wide form would shrink its type too far. */
const NARROWEST_WIDE = 560;

function Circle(node: Node & { readonly radius: number }): ReactElement {
  const { x, y, radius, symbol, index, time, colour = INK, seen } = node;
  return (
    <g>
      <circle
        cx={x}
        cy={y}
        r={radius}
        fill={seen ? 'var(--line)' : SURFACE}
        stroke={colour}
        strokeWidth={2}
      />
      <text
        x={x}
        y={y + 5}
        textAnchor="middle"
        fontSize={symbol.length > 1 ? 14 : 19}
        fill={colour}
      >
        {symbol}
        <tspan dy={4} fontSize={11}>
          {index}
        </tspan>
        {time && (
          <tspan dy={-13} dx={-7} fontSize={11}>
            ({time})
          </tspan>
        )}
      </text>
    </g>
  );
}

/** The model as a graph with plates: Xu & Mostow 2014, Figure 1, and its relatives. */
export function PlateDiagram({ model, request }: Props): ReactElement {
  const { q, students, switches } = request;
  const trait = model.dimensions.trait === 'latent trait';
  const dina = model.dimensions.noise === 'DINO';
  const skills = ['skills', `k = 1 … ${trackedSkills(model, q).length}`];
  const [frame, { width }] = useSize<HTMLDivElement>();
  const at = width < NARROWEST_WIDE ? NARROW : WIDE;
  const { nodes, edges } = graphOf(at, trait, dina);
  const [left, right] = [at.noise[0] - 120, at.noise[1] + 44];
  const plates = [
    { x: at.skills, y: 2, width: at.width - at.skills - 10, height: 202, label: skills },
    {
      x: 2,
      y: 114,
      width: at.width - 4,
      height: 264,
      label: ['students', `n = 1 … ${whole(students)}`],
      low: true,
    },
    {
      x: left,
      y: 388,
      width: right - left,
      height: 72,
      label: dina ? ['steps', `j = 1 … ${q.items.length}`] : skills,
      low: true,
    },
  ];
  const story = [
    trait
      ? 'Proficiency θ, through a and b, sets mastery α at the start'
      : 'Each skill’s prior sets mastery α at the start',
    `an unknown skill can be learned after ${switches.clock === 'step' ? 'every step' : 'each step that practises it'}`,
    dina
      ? 'η is whether all of a step’s skills are known'
      : 'each of a step’s skills may be guessed or slipped',
  ].join('; ');
  return (
    <Figure
      id="plates"
      title={`What depends on what in ${model.name}`}
      sentence={`${story}. Only the shaded answers Y are seen. A box repeats what is inside it.`}
    >
      <div ref={frame}>
        {/* oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- the drawing follows the theme */}
        <svg
          viewBox={`0 0 ${at.width} 462`}
          role="img"
          aria-label={story}
          style={{ display: 'block', width: '100%', maxHeight: '29rem' }}
        >
          {plates.map(({ label, low, ...box }) => (
            <g key={box.y}>
              <rect {...box} rx={12} fill={tint(INK, 0.03)} stroke="var(--line-strong)" />
              {label.map((words, line) => (
                <text
                  key={words}
                  x={low ? box.x + 10 : box.x + box.width - 10}
                  y={box.y + 16 * line + (low ? box.height - 26 : 18)}
                  textAnchor={low ? 'start' : 'end'}
                  fontSize={13}
                  fill={MUTED}
                >
                  {words}
                </text>
              ))}
            </g>
          ))}
          <Arrows edges={edges} radius={at.radius} />
          {nodes.map((node, i) => (
            <Circle key={i} {...node} radius={at.radius} />
          ))}
          <text
            x={(at.times[1] + at.times[2]) / 2}
            y={ROWS.mastery - 10}
            textAnchor="middle"
            fontSize={22}
            fill={MUTED}
          >
            …
          </text>
        </svg>
      </div>
    </Figure>
  );
}
