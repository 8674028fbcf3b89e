import { memo, useRef, type ReactElement, type ReactNode } from 'react';
import type { SkillSummary } from '../../../../core/analysis/report/class-summary.ts';
import type { CurvePoint } from '../../../../core/analysis/report/learning-curves.ts';
import { ACCENT, INK, MUTED, series, tint } from '../../../plot/colours.ts';
import { Figure } from '../../../plot/Figure.tsx';
import { count, whole } from '../../../ui/format.ts';
import { curveTable } from './LearningCurve.tsx';
import { sheetOf } from './sheet.ts';
import { Flags } from './SkillList.tsx';

const [WIDTH, HEIGHT] = [180, 104];
/** Where the error rates run from 100% to 0, and where the students' strip does from all to none. */
const [LEFT, RIGHT, TOP, BOTTOM, STRIP, FLOOR] = [36, 156, 6, 70, 78, 90];

interface PanelProps {
  readonly skill: SkillSummary;
  readonly split: boolean;
  readonly chosen: boolean;
  readonly onChoose: (name: string) => void;
}

const Panel = memo(function Panel({ skill, split, chosen, onChoose }: PanelProps): ReactElement {
  const { name, curve, byGroup, students } = skill;
  const x = (t: number): number => LEFT + ((RIGHT - LEFT) * t) / Math.max(1, curve.length - 1);
  const y = (share: number): number => BOTTOM - (BOTTOM - TOP) * share;
  // It begins with a line of no length, so that a lone point is drawn as a dot.
  const line = (own: readonly CurvePoint[], height: (point: CurvePoint) => number): string =>
    own
      .map((point, t) => `${t ? 'L' : 'M'}${x(t).toFixed(1)} ${height(point).toFixed(1)}h0`)
      .join('');
  const strip = line(curve, (point) => FLOOR - ((FLOOR - STRIP) * point.students) / students);
  return (
    <button type="button" aria-pressed={chosen} onClick={() => onChoose(name)}>
      <strong>{name}</strong>
      <Flags skill={skill} />
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <path
          d={[0, 0.5, 1].map((share) => `M${LEFT} ${y(share)}H${RIGHT}`).join('')}
          stroke="var(--line)"
        />
        <path d={strip && `${strip}V${FLOOR}H${LEFT}Z`} style={{ fill: tint(MUTED, 0.3) }} />
        <path d={line(curve, ({ fitted }) => y(fitted))} stroke={ACCENT} strokeWidth={2.5} />
        {(split ? byGroup : [curve]).map((own, at) => (
          <path
            key={at}
            d={line(own, ({ observed }) => y(observed))}
            stroke={split ? series(at + 1).colour : INK}
            strokeWidth={own.length > 1 ? 1.25 : 5}
          />
        ))}
        <g textAnchor="end">
          <text x={LEFT - 3} y={TOP + 3}>
            100%
          </text>
          <text x={LEFT - 3} y={BOTTOM + 3}>
            0%
          </text>
          <text x={LEFT - 3} y={FLOOR - 2}>
            {whole(students)}
          </text>
          {curve.length > 1 && (
            <text x={RIGHT} y={HEIGHT - 3}>
              {curve.length}
            </text>
          )}
        </g>
        {curve.length > 1 && (
          <text x={RIGHT + 3} y={FLOOR - 2}>
            {whole(curve.at(-1)?.students)}
          </text>
        )}
        <text x={LEFT} y={HEIGHT - 3}>
          try 1
        </text>
      </svg>
    </button>
  );
});

interface Props extends Pick<PanelProps, 'onChoose'> {
  readonly skills: readonly SkillSummary[];
  readonly groups: readonly string[];
  readonly chosen?: string;
  readonly controls: ReactNode;
  readonly sentence: string;
}

/** Every skill's learning curve, small and on one scale. Each is a button that opens it large. */
export function SmallCurves({ skills, groups, chosen, onChoose, ...figure }: Props): ReactElement {
  const grid = useRef<HTMLDivElement>(null);
  const key = [
    ...(groups.length > 0
      ? groups.map((name, at) => [name, series(at + 1).colour])
      : [['Observed', INK]]),
    ['Predicted', ACCENT],
  ];
  return (
    <Figure
      {...figure}
      id="small-curves"
      title={`Error rate at each try, for ${count(skills.length, 'skill')}`}
      wide
      table={() => curveTable(skills, groups)}
      toSvg={() => sheetOf(grid.current, WIDTH, HEIGHT)}
    >
      <p className="curve-key">
        {key.map(([name, colour], at) => (
          <span key={at}>
            <i style={{ background: colour }} /> {name}
          </span>
        ))}
        <span>
          <i style={{ background: tint(MUTED, 0.3), height: '0.6rem' }} /> Students at each try
        </span>
      </p>
      <div className="small-curves" ref={grid}>
        {skills.map((skill) => (
          <Panel
            key={skill.name}
            skill={skill}
            split={groups.length > 0}
            chosen={skill.name === chosen}
            onChoose={onChoose}
          />
        ))}
      </div>
    </Figure>
  );
}
