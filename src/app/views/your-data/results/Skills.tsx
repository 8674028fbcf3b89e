import { useState, type ReactElement, type ReactNode } from 'react';
import type { ClassSummary, SkillSummary } from '../../../../core/data/report/class-summary.ts';
import { clamp } from '../../../../core/math/clamp.ts';
import { byName, KT_NAMES } from '../../../../core/models/kt/engine/values.ts';
import { Figures } from '../../../plot/Figure.tsx';
import type { Address } from '../../../state/address.ts';
import { addressWith, useSetting } from '../../../state/settings.ts';
import { Card } from '../../../ui/containers.tsx';
import { Control } from '../../../ui/Control.tsx';
import { DataTable } from '../../../ui/DataTable.tsx';
import { decimal, percent, whole } from '../../../ui/format.ts';
import { Link } from '../../../ui/Link.tsx';
import { settings as planner } from '../../sample-size/settings.ts';
import { settings } from '../settings.ts';
import { verdictOn } from './enough.ts';
import { LearningCurve } from './LearningCurve.tsx';
import { useTally, type ResultProps } from './tally.ts';

/** The planner, with a skill's rounded values and sizes. No name and no answer is in it. */
function plannerFor(
  { kt, students, answers, weakest }: SkillSummary,
  margin: number,
): Address | undefined {
  if (!kt) return undefined;
  return addressWith('sample-size', planner, {
    tab: 'planner',
    ...byName((name) => clamp(Number(kt[name].toFixed(2)), 0.01, 0.99)),
    steps: clamp(Math.round(answers / students), planner.steps.min, planner.steps.max),
    students: Math.min(students, planner.students.max),
    parameter: KT_NAMES.find((name) => name === weakest?.name),
    margin,
  });
}

export const SKILL_COLUMNS = [
  'Skill',
  'Students',
  'Mastered by',
  'Practice needed',
  'Is this enough data?',
];
export const SKILL_NOTE =
  'Practice needed is the mean number of opportunities until a student knows the skill, (1 − prior) / learn.';

/** A row for each skill. Given `onChoose`, names are buttons and verdicts lead to the planner. */
export function useSkillRows(
  summary: ClassSummary,
  onChoose?: (name: string) => void,
): ReactNode[][] {
  const margin = useSetting(settings.margin);
  const tally = useTally(summary);
  return summary.skills.map((skill, k) => {
    const { enough, answer, reason } = verdictOn(skill, margin);
    const plan = onChoose && plannerFor(skill, margin);
    return [
      onChoose ? (
        <button type="button" className="text-button" onClick={() => onChoose(skill.name)}>
          {skill.name}
        </button>
      ) : (
        skill.name
      ),
      whole(skill.students),
      percent(tally?.bySkill[k]),
      decimal(skill.practiceToMastery, 1),
      <span key="verdict" className="verdict" data-enough={enough}>
        <strong>{answer}</strong> {reason}{' '}
        {plan && (
          <Link to={plan} aria-label={`Plan a sample for ${skill.name}`}>
            Plan a sample
          </Link>
        )}
      </span>,
    ];
  });
}

export function Skills({ analysis: { summary } }: ResultProps): ReactElement {
  const [chosen, setChosen] = useState<string>();
  const rows = useSkillRows(summary, setChosen);
  const skill = summary.skills.find(({ name }) => name === chosen) ?? summary.skills[0];
  return (
    <Figures>
      <LearningCurve skill={skill} />
      <Card title="Skill by skill">
        <DataTable label="Skills" columns={SKILL_COLUMNS} rows={rows} />
        <div className="row table-foot">
          <p className="muted">
            Choose a skill to see its curve. {SKILL_NOTE} The planner gets a skill’s rounded values,
            and no names or answers.
          </p>
          <Control of={settings.margin} />
        </div>
      </Card>
    </Figures>
  );
}
